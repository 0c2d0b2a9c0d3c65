// What each shape of term means, in double precision.
#pragma once

#include <cstddef>

#include "fuzzy/calculate.hpp"
#include "fuzzy/system.hpp"

namespace fuzzysim::fuzzy {

/// Made of straight lines that join.
constexpr bool is_straight(Shape shape) { return shape <= Shape::step; }
/// A value for a weighted defuzzifier, more than a membership.
constexpr bool is_function(Shape shape) { return shape >= Shape::constant; }

/// A sound term, with the values of the variables that it may read.
class Figure {
 public:
  explicit Figure(const Term& term, const Values& values = {}) : term_(term), values_(values) {}

  double parameter(std::size_t index) const {
    const Formula& formula = term_.parameters[index];
    return formula.op == Formula::Op::number ? formula.value
                                             : calculate(formula, no_value, values_);
  }

  double exactly_at(double x) const;
  /// Takes an `x` that is the same float as a corner to be on it. Inputs are floats, and 0.1 must
  /// not miss an edge at 0.1.
  double at(double x) const;

  /// Where a monotonic term reaches a level. If it never does, an end of the range stands in.
  double reaching(double level, const Variable& variable) const;
  /// fuzzylite's answer to that, which for most shapes is not the true inverse.
  double fuzzylite_reaching(double level, const Variable& variable) const;

 private:
  double unscaled_at(double x) const;
  double between_points(double x) const;
  double points_reaching(double level) const;
  /// Of a list of x and y, the number of pairs that lie left of `x`.
  std::size_t points_before(double x) const;

  const Term& term_;
  Values values_;
};

/// Whether it only rises or only falls, as Tsukamoto's method needs.
bool is_monotonic(const Term& term);

}  // namespace fuzzysim::fuzzy
