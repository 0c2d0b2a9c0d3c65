#include "fuzzy/compile.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "fuzzy/builder.hpp"
#include "fuzzy/defuzzifiers.hpp"
#include "fuzzy/membership.hpp"
#include "fuzzy/shapes.hpp"

namespace fuzzysim::fuzzy {
namespace {

void need(bool holds) {
  if (!holds) throw BeyondKernels();
}

Action op_of(Hedge hedge) {
  need(hedge <= Hedge::negation);
  if (hedge == Hedge::negation) return Action::complement;
  return hedge == Hedge::very ? Action::square : Action::root;
}

Action op_of(Conjunction norm) {
  need(norm <= Conjunction::product);
  return norm == Conjunction::min ? Action::least : Action::product;
}

Action op_of(Disjunction norm) {
  need(norm <= Disjunction::probor);
  return norm == Disjunction::max ? Action::greatest : Action::probor;
}

/// Whether it stays still and within [0, 1].
bool is_truth(const Term& term) {
  return !is_function(term.shape) && term.height <= 1 &&
         std::all_of(term.parameters.begin(), term.parameters.end(),
                     [](const Formula& parameter) { return parameter.constant().has_value(); });
}

float moderate(double number) {
  need(std::abs(number) <= max_magnitude);
  return static_cast<float>(number);
}

class Compiler {
 public:
  Compiler(const System& system, const Plan& plan)
      : system_(system), plan_(plan), builder_(system.inputs.size() + system.givens.size()) {
    for (const OutputPlan& output : plan.outputs) heights_.emplace_back(output.shapes.size());
  }

  Program compile() && {
    for (std::size_t b = 0; b < system_.blocks.size(); ++b) {
      const RuleBlock& block = system_.blocks[b];
      if (!block.enabled) continue;
      need(block.activation.method == Activation::Method::general);
      for (std::size_t r = 0; r < block.rules.size(); ++r) {
        add_rule(block, block.rules[r], plan_.shapes[b][r]);
      }
    }
    std::vector<Mean> means;
    for (std::size_t i = 0; i < system_.outputs.size(); ++i) means.push_back(mean_of(i));
    return std::move(builder_).finish(std::move(means));
  }

 private:
  void add_rule(const RuleBlock& block, const Rule& rule, std::span<const std::uint32_t> shapes) {
    need(rule.weight <= 1);
    Value strength = truth_of(block, rule.condition);
    if (rule.weight != 1) {
      strength =
          builder_.binary(Action::product, strength, builder_.constant(moderate(rule.weight)));
    }
    for (std::size_t c = 0; c < shapes.size(); ++c) {
      const Conclusion& conclusion = rule.conclusions[c];
      need(conclusion.hedges == plan_.outputs[conclusion.output].shapes[shapes[c]].hedges);
      std::optional<Value>& height = heights_[conclusion.output][shapes[c]];
      height = builder_.binary(Action::greatest, height.value_or(strength), strength);
    }
  }

  Value truth_of(const RuleBlock& block, const Condition& condition) {
    switch (condition.kind) {
      case Condition::Kind::all:
      case Condition::Kind::any: return fold(block, condition);
      case Condition::Kind::hedged:
        return builder_.unary(op_of(condition.hedge), truth_of(block, condition.parts.front()));
      case Condition::Kind::given:
        return builder_.unary(Action::limit,
                              Builder::input(system_.inputs.size() + condition.variable));
      case Condition::Kind::output_is: throw BeyondKernels();
      case Condition::Kind::anything:
      case Condition::Kind::is: break;
    }
    const Variable& input = system_.inputs[condition.variable];
    need(input.enabled);
    if (condition.kind == Condition::Kind::anything) return builder_.constant(1);
    const auto [known, is_new] = memberships_.try_emplace({condition.variable, condition.term});
    if (is_new) known->second = membership_of(input.terms[condition.term], condition.variable);
    return known->second;
  }

  Value membership_of(const Term& term, std::size_t input) {
    need(is_truth(term));
    const Value x = value_of(input);
    if (const auto corners = Corners::of(term)) {
      return builder_.curve(membership_curve(*corners), x);
    }
    has_tails_ = true;
    return builder_.term(term, x);
  }

  Value value_of(std::size_t input) {
    const Variable& variable = system_.inputs[input];
    Value x = Builder::input(input);
    if (!variable.clamp) return x;
    x = builder_.ordered(Action::at_least, x, builder_.constant(static_cast<float>(variable.low)));
    return builder_.ordered(Action::at_most, x,
                            builder_.constant(static_cast<float>(variable.high)));
  }

  Value fold(const RuleBlock& block, const Condition& condition) {
    const bool all = condition.kind == Condition::Kind::all;
    if (condition.parts.empty()) return builder_.constant(all ? 1 : 0);
    Value result = truth_of(block, condition.parts.front());
    for (const Condition& part : std::span(condition.parts).subspan(1)) {
      const Action op = all ? op_of(block.conjunction) : op_of(block.disjunction);
      result = builder_.binary(op, result, truth_of(block, part));
    }
    return result;
  }

  /// By term and hedges, so that the order of the rules does not change how sums round.
  std::vector<ClippedTerm> clipped_terms(std::size_t output) {
    const std::vector<Implied>& shapes = plan_.outputs[output].shapes;
    std::vector<std::size_t> order(shapes.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
      return std::tie(shapes[a].term, shapes[a].hedges) <
             std::tie(shapes[b].term, shapes[b].hedges);
    });
    std::vector<ClippedTerm> terms;
    for (const std::size_t s : order) {
      need(shapes[s].implication == shapes.front().implication);
      Value height = heights_[output][s].value_or(Value{});
      if (plan_.follows_fuzzylite) height = builder_.unary(Action::audible, height);
      terms.push_back(
          {&system_.outputs[output].variable.terms[shapes[s].term], shapes[s].hedges, height});
    }
    return terms;
  }

  Mean mean_of(std::size_t index) {
    const Output& output = system_.outputs[index];
    const Variable& variable = output.variable;
    const OutputPlan& plan = plan_.outputs[index];
    need(variable.enabled);
    const std::vector<ClippedTerm> terms = clipped_terms(index);

    const bool weighted = plan.method == OutputPlan::Method::weighted;
    const bool bounded = variable.clamp || !weighted;
    Mean mean{.low = static_cast<float>(bounded ? variable.low : -infinity),
              .high = static_cast<float>(bounded ? variable.high : infinity),
              .divides = output.defuzzifier != Defuzzifier::weighted_sum};
    // Far out on a tail a double still fires where a float is 0.
    if (has_tails_ && !plan_.follows_fuzzylite) mean.least_area = 1e-25F;
    const bool defers = output.hold || mean.least_area > 0;
    mean.doubts_nan = defers || weighted;
    const double fallback =
        variable.clamp ? std::clamp(output.fallback, variable.low, variable.high) : output.fallback;
    mean.fallback = static_cast<float>(defers ? no_value : fallback);

    if (weighted) {
      mean.mass = weighted_values(terms);
    } else if (!terms.empty()) {
      need(mean.low < mean.high);
      add_area(output, plan, terms, mean);
    }
    return mean;
  }

  void add_area(const Output& output, const OutputPlan& plan, std::span<const ClippedTerm> terms,
                Mean& mean) {
    const Conjunction implication = plan.shapes.front().implication;
    const bool summed = output.aggregation == Disjunction::sum;
    if (plan.method == OutputPlan::Method::sampled) {
      need(output.defuzzifier == Defuzzifier::centroid && implication <= Conjunction::product);
      need(output.aggregation <= Disjunction::probor || summed);
      for (const ClippedTerm& clipped : terms) need(is_truth(*clipped.term));
      mean.frame = Frame::of(output.variable);
      mean.mass = sample_terms(output, plan, terms, builder_);
      return;
    }
    need(plan.method == OutputPlan::Method::exact && implication == Conjunction::min);
    for (const ClippedTerm& clipped : terms) {
      need(Corners::of(*clipped.term).has_value());
      for (const Hedge hedge : clipped.hedges) need(hedge <= Hedge::negation);
    }
    if (output.defuzzifier == Defuzzifier::maxav) {
      mean.mass = plateau_ends(output, terms, builder_);
      return;
    }
    need(output.aggregation == Disjunction::max || summed);
    mean.frame = Frame::of(output.variable);
    mean.mass = exact_slabs(output, terms, builder_);
  }

  std::vector<WeightedPoint> weighted_values(std::span<const ClippedTerm> terms) {
    std::vector<WeightedPoint> points;
    for (const ClippedTerm& clipped : terms) {
      const Term& term = *clipped.term;
      need(term.shape == Shape::constant || term.shape == Shape::linear);
      const auto number = [&](std::size_t i) {
        const double value = term.parameters[i].constant().value_or(no_value);
        return builder_.constant(moderate(value * term.height));
      };
      Value place = number(term.parameters.size() - 1);
      for (std::size_t i = 0; i + 1 < term.parameters.size(); ++i) {
        const Value factor = number(i);
        place = builder_.binary(Action::sum, place,
                                builder_.binary(Action::product, factor, value_of(i)));
      }
      points.push_back({builder_.keep(clipped.height), builder_.keep(place)});
    }
    return points;
  }

  const System& system_;
  const Plan& plan_;
  Builder builder_;
  bool has_tails_ = false;
  std::map<std::pair<std::uint32_t, std::uint32_t>, Value> memberships_;  ///< By input and term.
  std::vector<std::vector<std::optional<Value>>> heights_;                ///< By output and shape.
};

}  // namespace

std::optional<Program> compile(const System& system, const Plan& plan) {
  try {
    return Compiler(system, plan).compile();
  } catch (const BeyondKernels&) {
    return std::nullopt;
  }
}

}  // namespace fuzzysim::fuzzy
