#include <fmt/format.h>

#include <cmath>

#include "core/text.hpp"
#include "formats/fis_document.hpp"
#include "formats/fis_rules.hpp"
#include "formats/fuzzylite_meaning.hpp"
#include "formats/reversed.hpp"
#include "formats/rule_text.hpp"

namespace fuzzysim::formats::fis {
namespace {

using fuzzy::Condition;

struct Index {
  std::optional<std::uint32_t> term;  ///< None for `any`.
  std::vector<fuzzy::Hedge> hedges;
};

/// Nothing for 0, or after an error.
std::optional<Index> read_index(const SourceText& source, std::string_view field,
                                const fuzzy::Variable& variable, Dialect dialect,
                                bool sugeno_conclusion) {
  const auto number = parse_number(field);
  if (number == 0.0) return std::nullopt;
  const double size = std::abs(number.value_or(0));
  const double whole = std::floor(size);
  const double hundredths = std::round((size - whole) * 100);
  Index index;
  if (number < 0.0) index.hedges.push_back(fuzzy::Hedge::negation);
  if (whole == 0 && hundredths == any_hundredths) return index;
  if (whole < 1 || whole > static_cast<double>(variable.terms.size())) {
    source.expected(fmt::format("0, or the number of one of the {} terms of {}",
                                variable.terms.size(), in_quotes(variable.name)),
                    field);
    return std::nullopt;
  }
  index.term = static_cast<std::uint32_t>(whole) - 1;
  std::string known;
  for (const Fraction& fraction : fractions(dialect, sugeno_conclusion)) {
    if (fraction.hundredths == hundredths) {
      index.hedges.insert(index.hedges.end(), fraction.hedges.begin(), fraction.hedges.end());
      return index;
    }
    known += fmt::format(" .{:02}", fraction.hundredths);
  }
  source.expected("a fraction that stands for a hedge", field, "choose from:" + known);
  return std::nullopt;
}

Condition test_of(std::uint32_t input, const Index& index) {
  Condition test;
  test.kind = index.term ? Condition::Kind::is : Condition::Kind::anything;
  test.variable = input;
  test.term = index.term.value_or(0);
  for (const fuzzy::Hedge hedge : reversed(index.hedges)) {
    test = hedged(hedge, std::move(test));
  }
  return test;
}

bool has_its_fields(const SourceText& source, std::string_view line, const fuzzy::System& system) {
  const std::size_t inputs = system.inputs.size();
  const std::size_t outputs = system.outputs.size();
  const auto fields_before = [&](char mark) {
    return rule_fields(line.substr(0, line.rfind(mark))).size();
  };
  const auto is_after = [&](char mark, std::size_t count) {
    return line.find(mark) == std::string_view::npos || fields_before(mark) == count;
  };
  if (rule_fields(line).size() == inputs + outputs + 2 && is_after(',', inputs) &&
      is_after('(', inputs + outputs)) {
    return true;
  }
  source.expected(
      fmt::format("{} input and {} output indexes, a weight and a connective", inputs, outputs),
      line, "with two inputs and an output, a rule looks like: 1 2, 3 (1) : 1");
  return false;
}

}  // namespace

std::optional<fuzzy::Rule> read_rule(const SourceText& source, std::string_view line,
                                     const fuzzy::System& system, Dialect dialect) {
  if (!has_its_fields(source, line, system)) return std::nullopt;
  const std::size_t errors = source.diagnostics.error_count();
  const std::vector<std::string_view> fields = rule_fields(line);
  auto field = fields.begin();
  fuzzy::Rule rule;
  rule.site = source.span(line);
  std::vector<Condition> tests;
  for (std::uint32_t i = 0; i < system.inputs.size(); ++i) {
    if (const auto index = read_index(source, *field++, system.inputs[i], dialect, false)) {
      tests.push_back(test_of(i, *index));
    }
  }
  for (std::uint32_t i = 0; i < system.outputs.size(); ++i, ++field) {
    const fuzzy::Output& output = system.outputs[i];
    const auto index = read_index(source, *field, output.variable, dialect, is_weighted(output));
    if (!index) continue;
    if (!index->term) source.expected("the number of a term", *field);
    rule.conclusions.push_back({i, index->term.value_or(0), index->hedges});
  }
  rule.weight = source.number(*field++).value_or(1);
  const auto connective = parse_number(*field);
  if (connective != 1.0 && connective != 2.0) source.expected("1 (and) or 2 (or)", *field);
  if (source.diagnostics.error_count() != errors) return std::nullopt;

  if (rule.conclusions.empty()) {
    source.warning(line, "this rule concludes nothing, and is left out");
    return std::nullopt;
  }
  if (tests.empty() && dialect == fuzzylite) {
    source.warning(line, "this rule tests no input, and is left out as it is in fuzzylite",
                   "FIS cannot hold a test of an output; use the engine's FLL file");
    return std::nullopt;
  }
  if (tests.size() == 1) {
    rule.condition = std::move(tests[0]);
  } else {
    rule.condition.kind = connective == 1.0 ? Condition::Kind::all : Condition::Kind::any;
    rule.condition.parts = std::move(tests);
  }
  return rule;
}

}  // namespace fuzzysim::formats::fis
