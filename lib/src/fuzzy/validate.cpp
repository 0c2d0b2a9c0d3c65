#include "fuzzy/validate.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "core/error.hpp"

namespace fuzzysim::fuzzy {
namespace {

template <class... Args>
void require(bool holds, fmt::format_string<Args...> complaint, Args&&... args) {
  if (!holds) throw InputError(fmt::format(complaint, std::forward<Args>(args)...));
}

bool is_truth(float number) { return number >= 0 && number <= 1; }
bool is_moderate(float number) { return std::abs(number) <= max_magnitude; }

void validate_terms(const Variable& variable) {
  for (const Term& term : variable.terms) {
    require(!term.corners.empty(), "the term '{}' of '{}' has no corners", term.name,
            variable.name);
    float before = -max_magnitude;
    for (const Corner corner : term.corners) {
      require(is_moderate(corner.x), "the term '{}' of '{}' has a corner at {}, beyond ±{}",
              term.name, variable.name, corner.x, max_magnitude);
      require(corner.x >= before, "the term '{}' of '{}' has a corner at {} after one at {}",
              term.name, variable.name, corner.x, before);
      require(is_truth(corner.y), "the term '{}' of '{}' has a membership of {}, outside [0, 1]",
              term.name, variable.name, corner.y);
      before = corner.x;
    }
  }
}

void validate_output(const Output& output) {
  const Variable& variable = output.variable;
  validate_terms(variable);
  require(variable.low < variable.high && is_moderate(variable.low) && is_moderate(variable.high),
          "the range of '{}' is [{}, {}]; it must rise, and lie within ±{}", variable.name,
          variable.low, variable.high, max_magnitude);
  if (output.defuzzifier != Defuzzifier::centroid) return;
  require(output.samples <= max_samples, "'{}' has {} samples; it may have {} at most",
          variable.name, output.samples, max_samples);
  require(output.samples != 1 || output.sample_at != SampleAt::ends,
          "'{}' needs at least 2 samples to reach from end to end", variable.name);
}

void validate_condition(const System& system, const Condition& condition, std::size_t rule,
                        std::size_t depth) {
  require(depth <= max_condition_depth, "rule {} is nested more than {} deep", rule,
          max_condition_depth);
  switch (condition.kind) {
    case Condition::Kind::is:
      require(condition.input < system.inputs.size() &&
                  condition.term < system.inputs[condition.input].terms.size(),
              "rule {} tests an input or a term that does not exist", rule);
      return;
    case Condition::Kind::given:
      require(condition.input < system.given_count, "rule {} tests a truth that is not given",
              rule);
      return;
    case Condition::Kind::hedged:
      require(condition.parts.size() == 1, "rule {} has a hedge on {} conditions instead of one",
              rule, condition.parts.size());
      break;
    case Condition::Kind::all:
    case Condition::Kind::any: break;
  }
  for (const Condition& part : condition.parts) validate_condition(system, part, rule, depth + 1);
}

void validate_rule(const System& system, const Rule& rule, std::size_t number) {
  validate_condition(system, rule.condition, number, 1);
  require(is_truth(rule.weight), "rule {} has a weight of {}, outside [0, 1]", number, rule.weight);
  for (const Conclusion& conclusion : rule.conclusions) {
    require(conclusion.output < system.outputs.size() &&
                conclusion.term < system.outputs[conclusion.output].variable.terms.size(),
            "rule {} concludes an output or a term that does not exist", number);
    require(conclusion.hedges.size() <= max_conclusion_hedges,
            "rule {} has more than {} hedges in one conclusion", number, max_conclusion_hedges);
  }
}

}  // namespace

void validate(const System& system) {
  for (const Variable& input : system.inputs) validate_terms(input);
  for (const Output& output : system.outputs) validate_output(output);
  for (std::size_t i = 0; i < system.rules.size(); ++i) {
    validate_rule(system, system.rules[i], i + 1);
  }
}

}  // namespace fuzzysim::fuzzy
