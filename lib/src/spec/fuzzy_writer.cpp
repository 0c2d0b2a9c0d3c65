#include "spec/fuzzy_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "fuzzy/words.hpp"
#include "spec/identifiers.hpp"
#include "spec/schema.hpp"

namespace fuzzysim::spec {
namespace {

using fuzzy::Condition;
using fuzzy::Formula;
using fuzzy::word_for;
using Op = Formula::Op;

std::string in_quotes(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += static_cast<unsigned char>(c) < ' ' ? fmt::format("\\x{:02x}", static_cast<int>(c))
                                                  : std::string(1, c);
  }
  return result + '"';
}

std::string hedge_words(const std::vector<fuzzy::Hedge>& hedges) {
  std::string text;
  for (const fuzzy::Hedge hedge : hedges) text.append(word_for(hedge)).append(" ");
  return text;
}

std::string condition_text(const fuzzy::System& system, const Condition& whole, bool is_operand) {
  std::vector<fuzzy::Hedge> hedges;
  const Condition* inner = &whole;
  for (; inner->kind == Condition::Kind::hedged; inner = inner->parts.data())
    hedges.push_back(inner->hedge);
  const Condition& condition = *inner;
  if (condition.kind <= Condition::Kind::anything) {
    const fuzzy::Variable& variable = condition.kind == Condition::Kind::output_is
                                          ? system.outputs[condition.variable].variable
                                          : system.inputs[condition.variable];
    const std::string term =
        condition.kind == Condition::Kind::anything ? "any" : variable.terms[condition.term].name;
    return fmt::format("{} is {}{}", variable.name, hedge_words(hedges), term);
  }
  const bool all = condition.kind == Condition::Kind::all;
  std::vector<std::string> parts;
  if (condition.kind == Condition::Kind::given) parts.push_back(system.givens[condition.variable]);
  for (const Condition& part : condition.parts) parts.push_back(condition_text(system, part, true));
  if (parts.empty()) parts.emplace_back(all ? "true" : "false");
  std::string text = fmt::format("{}", fmt::join(parts, all ? " and " : " or "));
  if (hedges.empty()) return is_operand ? '(' + text + ')' : text;
  if (hedges == std::vector{fuzzy::Hedge::negation}) return "not (" + text + ')';
  return fmt::format("({}) is {}true", text, hedge_words(hedges));
}

/// 0 for + and -, 1 for * and /, 2 for a sign, 3 for ^, and 4 for what needs no brackets.
int tightness(const Formula& formula) {
  switch (formula.op) {
    case Op::add:
    case Op::subtract: return 0;
    case Op::multiply:
    case Op::divide: return 1;
    case Op::negate: return 2;
    case Op::power: return 3;
    default: return formula.op == Op::number && formula.value < 0 ? 2 : 4;
  }
}

class SystemWriter {
 public:
  SystemWriter(const fuzzy::System& system, formats::Written& written)
      : system_(with_identifiers(system)), written_(written) {
    note_renaming(system.name, system_.name);
    for (std::size_t i = 0; i < system.inputs.size(); ++i)
      note_renaming(system.inputs[i], system_.inputs[i]);
    for (std::size_t i = 0; i < system.outputs.size(); ++i)
      note_renaming(system.outputs[i].variable, system_.outputs[i].variable);
  }

  void write() {
    line(1, system_.name + ':');
    if (!system_.about.empty()) entry(2, "about", in_quotes(system_.about));
    if (!system_.inputs.empty()) line(2, "inputs:");
    for (const fuzzy::Variable& input : system_.inputs) {
      write_variable(input);
      write_terms(input);
    }
    if (!system_.outputs.empty()) line(2, "outputs:");
    for (const fuzzy::Output& output : system_.outputs) write_output(output);
    const std::vector<fuzzy::RuleBlock>& blocks = system_.blocks;
    if (blocks.size() == 1 && blocks[0].name.empty() && blocks[0].about.empty() &&
        blocks[0].enabled) {
      return write_rules(2, blocks[0]);
    }
    if (!blocks.empty()) line(2, "blocks:");
    for (const fuzzy::RuleBlock& block : blocks) {
      line(3, "- name: " + in_quotes(block.name));
      if (!block.about.empty()) entry(4, "about", in_quotes(block.about));
      if (!block.enabled) entry(4, "enabled", "false");
      write_rules(4, block);
    }
  }

 private:
  void line(std::size_t depth, std::string_view text) {
    written_.text += fmt::format("{}{}\n", std::string(2 * depth, ' '), text);
  }
  void entry(std::size_t depth, std::string_view key, std::string_view value) {
    line(depth, fmt::format("{}: {}", key, value));
  }
  template <class Enum>
  void choice(std::size_t depth, std::string_view key, Enum value) {
    if (value != Enum{}) entry(depth, key, word_for(value));
  }

  void note_renaming(const std::string& before, const std::string& after) {
    if (before != after) written_.notes.push_back(fmt::format("'{}' is now '{}'", before, after));
  }
  void note_renaming(const fuzzy::Variable& before, const fuzzy::Variable& after) {
    note_renaming(before.name, after.name);
    for (std::size_t i = 0; i < before.terms.size(); ++i)
      note_renaming(before.terms[i].name, after.terms[i].name);
  }

  std::string formula_text(const Formula& formula, Span site, int least_tightness = 0) {
    const int own = tightness(formula);
    if (own < least_tightness) return '(' + formula_text(formula, site) + ')';
    const auto part = [&](std::size_t i, int least) {
      return formula_text(formula.parts[i], site, least);
    };
    switch (formula.op) {
      case Op::number: return number_text(formula.value);
      case Op::x: refuse_if_x_is_taken(site); return "x";
      case Op::input: return system_.inputs[formula.index].name;
      case Op::output: return system_.outputs[formula.index].variable.name;
      case Op::negate: return '-' + part(0, 3);
      case Op::power: return fmt::format("{} ^ {}", part(0, 4), part(1, 3));
      default: break;
    }
    if (own < 2)
      return fmt::format("{} {} {}", part(0, own), word_for(formula.op), part(1, own + 1));
    return fmt::format("{}({}{})", word_for(formula.op), part(0, 0),
                       formula.parts.size() > 1 ? ", " + part(1, 0) : "");
  }

  void refuse_if_x_is_taken(Span site) {
    const auto is_x = [](const fuzzy::Variable& variable) { return variable.name == "x"; };
    if (std::any_of(system_.inputs.begin(), system_.inputs.end(), is_x) ||
        std::any_of(system_.outputs.begin(), system_.outputs.end(),
                    [&](const fuzzy::Output& output) { return is_x(output.variable); })) {
      written_.refusals.push_back(
          {site, "YAML cannot tell a formula's x from a variable called x", "rename the variable"});
    }
  }

  void write_terms(const fuzzy::Variable& variable) {
    if (!variable.terms.empty()) line(4, "terms:");
    for (const fuzzy::Term& term : variable.terms) {
      const bool in_pairs =
          term.shape == fuzzy::Shape::points || term.shape == fuzzy::Shape::singletons;
      std::vector<std::string> values;
      for (std::size_t i = 0; i < term.parameters.size(); ++i) {
        const std::string text = formula_text(term.parameters[i], term.site);
        values.push_back(!in_pairs ? text
                                   : fmt::format(fmt::runtime(i % 2 == 0 ? "[{}" : "{}]"), text));
      }
      if (term.height != 1) values.push_back("height = " + number_text(term.height));
      entry(5, term.name, fmt::format("{}({})", word_for(term.shape), fmt::join(values, ", ")));
    }
  }

  void write_variable(const fuzzy::Variable& variable) {
    line(3, variable.name + ':');
    if (!variable.about.empty()) entry(4, "about", in_quotes(variable.about));
    entry(4, "range",
          fmt::format("[{}, {}]", number_text(variable.low), number_text(variable.high)));
    if (variable.clamp) entry(4, "clamp", "true");
    if (!variable.enabled) entry(4, "enabled", "false");
  }

  void write_output(const fuzzy::Output& output) {
    write_variable(output.variable);
    entry(4, "defuzzify", word_for(output.defuzzifier));
    choice(4, "weighting", output.weighting);
    choice(4, "aggregate", output.aggregation);
    choice(4, "merge", output.merge);
    if (output.samples > 0) entry(4, "samples", std::to_string(output.samples));
    choice(4, "sample_at", output.sample_at);
    entry(4, "default", std::isnan(output.fallback) ? "none" : number_text(output.fallback));
    if (output.hold) entry(4, "hold", "true");
    write_terms(output.variable);
  }

  static std::string activation_text(const fuzzy::Activation& activation) {
    using Method = fuzzy::Activation::Method;
    const std::string_view word = word_for(activation.method);
    const std::string threshold = number_text(activation.threshold);
    switch (activation.method) {
      case Method::first:
      case Method::last: return fmt::format("{}({}, {})", word, activation.count, threshold);
      case Method::highest:
      case Method::lowest: return fmt::format("{}({})", word, activation.count);
      case Method::threshold:
        return fmt::format("{}({}, {})", word, word_for(activation.comparison), threshold);
      default: return std::string(word);
    }
  }

  void write_rules(std::size_t depth, const fuzzy::RuleBlock& block) {
    choice(depth, "and", block.conjunction);
    choice(depth, "or", block.disjunction);
    choice(depth, "implication", block.implication);
    choice(depth, "habits", block.habits);
    if (block.activation.method != fuzzy::Activation::Method::general)
      entry(depth, "activation", activation_text(block.activation));
    line(depth, block.rules.empty() ? "rules: []" : "rules:");
    for (const fuzzy::Rule& rule : block.rules) line(depth + 1, "- " + rule_text(system_, rule));
  }

  fuzzy::System system_;
  formats::Written& written_;
};

}  // namespace

std::string rule_text(const fuzzy::System& system, const fuzzy::Rule& rule) {
  std::vector<std::string> conclusions;
  for (const fuzzy::Conclusion& conclusion : rule.conclusions) {
    const fuzzy::Variable& output = system.outputs[conclusion.output].variable;
    conclusions.push_back(fmt::format("{} is {}{}", output.name, hedge_words(conclusion.hedges),
                                      output.terms[conclusion.term].name));
  }
  return fmt::format("if {} then {}{}", condition_text(system, rule.condition, false),
                     fmt::join(conclusions, " and "),
                     rule.weight == 1 ? "" : " with " + number_text(rule.weight));
}

formats::Written write_yaml(std::span<const fuzzy::System> systems,
                            std::span<const std::pair<std::string, std::string>> params) {
  formats::Written written{fmt::format("fuzzysim: {}\n", format_version)};
  const bool has_givens =
      std::any_of(systems.begin(), systems.end(),
                  [](const fuzzy::System& system) { return !system.givens.empty(); });
  if (has_givens && !params.empty()) {
    written.text += "\nparams:\n";
    for (const auto& [name, value] : params) written.text += fmt::format("  {}: {}\n", name, value);
  }
  written.text += "\nfuzzy:\n";
  for (const fuzzy::System& system : systems) SystemWriter(system, written).write();
  if (!written.refusals.empty()) written.text.clear();
  return written;
}

}  // namespace fuzzysim::spec
