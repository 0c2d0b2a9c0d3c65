// One rule, in any dialect.
#include <fmt/format.h>

#include <algorithm>

#include "formats/fcl_draft.hpp"

namespace fuzzysim::formats::fcl {
namespace {

using fuzzy::Condition;
using fuzzy::Hedge;
using ConditionKind = fuzzy::Condition::Kind;
using Role = Declared::Role;

Condition above(ConditionKind kind, Condition part, Hedge hedge = Hedge::very) {
  Condition condition{kind, 0, 0, hedge, {}};
  condition.parts.push_back(std::move(part));
  return condition;
}

int height_of(const Condition& condition) {
  int height = 0;
  for (const Condition& part : condition.parts) height = std::max(height, height_of(part));
  return height + 1;
}

class SentenceReader {
 public:
  SentenceReader(Cursor& cursor, Draft& draft) : cursor_(cursor), draft_(draft) {}

  /// What follows RULE. Conclusions of different weights make a rule each.
  std::vector<fuzzy::Rule> read() {
    if (!cursor_.peek().is_any({":", "IF"})) cursor_.word("the rule's number");
    cursor_.accept(":");
    cursor_.expect("IF");
    const Condition when = condition(0);
    limit(height_of(when));
    if (!cursor_.accept("THEN")) cursor_.fail_expecting("AND, OR or THEN");

    std::vector<fuzzy::Rule> rules;
    for (Weighted& each : conclusions()) {
      const double weight = each.weight.value_or(1);
      if (rules.empty() || rules.back().weight != weight) {
        if (std::ssize(rules) == max_nesting) {
          cursor_.fail(cursor_.whole(),
                       fmt::format("a rule may have {} weights at most", max_nesting));
        }
        rules.push_back({when, weight, {}, draft_.source.span(cursor_.whole())});
      }
      rules.back().conclusions.push_back(std::move(each.conclusion));
    }
    return rules;
  }

 private:
  struct Weighted {
    fuzzy::Conclusion conclusion;
    std::optional<double> weight;
  };

  void limit(std::ptrdiff_t depth) const {
    if (depth <= max_nesting) return;
    cursor_.fail(cursor_.last(), fmt::format("this rule is nested more than {} deep", max_nesting));
  }

  Condition conjunction_from(Condition first, int depth) {
    if (!cursor_.peek().is("AND")) return first;
    Condition all = above(ConditionKind::all, std::move(first));
    while (cursor_.accept("AND")) all.parts.push_back(operand(depth));
    return all;
  }

  /// The tools agree until an AND follows an OR.
  Condition condition(int depth) {
    Condition left = conjunction_from(operand(depth), depth);
    for (int turns = 1; cursor_.peek().is("OR"); ++turns) {
      limit(depth + turns);
      left = above(ConditionKind::any, std::move(left));
      while (cursor_.accept("OR")) left.parts.push_back(alternative(depth));
      if (!cursor_.peek().is("AND")) break;
      draft_.source.warning(cursor_.peek().text,
                            "as in jFuzzyLogic, this AND applies to all that is left of it",
                            "in the standard, AND binds tighter than OR; add brackets");
      left = conjunction_from(std::move(left), depth);
    }
    return left;
  }

  Condition alternative(int depth) {
    if (draft_.dialect == Dialect::jfuzzylogic) return operand(depth);
    Condition first = operand(depth);
    if (!cursor_.peek().is("AND")) return first;
    if (draft_.dialect == Dialect::standard) {
      draft_.source.warning(cursor_.peek().text,
                            "as in the standard, this AND binds tighter than OR",
                            "jFuzzyLogic reads them from left to right; add brackets");
    }
    return conjunction_from(std::move(first), depth);
  }

  Condition operand(int depth) {
    limit(depth);
    if (cursor_.accept("NOT"))
      return above(ConditionKind::hedged, operand(depth + 1), Hedge::negation);
    if (cursor_.accept("(")) {
      Condition inner = condition(depth + 1);
      if (!cursor_.accept(")")) cursor_.fail_expecting("AND, OR or ')'");
      return inner;
    }
    Declared& subject = draft_.read_variable(cursor_);
    require_testable(subject);
    if (subject.role == Role::input && !subject.has_section && !cursor_.peek().is("IS")) {
      return truth_of(subject);
    }
    cursor_.expect("IS");
    const std::vector<Hedge> written = hedges();
    Condition test{subject.role == Role::input ? ConditionKind::is : ConditionKind::output_is,
                   subject.index,
                   0,
                   Hedge::very,
                   {}};
    if (!subject.terms.find("any") && cursor_.accept("any")) {
      test.kind = subject.role == Role::input ? ConditionKind::anything : ConditionKind::all;
    } else {
      test.term = term(subject);
    }
    for (std::size_t i = written.size(); i-- > 0;)
      test = above(ConditionKind::hedged, std::move(test), written[i]);
    return test;
  }

  void require_testable(const Declared& subject) const {
    if (subject.role == Role::input) return;
    if (subject.role == Role::output && draft_.dialect == Dialect::fuzzylite) return;
    cursor_.fail(
        cursor_.last(), fmt::format("expected an input, found {}", in_quotes(subject.name)),
        subject.role == Role::local
            ? "declare it in VAR_INPUT"
            : fmt::format("only fuzzylite chains rules; for its meaning, begin the file with '{}'",
                          fuzzylite_banner));
  }

  /// The standard takes an input without terms for a degree of truth.
  Condition truth_of(Declared& input) {
    std::vector<fuzzy::Term>& terms = draft_.variable(input).terms;
    if (terms.empty()) {
      terms.push_back(
          {"true", fuzzy::Shape::points, {0, 0, 1, 1}, 1, draft_.source.span(input.name)});
      input.extent = {0, 1};
    }
    return {ConditionKind::is, input.index, 0, Hedge::very, {}};
  }

  /// The last word is the term, even if it is called "very".
  std::vector<Hedge> hedges() {
    std::vector<Hedge> found;
    while (cursor_.peek(1).word && !cursor_.peek(1).is_any({"AND", "OR", "THEN", "WITH"})) {
      const std::optional<Hedge> hedge = from_fuzzylite<Hedge>(cursor_.peek().text);
      if (!hedge) break;
      cursor_.word("a hedge");
      found.push_back(*hedge);
      limit(std::ssize(found));
    }
    return found;
  }

  std::uint32_t term(const Declared& owner) {
    const std::string_view name = cursor_.word("a term");
    const std::optional<std::uint32_t> index = owner.terms.find(name);
    if (!index) {
      cursor_.fail(name, fmt::format("{} has no term {}", in_quotes(owner.name), in_quotes(name)),
                   owner.terms.hint(name));
    }
    return *index;
  }

  fuzzy::Conclusion conclusion() {
    const bool bracketed = cursor_.accept("(");
    const Declared& subject = draft_.read_variable(cursor_);
    if (subject.role != Role::output) {
      cursor_.fail(cursor_.last(),
                   fmt::format("expected an output, found {}", in_quotes(subject.name)));
    }
    cursor_.expect("IS");
    std::vector<Hedge> written = hedges();
    const std::uint32_t index = term(subject);
    if (bracketed) cursor_.expect(")");
    return {subject.index, index, std::move(written)};
  }

  double weight() {
    if (cursor_.at_number() || !cursor_.peek().word) return cursor_.number();
    const Declared& entry = draft_.read_variable(cursor_);
    if (entry.role != Role::local) {
      cursor_.fail(cursor_.last(), "a rule's weight cannot change from row to row",
                   "give a number, or a variable of a VAR section with its initial value");
    }
    return entry.initial.value_or(0);
  }

  /// In the standard a weight belongs to one conclusion, and in both tools to the whole rule.
  std::vector<Weighted> conclusions() {
    std::vector<Weighted> all;
    do {
      all.push_back({conclusion(), std::nullopt});
      if (cursor_.accept("WITH")) all.back().weight = weight();
    } while (cursor_.accept(",") || cursor_.accept("AND"));
    if (!cursor_.done()) cursor_.fail_expecting("',', WITH or ';'");

    const auto first_weighted =
        std::ranges::find_if(all, [](const Weighted& each) { return each.weight.has_value(); });
    if (all.size() == 1 || first_weighted != all.end() - 1) return all;
    if (draft_.dialect == Dialect::standard) {
      draft_.source.warning(cursor_.last(),
                            "as in the standard, this weighs the last conclusion only",
                            "jFuzzyLogic weighs them all; write a rule for each");
    } else {
      for (Weighted& each : all) each.weight = all.back().weight;
    }
    return all;
  }

  Cursor& cursor_;
  Draft& draft_;
};

}  // namespace

std::vector<fuzzy::Rule> read_rule(Cursor& cursor, Draft& draft) {
  return SentenceReader(cursor, draft).read();
}

}  // namespace fuzzysim::formats::fcl
