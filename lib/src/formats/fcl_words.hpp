// What reading and writing FCL share. Of the abbreviations for a choice, the first is written.
#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "formats/fuzzylite_meaning.hpp"
#include "formats/fuzzylite_names.hpp"
#include "fuzzy/system.hpp"

namespace fuzzysim::formats::fcl {

constexpr auto abbreviations(fuzzy::Conjunction) {
  using enum fuzzy::Conjunction;
  return std::to_array<std::pair<std::string_view, fuzzy::Conjunction>>({{"MIN", min},
                                                                         {"PROD", product},
                                                                         {"BDIF", bounded},
                                                                         {"DPROD", drastic},
                                                                         {"EPROD", einstein},
                                                                         {"HPROD", hamacher},
                                                                         {"NMIN", nilpotent},
                                                                         {"DMIN", drastic},
                                                                         {"HAMACHER", hamacher},
                                                                         {"NIPMIN", nilpotent}});
}

constexpr auto abbreviations(fuzzy::Disjunction) {
  using enum fuzzy::Disjunction;
  return std::to_array<std::pair<std::string_view, fuzzy::Disjunction>>({{"MAX", max},
                                                                         {"ASUM", probor},
                                                                         {"BSUM", bounded},
                                                                         {"NSUM", normalised},
                                                                         {"DSUM", drastic},
                                                                         {"ESUM", einstein},
                                                                         {"HSUM", hamacher},
                                                                         {"NMAX", nilpotent},
                                                                         {"UnboundedSum", sum},
                                                                         {"SUM", sum},
                                                                         {"PROBOR", probor},
                                                                         {"DMAX", drastic},
                                                                         {"EINSTEIN", einstein},
                                                                         {"NIPMAX", nilpotent}});
}

constexpr auto abbreviations(fuzzy::Defuzzifier) {
  using enum fuzzy::Defuzzifier;
  return std::to_array<std::pair<std::string_view, fuzzy::Defuzzifier>>(
      {{"COG", centroid},
       {"COGS", weighted_average},
       {"COA", bisector},
       {"LM", smallest_of_max},
       {"RM", largest_of_max},
       {"MM", mean_of_max},
       {"COGSS", weighted_sum},
       {"COGF", weighted_average}});
}

/// Empty if there is none.
template <class Enum>
constexpr std::string_view abbreviation(Enum choice) {
  for (const auto& [word, meaning] : abbreviations(choice)) {
    if (meaning == choice) return word;
  }
  return {};
}

/// The pairs that obey De Morgan's laws have the same place in their enums.
constexpr fuzzy::Disjunction dual_of(fuzzy::Conjunction conjunction) {
  return static_cast<fuzzy::Disjunction>(conjunction);
}
constexpr fuzzy::Conjunction dual_of(fuzzy::Disjunction disjunction) {
  return disjunction <= fuzzy::Disjunction::nilpotent ? static_cast<fuzzy::Conjunction>(disjunction)
                                                      : fuzzy::Conjunction::bounded;
}

/// FCL accumulates two terms at one place as if they were one.
bool has_equal_constants(const fuzzy::Variable& variable);

/// FCL cannot say how many samples to take, so each tool has its fixed number.
inline constexpr std::uint32_t jfuzzylogic_samples = 1000;

}  // namespace fuzzysim::formats::fcl
