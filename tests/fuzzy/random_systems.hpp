#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "fuzzy/rows.hpp"
#include "fuzzy/sample_systems.hpp"

namespace fuzzysim::fuzzy {

/// The same systems with every compiler. Corners and inputs lie on coarse grids, so they often
/// coincide: vertical edges, shared flanks and values right on a corner are all common.
class RandomSystems {
 public:
  explicit RandomSystems(std::uint32_t seed) : random_(seed) {}

  std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(random_() % count); }

  Term term() {
    Term term;
    float x = whole(-4, 16);
    for (std::uint32_t corners = 1 + below(5); corners > 0; --corners) {
      term.parameters.insert(term.parameters.end(), {x, below(4) == 0 ? fraction() : whole(0, 1)});
      x += whole(0, 6);
    }
    return term;
  }

  System system(bool hedge_conclusions) {
    System system{.name = "random", .blocks = {{}}, .givens = std::vector<std::string>(below(3))};
    for (std::uint32_t n = 1 + below(3); n > 0; --n) system.inputs.push_back(variable());
    for (std::uint32_t n = 1 + below(3); n > 0; --n) system.outputs.push_back(output());
    for (std::uint32_t n = 1 + below(12); n > 0; --n) {
      Rule rule{.condition = condition(system, 3), .weight = below(3) == 0 ? fraction() : 1};
      for (std::uint32_t c = 1 + below(3); c > 0; --c) {
        rule.conclusions.push_back(conclusion(system, hedge_conclusions));
      }
      system.blocks[0].rules.push_back(rule);
    }
    return system;
  }

  std::vector<Row> rows(const System& system, std::size_t count) {
    std::vector<Row> rows(count);
    for (Row& row : rows) {
      for (std::size_t i = 0; i < system.inputs.size(); ++i) row.push_back(whole(-24, 96) / 4);
      for (std::size_t i = 0; i < system.givens.size(); ++i) row.push_back(whole(-4, 24) / 20);
    }
    return rows;
  }

 private:
  float whole(int least, int most) {
    return static_cast<float>(least + static_cast<int>(below(most - least + 1)));
  }
  float fraction() { return whole(50'000, 950'000) / 1e6F; }
  Hedge hedge() { return static_cast<Hedge>(below(3)); }

  Variable variable() {
    Variable variable{.low = whole(-4, 4), .high = whole(12, 24)};
    for (std::uint32_t n = 1 + below(6); n > 0; --n) variable.terms.push_back(term());
    return variable;
  }

  Output output() {
    return {.variable = variable(),
            .defuzzifier = below(3) == 0 ? Defuzzifier::maxav : Defuzzifier::centroid,
            .aggregation = below(3) == 0 ? Disjunction::sum : Disjunction::max,
            .samples = below(2) == 0 ? 0 : 2 + below(100),
            .sample_at = below(2) == 0 ? SampleAt::ends : SampleAt::midpoints,
            .fallback = -100};
  }

  Condition condition(const System& system, int depth) {
    const std::uint32_t kind = depth == 0 ? 0 : below(6);
    if (kind == 1 && !system.givens.empty()) return given(below(system.givens.size()));
    if (kind == 2) {
      const Hedge outer = hedge();
      return with_hedge(outer, condition(system, depth - 1));
    }
    if (kind == 3 || kind == 4) {
      std::vector<Condition> parts(below(4));
      for (Condition& part : parts) part = condition(system, depth - 1);
      return kind == 3 ? all_of(parts) : any_of(parts);
    }
    const std::uint32_t input = below(system.inputs.size());
    return is(input, below(system.inputs[input].terms.size()));
  }

  Conclusion conclusion(const System& system, bool with_hedges) {
    Conclusion conclusion{.output = below(system.outputs.size())};
    conclusion.term = below(system.outputs[conclusion.output].variable.terms.size());
    conclusion.hedges.resize(with_hedges ? below(3) : 0);
    for (Hedge& each : conclusion.hedges) each = hedge();
    return conclusion;
  }

  std::mt19937 random_;
};

}  // namespace fuzzysim::fuzzy
