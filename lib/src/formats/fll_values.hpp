#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "formats/fuzzylite_meaning.hpp"
#include "formats/source_text.hpp"
#include "fuzzy/system.hpp"

namespace fuzzysim::formats {

/// Reads what follows the colon of a line of FLL. After an error it gives a stand-in, so that the
/// error causes no others.
struct FllValues {
  const SourceText& source;

  bool truth(std::string_view value) const;
  void range(std::string_view value, fuzzy::Variable& variable) const;
  /// Nothing for `none`.
  std::optional<fuzzy::Conjunction> conjunction(std::string_view value) const;
  std::optional<fuzzy::Disjunction> disjunction(std::string_view value) const;
  /// False for `none`.
  bool defuzzifier(std::string_view value, fuzzy::Output& output) const;
  fuzzy::Activation activation(std::string_view value) const;
  fuzzy::Term term(std::string_view value, std::size_t input_count, std::size_t variable,
                   const FormulaReader& formulas) const;
};

}  // namespace fuzzysim::formats
