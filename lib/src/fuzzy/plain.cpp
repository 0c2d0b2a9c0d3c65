#include "fuzzy/plain.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "fuzzy/aggregate.hpp"
#include "fuzzy/logic.hpp"
#include "fuzzy/shapes.hpp"

namespace fuzzysim::fuzzy {
namespace {

double within_range(const Variable& variable, double x) {
  return variable.clamp ? std::clamp(x, variable.low, variable.high) : x;
}

class Inference {
 public:
  Inference(const System& system, const Plan& plan, Working& working)
      : system_(system), plan_(plan), working_(working) {}

  void run() {
    clear();
    fuzzify();
    const bool spoilt =
        !plan_.follows_fuzzylite && std::any_of(working_.inputs.begin(), working_.inputs.end(),
                                                [](double x) { return std::isnan(x); });
    for (std::size_t b = 0; b < system_.blocks.size() && !spoilt; ++b) {
      if (system_.blocks[b].enabled) activate(b);
    }
    for (std::size_t i = 0; i < system_.outputs.size(); ++i) {
      if (system_.outputs[i].variable.enabled) working_.results[i] = result_of(i, spoilt);
    }
  }

 private:
  void clear() {
    working_.results.assign(system_.outputs.size(), no_value);
    grow(working_.memberships, system_.inputs.size());
    grow(working_.strengths, system_.blocks.size());
    grow(working_.outputs, system_.outputs.size());
    for (std::size_t b = 0; b < system_.blocks.size(); ++b) {
      working_.strengths[b].assign(system_.blocks[b].rules.size(), 0);
    }
    for (std::size_t i = 0; i < system_.outputs.size(); ++i) {
      Working::OutputPart& part = working_.outputs[i];
      part.heights.assign(plan_.outputs[i].shapes.size(), no_value);
      part.strengths.assign(system_.outputs[i].variable.terms.size(), 0);
      part.fired = false;
    }
  }

  /// Never shrinks, so that engines which take turns with one scratch allocate nothing.
  template <class Item>
  static void grow(std::vector<Item>& items, std::size_t size) {
    if (items.size() < size) items.resize(size);
  }

  void fuzzify() {
    std::vector<double>& inputs = working_.inputs;
    for (std::size_t i = 0; i < system_.inputs.size(); ++i) {
      inputs[i] = within_range(system_.inputs[i], inputs[i]);
    }
    for (std::size_t i = 0; i < system_.inputs.size(); ++i) {
      working_.memberships[i].clear();
      for (const Term& term : system_.inputs[i].terms) {
        working_.memberships[i].push_back(Figure(term, {inputs}).at(inputs[i]));
      }
    }
  }

  /// A test of a disabled variable is 0 whatever its hedges.
  bool is_disabled(const Condition& condition) const {
    switch (condition.kind) {
      case Condition::Kind::is:
      case Condition::Kind::anything: return !system_.inputs[condition.variable].enabled;
      case Condition::Kind::output_is: return !system_.outputs[condition.variable].variable.enabled;
      case Condition::Kind::hedged: return is_disabled(condition.parts.front());
      default: return false;
    }
  }

  double truth_of(const RuleBlock& block, const Condition& condition) const {
    if (is_disabled(condition)) return 0;
    switch (condition.kind) {
      case Condition::Kind::is: return working_.memberships[condition.variable][condition.term];
      case Condition::Kind::output_is:
        return working_.outputs[condition.variable].strengths[condition.term];
      case Condition::Kind::anything: return 1;
      case Condition::Kind::hedged:
        return hedged(condition.hedge, truth_of(block, condition.parts.front()));
      case Condition::Kind::given:
        return std::clamp(working_.inputs[system_.inputs.size() + condition.variable], 0.0, 1.0);
      case Condition::Kind::all:
      case Condition::Kind::any: break;
    }
    const bool all = condition.kind == Condition::Kind::all;
    if (condition.parts.empty()) return all ? 1 : 0;
    double truth = truth_of(block, condition.parts.front());
    for (const Condition& part : std::span(condition.parts).subspan(1)) {
      const double next = truth_of(block, part);
      truth =
          all ? conjoin(block.conjunction, truth, next) : disjoin(block.disjunction, truth, next);
    }
    return truth;
  }

  double strength_of(const RuleBlock& block, std::size_t rule) const {
    return block.rules[rule].weight * truth_of(block, block.rules[rule].condition);
  }

  bool can_fire(double strength) const {
    return plan_.follows_fuzzylite ? strength >= tolerance : strength > 0;
  }

  void activate(std::size_t b) {
    switch (system_.blocks[b].activation.method) {
      case Activation::Method::highest:
      case Activation::Method::lowest: activate_by_rank(b); break;
      case Activation::Method::proportional: activate_in_proportion(b); break;
      default: activate_in_turn(b);
    }
  }

  /// Each rule sees what those before it have concluded.
  void activate_in_turn(std::size_t b) {
    using Method = Activation::Method;
    const RuleBlock& block = system_.blocks[b];
    const Activation& activation = block.activation;
    const bool counted = activation.method == Method::first || activation.method == Method::last;
    const Formula::Op comparison = counted ? Formula::Op::ge : activation.comparison;
    const std::size_t count = block.rules.size();
    std::size_t left = counted ? activation.count : count;
    for (std::size_t i = 0; i < count && left > 0; ++i) {
      const std::size_t rule = activation.method == Method::last ? count - 1 - i : i;
      const double strength = strength_of(block, rule);
      if (!can_fire(strength)) continue;
      if (activation.method == Method::general ||
          compare(comparison, strength, activation.threshold)) {
        fire(b, rule, strength);
        --left;
      }
    }
  }

  std::span<const double> all_strengths(const RuleBlock& block) {
    working_.places.clear();
    for (std::size_t r = 0; r < block.rules.size(); ++r) {
      working_.places.push_back(strength_of(block, r));
    }
    return working_.places;
  }

  /// Of equally strong rules, the earlier goes first.
  void activate_by_rank(std::size_t b) {
    const RuleBlock& block = system_.blocks[b];
    const std::span<const double> strengths = all_strengths(block);
    std::vector<std::size_t>& order = working_.order;
    order.clear();
    for (std::size_t r = 0; r < strengths.size(); ++r) {
      if (can_fire(strengths[r])) order.push_back(r);
    }
    const double sign = block.activation.method == Activation::Method::highest ? -1 : 1;
    std::sort(order.begin(), order.end(), [&](std::size_t one, std::size_t other) {
      return std::pair(sign * strengths[one], one) < std::pair(sign * strengths[other], other);
    });
    order.resize(std::min<std::size_t>(order.size(), block.activation.count));
    for (const std::size_t r : order) fire(b, r, strengths[r]);
  }

  void activate_in_proportion(std::size_t b) {
    const std::span<const double> strengths = all_strengths(system_.blocks[b]);
    const double sum = std::accumulate(strengths.begin(), strengths.end(), 0.0);
    for (std::size_t r = 0; r < strengths.size(); ++r) {
      if (can_fire(strengths[r] / sum)) fire(b, r, strengths[r] / sum);
    }
  }

  void fire(std::size_t b, std::size_t r, double strength) {
    const RuleBlock& block = system_.blocks[b];
    working_.strengths[b][r] = strength;
    for (std::size_t c = 0; c < block.rules[r].conclusions.size(); ++c) {
      const Conclusion& conclusion = block.rules[r].conclusions[c];
      const Output& output = system_.outputs[conclusion.output];
      if (!output.variable.enabled) continue;
      const bool reshapes = block.habits == Habits::fuzzysim && !is_weighted(output.defuzzifier);
      const double height = reshapes ? strength : hedged(conclusion.hedges, strength);
      if (std::isnan(height)) continue;

      Working::OutputPart& part = working_.outputs[conclusion.output];
      double& highest = part.heights[plan_.shapes[b][r][c]];
      highest = greater(highest, height);
      double& so_far = part.strengths[conclusion.term];
      so_far = disjoin(output.merge == Merge::terms ? Disjunction::max : output.aggregation, so_far,
                       height);
    }
  }

  double result_of(std::size_t i, bool spoilt) {
    const Output& output = system_.outputs[i];
    std::optional<double> value = Aggregate(system_, plan_, i, working_).defuzzify();
    working_.outputs[i].fired = value.has_value();
    if (!value && output.hold && std::isfinite(working_.previous[i])) value = working_.previous[i];
    return within_range(output.variable, value.value_or(spoilt ? no_value : output.fallback));
  }

  const System& system_;
  const Plan& plan_;
  Working& working_;
};

}  // namespace

void infer(const System& system, const Plan& plan, Working& working) {
  Inference(system, plan, working).run();
}

}  // namespace fuzzysim::fuzzy
