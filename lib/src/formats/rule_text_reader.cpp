#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/fuzzylite_names.hpp"
#include "formats/reversed.hpp"
#include "formats/rule_text.hpp"

namespace fuzzysim::formats {

using fuzzy::Condition;

/// Stops at its first error, after which it accepts no word.
class RuleReader::Sentence {
 public:
  Sentence(const RuleReader& reader, std::string_view piece)
      : reader_(reader), source_(reader.source_), rest_(piece) {
    take();
  }

  std::optional<fuzzy::Rule> rule() {
    fuzzy::Rule result;
    if (!accept("if")) fail("'if'");
    result.condition = chain(Condition::Kind::any, 1);
    if (!accept("then")) fail("'and', 'or' or 'then'");
    do {
      result.conclusions.push_back(conclusion());
    } while (accept("and"));
    if (accept("with")) {
      const auto weight = source_.number(take());
      failed_ = !weight;
      result.weight = weight.value_or(1);
      if (!word_.empty()) fail("the end of the rule");
    }
    if (!word_.empty()) fail("'and', 'with' or the end of the rule");
    if (failed_) return std::nullopt;
    return result;
  }

 private:
  struct Clause {
    std::uint32_t variable = 0;
    std::vector<fuzzy::Hedge> hedges;
    std::optional<std::uint32_t> term;  ///< None for `any`.
  };

  std::string_view take() {
    rest_ = stripped(rest_);
    const std::size_t size = std::max<std::size_t>(rest_.find_first_of(" \t()"), 1);
    const std::string_view next = rest_.substr(0, size);
    rest_.remove_prefix(next.size());
    return std::exchange(word_, next);
  }
  bool accept(std::string_view keyword) {
    if (failed_ || !same_but_for_case(word_, keyword)) return false;
    take();
    return true;
  }
  void fail(std::string_view what, const NameIndex* names = nullptr) {
    if (std::exchange(failed_, true)) return;
    source_.expected(what, word_,
                     names != nullptr && !source_.diagnostics.full() ? names->hint(word_) : "");
  }

  Condition chain(Condition::Kind kind, int depth) {
    Condition whole;
    whole.kind = kind;
    do {
      whole.parts.push_back(kind == Condition::Kind::any ? chain(Condition::Kind::all, depth)
                                                         : operand(depth));
    } while (accept(kind == Condition::Kind::any ? "or" : "and"));
    if (whole.parts.size() == 1) return std::move(whole.parts[0]);
    return whole;
  }

  Condition operand(int depth) {
    if (depth > max_nesting) fail(fmt::format("at most {} levels of parentheses", max_nesting));
    if (accept("(")) {
      Condition inner = chain(Condition::Kind::any, depth + 1);
      if (!accept(")")) fail("'and', 'or' or ')'");
      return inner;
    }
    const Clause said = clause(false);
    const bool input = said.variable < reader_.input_count_;
    Condition test;
    if (said.term) {
      test.kind = input ? Condition::Kind::is : Condition::Kind::output_is;
      test.variable = input ? said.variable : said.variable - reader_.input_count_;
      test.term = *said.term;
    } else {
      test.kind = input ? Condition::Kind::anything : Condition::Kind::all;
      test.variable = input ? said.variable : 0;
    }
    for (const fuzzy::Hedge hedge : reversed(said.hedges)) {
      test = hedged(hedge, std::move(test));
    }
    return test;
  }

  fuzzy::Conclusion conclusion() {
    Clause said = clause(true);
    return {said.variable - reader_.input_count_, said.term.value_or(0), std::move(said.hedges)};
  }

  Clause clause(bool concludes) {
    const auto variable = reader_.variables_.find(word_);
    if (!variable || (concludes && *variable < reader_.input_count_)) {
      fail(concludes ? "an output" : "a variable", variable ? nullptr : &reader_.variables_);
    }
    if (failed_ || !variable) return {};
    const std::string_view name = take();
    if (!accept("is")) fail("'is'");
    const NameIndex& terms = reader_.terms_[*variable];
    Clause said{*variable, {}, {}};
    while (!failed_ && !is_term(terms)) {
      const auto hedge = from_fuzzylite<fuzzy::Hedge>(word_);
      if (!hedge) break;
      if (std::ssize(said.hedges) == max_nesting) fail("fewer hedges");
      said.hedges.push_back(*hedge);
      take();
    }
    if (!concludes && !terms.exactly(word_) && accept("any")) return said;
    said.term = terms.find(word_);
    if (!said.term) fail("a term of " + in_quotes(name), &terms);
    take();
    return said;
  }

  /// A term may be named like a hedge, and then only the next word tells which is meant.
  bool is_term(const NameIndex& terms) const {
    if (!terms.exactly(word_)) return false;
    Sentence ahead(reader_, rest_);
    return ahead.word_.empty() || ahead.accept(")") || ahead.accept("and") || ahead.accept("or") ||
           ahead.accept("then") || ahead.accept("with");
  }

  const RuleReader& reader_;
  const SourceText& source_;
  std::string_view rest_;
  std::string_view word_;
  bool failed_ = false;
};

Condition hedged(fuzzy::Hedge hedge, Condition part) {
  Condition whole;
  whole.kind = Condition::Kind::hedged;
  whole.hedge = hedge;
  whole.parts.push_back(std::move(part));
  return whole;
}

RuleReader::RuleReader(const SourceText& source, const fuzzy::System& system)
    : source_(source), input_count_(static_cast<std::uint32_t>(system.inputs.size())) {
  const auto add = [&](const fuzzy::Variable& variable) {
    variables_.add(variable.name, static_cast<std::uint32_t>(terms_.size()));
    NameIndex& terms = terms_.emplace_back();
    for (std::uint32_t i = 0; i < variable.terms.size(); ++i) terms.add(variable.terms[i].name, i);
  };
  for (const fuzzy::Variable& input : system.inputs) add(input);
  for (const fuzzy::Output& output : system.outputs) add(output.variable);
}

std::optional<fuzzy::Rule> RuleReader::read(std::string_view piece) const {
  auto rule = Sentence(*this, piece).rule();
  if (rule) rule->site = source_.span(piece);
  return rule;
}

}  // namespace fuzzysim::formats
