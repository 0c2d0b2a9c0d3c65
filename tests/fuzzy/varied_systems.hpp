#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include "fuzzy/plain.hpp"
#include "fuzzy/sample_systems.hpp"
#include "fuzzy/words.hpp"

namespace fuzzysim::fuzzy {

/// Random systems that fuzzylite can hold, the same with every compiler. Corners and inputs are
/// tenths, which no float holds exactly, and often coincide.
class VariedSystems {
 public:
  /// `usual` keeps to the features that most files have.
  VariedSystems(std::uint32_t seed, bool usual) : random_(seed), usual_(usual) {}

  std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(random_() % count); }

  System system() {
    system_ = {};
    for (std::uint32_t n = 1 + below(3); n > 0; --n) {
      Variable input = variable();
      for (Term& term : input.terms) term = curve(any_shape());
      system_.inputs.push_back(input);
    }
    for (std::uint32_t n = 1 + below(2); n > 0; --n) system_.outputs.push_back(output());
    for (std::uint32_t n = rarely(3) ? 2 : 1; n > 0; --n) system_.blocks.push_back(block());
    return as_imported(system_);
  }

  std::vector<double> row() {
    std::vector<double> row(system_.inputs.size());
    for (double& x : row) x = below(40) == 0 ? no_value : tenths(-5, 45);
    return row;
  }

 private:
  bool rarely(std::size_t one_in) { return !usual_ && below(one_in) == 0; }
  double tenths(int least, int most) {
    return (least + static_cast<int>(below(most - least + 1))) / 10.0;
  }
  template <class Enum>
  Enum one_of(std::size_t usual_count) {
    return static_cast<Enum>(below(rarely(2) ? words_of(Enum{}).size() : usual_count));
  }
  Hedge hedge() { return static_cast<Hedge>(below(usual_ ? 3 : 5)); }

  Shape any_shape() {
    const auto shape = static_cast<Shape>(below(below(2) == 0 ? 6 : 19));
    return shape == Shape::singletons ? Shape::triangle : shape;
  }

  std::vector<double> parameters(Shape shape) {
    std::vector<double> c{tenths(0, 40), tenths(0, 40), tenths(0, 40), tenths(0, 40)};
    const double anywhere = c[0];
    std::sort(c.begin(), c.end());
    const double width = tenths(5, 30);
    const double slope = below(2) == 0 ? 2 * width : -width;
    const double far = below(8) == 0 ? infinity : c[3];
    switch (shape) {
      case Shape::points: return {c[0], tenths(0, 10), c[1] + 0.15, 1, c[3] + 0.5, tenths(0, 1)};
      case Shape::triangle: return {below(8) == 0 ? -infinity : c[0], c[1], far};
      case Shape::trapezoid: return {c[0], c[1], c[2], far};
      case Shape::pi_shape: return c;
      case Shape::ramp:
      case Shape::concave: return {anywhere, anywhere + slope};
      case Shape::step: return {anywhere, slope * infinity};
      case Shape::gaussian:
      case Shape::cosine:
      case Shape::spike: return {anywhere, width};
      case Shape::gaussian_product: return {anywhere, width, c[2], width / 2};
      case Shape::bell: return {anywhere, width, tenths(5, 40)};
      case Shape::sigmoid: return {anywhere, slope};
      case Shape::sigmoid_difference:
      case Shape::sigmoid_product: return {c[0], width * 3, slope, c[3]};
      default: return {c[0], c[3] + 0.25};
    }
  }

  Term curve(Shape shape) {
    Term term = shaped(shape, parameters(shape));
    if (below(6) == 0) term.height = tenths(3, 9);
    return term;
  }

  Formula formula(int depth) {
    using Op = Formula::Op;
    if (depth == 0) {
      const std::size_t outputs = system_.outputs.size();
      if (below(3) == 0) return tenths(1, 30);
      if (below(4) == 0) return {Op::x, {}};
      if (outputs > 0 && below(3) == 0) return {Op::output, {}, below(outputs)};
      return {Op::input, {}, below(system_.inputs.size())};
    }
    const std::vector<Op> ops{Op::add, Op::subtract, Op::multiply, Op::atan2, Op::ge,  Op::neq,
                              Op::abs, Op::sin,      Op::cos,      Op::atan,  Op::tanh};
    Formula result(ops[below(ops.size())], {});
    while (result.parts.size() < operand_count(result.op))
      result.parts.push_back(formula(depth - 1));
    return result;
  }

  Term value() {
    if (rarely(3)) return {"", Shape::formula, {formula(2)}};
    if (below(2) == 0) return shaped(Shape::constant, {tenths(-10, 50)});
    std::vector<double> factors(system_.inputs.size() + 1);
    for (double& factor : factors) factor = tenths(-10, 10);
    return shaped(Shape::linear, factors);
  }

  Variable variable() {
    return {.low = tenths(-3, 5),
            .high = tenths(35, 43),
            .terms = std::vector<Term>(1 + below(4)),
            .clamp = below(3) == 0,
            .enabled = !rarely(25)};
  }

  Output output() {
    Output output{.variable = variable(), .samples = 5 + below(100)};
    output.defuzzifier = one_of<Defuzzifier>(1);
    if (output.defuzzifier == Defuzzifier::maxav || below(4) == 0) {
      output.defuzzifier =
          below(3) == 0 ? Defuzzifier::weighted_sum : Defuzzifier::weighted_average;
    }
    output.aggregation = below(5) == 0 ? Disjunction::sum : one_of<Disjunction>(2);
    output.weighting = one_of<Weighting>(2);
    output.fallback = below(2) == 0 ? no_value : tenths(-20, 60);
    output.hold = below(3) == 0;
    const bool of_values = is_weighted(output.defuzzifier) && !rarely(2);
    for (Term& term : output.variable.terms) term = of_values ? value() : curve(any_shape());
    return output;
  }

  Condition test() {
    const std::uint32_t input = below(system_.inputs.size());
    Condition test = is(input, below(system_.inputs[input].terms.size()));
    if (below(20) == 0) test.kind = Condition::Kind::anything;
    if (rarely(10)) {
      test = {Condition::Kind::output_is, 0, below(system_.outputs[0].variable.terms.size())};
    }
    for (int n = 0; n < 2 && below(4) == 0; ++n) test = with_hedge(hedge(), test);
    return test;
  }

  Condition condition(int depth) {
    if (depth == 0 || below(2) == 0) return test();
    std::vector<Condition> parts(2 + below(2));
    for (Condition& part : parts) part = condition(depth - 1);
    return below(2) == 0 ? all_of(parts) : any_of(parts);
  }

  Rule rule(bool ranked) {
    Rule rule{.condition = condition(2)};
    // Which of two equally strong rules fuzzylite prefers depends on its standard library.
    if (ranked || below(3) == 0) rule.weight = (100'000 + below(900'000)) / 1e6;
    for (std::uint32_t n = 1 + below(2); n > 0; --n) {
      const std::uint32_t output = below(system_.outputs.size());
      rule.conclusions.push_back({output, below(system_.outputs[output].variable.terms.size())});
    }
    // Only the last, since fuzzylite carries a hedge over to later conclusions.
    if (rarely(6)) rule.conclusions.back().hedges = {hedge(), hedge()};
    return rule;
  }

  RuleBlock block() {
    using Method = Activation::Method;
    RuleBlock block{.conjunction = one_of<Conjunction>(2),
                    .disjunction = one_of<Disjunction>(2),
                    .implication = one_of<Conjunction>(2),
                    .activation = {one_of<Method>(1), below(4), tenths(0, 10)},
                    .enabled = below(25) != 0};
    block.activation.comparison =
        static_cast<Formula::Op>(static_cast<std::uint32_t>(Formula::Op::lt) + below(6));
    const Method method = block.activation.method;
    for (std::uint32_t n = 1 + below(8); n > 0; --n) {
      block.rules.push_back(rule(method == Method::highest || method == Method::lowest));
    }
    return block;
  }

  std::mt19937 random_;
  bool usual_;
  System system_;
};

}  // namespace fuzzysim::fuzzy
