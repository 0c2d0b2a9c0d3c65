#include "model/rule_binder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "model/terms.hpp"

namespace fuzzysim::model {
namespace {

using fuzzy::Condition;
using Method = fuzzy::Activation::Method;

Condition hedged(fuzzy::Hedge hedge, Condition inner) {
  Condition result{Condition::Kind::hedged, 0, 0, hedge};
  result.parts.push_back(std::move(inner));
  return result;
}

}  // namespace

RuleBinder::RuleBinder(Binding& binding, fuzzy::System& system)
    : binding_(binding), system_(system), givens_(binding, std::nullopt) {
  for (const fuzzy::Variable& input : system.inputs) {
    const auto number = static_cast<std::uint32_t>(&input - system.inputs.data());
    inputs_[input.name] = number;
    Id value = givens_.code().input(number);
    if (input.clamp) value = givens_.code().clamp(value, input.low, input.high);
    givens_.define(input.name, {{Type::number, nullptr, &input.terms}, value});
  }
  for (const fuzzy::Output& output : system.outputs)
    outputs_.emplace(output.variable.name, outputs_.size());
}

fuzzy::RuleBlock RuleBinder::block(const Node& node) {
  fuzzy::RuleBlock result;
  result.site = node.site();
  result.conjunction = choice_in<fuzzy::Conjunction>(node["and"]);
  result.disjunction = choice_in<fuzzy::Disjunction>(node["or"]);
  result.implication = choice_in<fuzzy::Conjunction>(node["implication"]);
  result.habits = choice_in<fuzzy::Habits>(node["habits"]);
  if (const auto& syntax = node["activation"].syntax)
    binding_.attempt([&] { result.activation = activation(*syntax); });
  for (const Node& written : node["rules"]) {
    if (written.syntax) binding_.attempt([&] { result.rules.push_back(rule(*written.syntax)); });
  }
  return result;
}

fuzzy::Activation RuleBinder::activation(const Syntax& syntax) {
  const bool is_call = syntax.form == Form::call;
  const std::span<const Syntax> values =
      is_call ? std::span(syntax.parts).subspan(1) : std::span<const Syntax>();
  const auto method = fuzzy::named<Method>(lower(is_call ? syntax.parts[0].text : syntax.text));
  const bool counts = method >= Method::first && method <= Method::lowest;
  const bool has_threshold =
      method == Method::first || method == Method::last || method == Method::threshold;
  const std::size_t most =
      (counts || method == Method::threshold ? 1 : 0) + (has_threshold ? 1 : 0);
  const fuzzy::Formula::Op comparison =
      fuzzy::named<fuzzy::Formula::Op>(values.empty() ? "" : values[0].text)
          .value_or(fuzzy::Formula::Op::input);
  const bool compares = values.size() == 2 && comparison >= fuzzy::Formula::Op::lt &&
                        comparison <= fuzzy::Formula::Op::neq;
  if (!method || values.size() > most || (method == Method::threshold && !compares)) {
    throw Mistake{syntax.span, "expected a way to choose which rules fire",
                  "write general, proportional, highest(N), lowest(N), first(N, least), last(N, "
                  "least) or threshold(ge, 0.5)"};
  }
  fuzzy::Activation result{*method};
  if (counts && !values.empty()) {
    const double count = Compiler::constant_number(binding_, values[0]);
    require_within(count, Bounds::count(0, 1e9), "N", values[0].span);
    result.count = static_cast<std::uint32_t>(count);
  }
  if (values.size() == 2) result.threshold = Compiler::constant_number(binding_, values[1]);
  if (method == Method::threshold) result.comparison = comparison;
  return result;
}

fuzzy::Rule RuleBinder::rule(const Syntax& syntax) {
  fuzzy::Rule result{condition(syntax.parts[0])};
  result.site = syntax.span;
  for (const Syntax& part : std::span(syntax.parts).subspan(1)) {
    if (part.form == Form::is) {
      result.conclusions.push_back(conclusion(part));
    } else {
      result.weight = Compiler::constant_number(binding_, part.parts[0]);
      require_within(result.weight, Bounds::from(0), "with", part.parts[0].span);
    }
  }
  return result;
}

std::uint32_t RuleBinder::term_in(const Terms& terms, const Syntax& name) {
  const auto [entry, is_new] = term_numbers_.try_emplace(&terms);
  auto& numbers = entry->second;
  for (std::uint32_t i = 0; is_new && i < terms.size(); ++i) numbers.emplace(terms[i].name, i);
  const auto found = numbers.find(name.text);
  return found != numbers.end() ? found->second : term_index(binding_, terms, name);
}

fuzzy::Conclusion RuleBinder::conclusion(const Syntax& is) {
  const Syntax& name = is.parts.front();
  const auto found = outputs_.find(name.text);
  if (found == outputs_.end()) {
    std::vector<std::string> known;
    for (const fuzzy::Output& output : system_.outputs) known.push_back(output.variable.name);
    throw Mistake{name.span, fmt::format("no output '{}' in '{}'", name.text, system_.name),
                  binding_.suggest(name.text, known)};
  }
  if (is.parts.back().form != Form::name)
    throw Mistake{is.parts.back().span, "expected the name of a term"};
  const Terms& terms = system_.outputs[found->second].variable.terms;
  return {found->second, term_in(terms, is.parts.back()), hedges_of(is)};
}

std::optional<Condition> RuleBinder::term_test(const Syntax& subject, const Syntax& predicate) {
  if (predicate.form == Form::truth && predicate.value == 1) return condition(subject);
  if (subject.form != Form::name || predicate.form != Form::name) return std::nullopt;
  if (const auto output = outputs_.find(subject.text); output != outputs_.end()) {
    const Terms& terms = system_.outputs[output->second].variable.terms;
    return Condition{Condition::Kind::output_is, output->second, term_in(terms, predicate)};
  }
  const auto input = inputs_.find(subject.text);
  if (input == inputs_.end()) return std::nullopt;
  const Terms& terms = system_.inputs[input->second].terms;
  const auto is_any = [](const fuzzy::Term& term) { return term.name == "any"; };
  if (predicate.text == "any" && std::none_of(terms.begin(), terms.end(), is_any)) {
    return Condition{Condition::Kind::anything, input->second};
  }
  return Condition{Condition::Kind::is, input->second, term_in(terms, predicate)};
}

Condition RuleBinder::condition(const Syntax& syntax) {
  if (syntax.form == Form::truth)
    return {syntax.value == 1 ? Condition::Kind::all : Condition::Kind::any};
  if (syntax.form == Form::negation)
    return hedged(fuzzy::Hedge::negation, condition(syntax.parts[0]));
  const bool all = syntax.form == Form::chain && syntax.operators[0] == expr::Operator::both;
  if (all || (syntax.form == Form::chain && syntax.operators[0] == expr::Operator::either)) {
    Condition result{all ? Condition::Kind::all : Condition::Kind::any};
    for (const Syntax& part : syntax.parts) result.parts.push_back(condition(part));
    return result;
  }
  if (auto test = syntax.form == Form::is ? term_test(syntax.parts.front(), syntax.parts.back())
                                          : std::nullopt) {
    for (std::vector<fuzzy::Hedge> hedges = hedges_of(syntax); !hedges.empty(); hedges.pop_back()) {
      test = hedged(hedges.back(), std::move(*test));
    }
    return *test;
  }
  given_truths_.push_back(givens_.truth(syntax));
  system_.givens.push_back(expr::text_of(syntax));
  return {Condition::Kind::given, static_cast<std::uint32_t>(given_truths_.size() - 1)};
}

}  // namespace fuzzysim::model
