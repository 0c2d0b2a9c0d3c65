#include "fuzzy/validate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "fuzzy/corners.hpp"
#include "fuzzy/engine.hpp"
#include "fuzzy/logic.hpp"
#include "fuzzy/membership.hpp"
#include "fuzzy/plain.hpp"
#include "fuzzy/shapes.hpp"
#include "fuzzy/words.hpp"

namespace fuzzysim::fuzzy {
namespace {

/// A part of a system, as a message names it.
struct Subject {
  Span site;
  std::string name;

  template <class... Args>
  void require(bool holds, fmt::format_string<Args...> complaint, Args&&... args) const {
    if (holds) return;
    throw Unsound(site, name + " " + fmt::format(complaint, std::forward<Args>(args)...));
  }
};

/// How many inputs and outputs a term may read.
struct Readable {
  std::size_t inputs = SIZE_MAX;
  std::size_t outputs = SIZE_MAX;
};

void check_formula(const Subject& term, const Formula& formula, Readable readable,
                   std::size_t depth) {
  term.require(depth <= max_formula_depth, "has a formula more than {} deep", max_formula_depth);
  term.require(formula.parts.size() == operand_count(formula.op),
               "gives '{}' {} values instead of {}", word_for(formula.op), formula.parts.size(),
               operand_count(formula.op));
  term.require(formula.op != Formula::Op::input || formula.index < readable.inputs,
               "reads an input that does not exist");
  term.require(formula.op != Formula::Op::output || formula.index < readable.outputs,
               "reads an output that has no value yet; only a later output's terms may read one");
  for (const Formula& part : formula.parts) check_formula(term, part, readable, depth + 1);
}

bool is_width(Shape shape, std::size_t index) {
  if (shape == Shape::gaussian_product) return index % 2 == 1;
  return index == 1 && (shape == Shape::gaussian || shape == Shape::bell ||
                        shape == Shape::cosine || shape == Shape::spike);
}

void check_numbers(const Subject& subject, const Term& term) {
  const Shape shape = term.shape;
  const bool paired = shape == Shape::points || shape == Shape::singletons;
  const bool ordered = shape <= Shape::rectangle;
  const bool may_be_infinite =
      (ordered && !paired) || shape == Shape::step || shape == Shape::constant;
  double before = -infinity;
  for (std::size_t i = 0; i < term.parameters.size(); ++i) {
    if (term.parameters[i].op != Formula::Op::number) continue;
    const double number = term.parameters[i].value;
    if (paired && i % 2 == 1) {
      subject.require(number >= 0 && number <= 1, "has a membership of {}, outside [0, 1]", number);
      continue;
    }
    subject.require(
        may_be_infinite ? shape == Shape::constant || !std::isnan(number) : std::isfinite(number),
        "has {} where it needs a finite number", number);
    subject.require(!ordered || number >= before, "has a corner at {} after one at {}", number,
                    before);
    subject.require(number != 0 || !is_width(shape, i), "has a width of 0");
    before = number;
  }
}

void check_term(const Subject& subject, const Term& term, Readable readable) {
  const std::size_t count = term.parameters.size();
  const std::size_t needed = parameter_count(term.shape);
  if (needed != 0) {
    subject.require(count == needed, "has {} parameters, but '{}' takes {}", count,
                    word_for(term.shape), needed);
  } else if (term.shape == Shape::linear) {
    subject.require(count > 0 && (readable.inputs == SIZE_MAX || count == readable.inputs + 1),
                    "has {} parameters, but takes a factor for each input, then a constant", count);
  } else {
    subject.require(count > 0 && count % 2 == 0,
                    "has {} numbers, but takes pairs of a place and a membership", count);
  }
  subject.require(term.height >= 0 && term.height < infinity,
                  "has a height of {}; it must be finite, and 0 or more", term.height);
  for (const Formula& parameter : term.parameters) check_formula(subject, parameter, readable, 1);
  check_numbers(subject, term);
}

Subject subject_of(const Variable& variable, const Term& term) {
  return {term.site, fmt::format("the term '{}' of '{}'", term.name, variable.name)};
}

void check_variable(const Variable& variable, Readable readable) {
  for (const Term& term : variable.terms) check_term(subject_of(variable, term), term, readable);
  const Subject range{variable.site, fmt::format("the range of '{}'", variable.name)};
  range.require(!variable.clamp || variable.low <= variable.high, "is [{}, {}]; it must rise",
                variable.low, variable.high);
}

void check_integration(const Output& output) {
  const Variable& variable = output.variable;
  const auto singletons = static_cast<std::size_t>(
      std::count_if(variable.terms.begin(), variable.terms.end(),
                    [](const Term& term) { return term.shape == Shape::singletons; }));
  if (singletons == variable.terms.size()) return;
  const Subject subject{variable.site, fmt::format("'{}'", variable.name)};
  subject.require(singletons == 0, "mixes singletons, which have no area, with other terms");
  const Subject range{variable.site, "the range of " + subject.name};
  range.require(variable.low < variable.high && variable.low >= -max_magnitude &&
                    variable.high <= max_magnitude,
                "is [{}, {}]; it must rise, and lie within ±{}", variable.low, variable.high,
                max_magnitude);
  subject.require(output.samples <= max_samples, "has {} samples; it may have {} at most",
                  output.samples, max_samples);
  subject.require(output.samples != 1 || output.sample_at == SampleAt::midpoints ||
                      output.sample_at == SampleAt::starts,
                  "needs at least 2 samples to reach from end to end");
}

void check_inverses(const Output& output) {
  for (const Term& term : output.variable.terms) {
    subject_of(output.variable, term)
        .require(!uses_tsukamoto(output, term) || is_monotonic(term),
                 "must only rise or only fall, or be a value, for '{}' to weigh it",
                 word_for(output.defuzzifier));
  }
}

bool has_term(const Variable& variable, std::size_t term) { return term < variable.terms.size(); }

void check_condition(const System& system, const Subject& rule, const Condition& condition,
                     std::size_t depth) {
  rule.require(depth <= max_condition_depth, "is nested more than {} deep", max_condition_depth);
  const std::size_t index = condition.variable;
  switch (condition.kind) {
    case Condition::Kind::is:
      rule.require(index < system.inputs.size() && has_term(system.inputs[index], condition.term),
                   "tests an input or a term that does not exist");
      return;
    case Condition::Kind::output_is:
      rule.require(
          index < system.outputs.size() && has_term(system.outputs[index].variable, condition.term),
          "tests an output or a term that does not exist");
      return;
    case Condition::Kind::anything:
      rule.require(index < system.inputs.size(), "tests an input that does not exist");
      return;
    case Condition::Kind::given:
      rule.require(index < system.givens.size(), "tests a truth that is not given");
      return;
    case Condition::Kind::hedged:
      rule.require(condition.parts.size() == 1, "has a hedge on {} conditions instead of one",
                   condition.parts.size());
      break;
    case Condition::Kind::all:
    case Condition::Kind::any: break;
  }
  for (const Condition& part : condition.parts) check_condition(system, rule, part, depth + 1);
}

void check_rule(const System& system, const Rule& rule, std::size_t number) {
  const Subject subject{rule.site, fmt::format("rule {}", number)};
  subject.require(number <= max_rules, "is one too many; a system may have {}", max_rules);
  check_condition(system, subject, rule.condition, 1);
  subject.require(rule.weight >= 0 && rule.weight < infinity,
                  "has a weight of {}; it must be finite, and 0 or more", rule.weight);
  for (const Conclusion& conclusion : rule.conclusions) {
    subject.require(conclusion.output < system.outputs.size() &&
                        has_term(system.outputs[conclusion.output].variable, conclusion.term),
                    "concludes an output or a term that does not exist");
    subject.require(conclusion.hedges.size() <= max_conclusion_hedges,
                    "has more than {} hedges in one conclusion", max_conclusion_hedges);
  }
}

}  // namespace

void require_sound(const Term& term) {
  check_term({term.site, term.name.empty() ? "this term" : fmt::format("the term '{}'", term.name)},
             term, {});
}

void validate(const System& system) {
  const bool any_term_weighs = follows_fuzzylite(system);
  for (const Variable& input : system.inputs) check_variable(input, {system.inputs.size(), 0});
  for (std::size_t i = 0; i < system.outputs.size(); ++i) {
    const Output& output = system.outputs[i];
    check_variable(output.variable, {system.inputs.size(), i});
    if (!is_weighted(output.defuzzifier)) {
      check_integration(output);
    } else if (!any_term_weighs && !system.blocks.empty()) {
      check_inverses(output);
    }
  }
  std::size_t number = 0;
  for (const RuleBlock& block : system.blocks) {
    const Formula::Op comparison = block.activation.comparison;
    Subject{block.site, "a threshold"}.require(
        comparison >= Formula::Op::lt && comparison <= Formula::Op::neq, "needs a comparison");
    for (const Rule& rule : block.rules) check_rule(system, rule, ++number);
  }
}

}  // namespace fuzzysim::fuzzy
