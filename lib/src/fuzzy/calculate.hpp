#pragma once

#include <span>

#include "fuzzy/formula.hpp"

namespace fuzzysim::fuzzy {

/// What formulas may read. A variable that is past the end of its span is NaN.
struct Values {
  std::span<const double> inputs;
  std::span<const double> outputs;
};

double calculate(const Formula& formula, double x, const Values& values);

}  // namespace fuzzysim::fuzzy
