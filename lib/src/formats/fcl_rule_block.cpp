// A rule block and its operators.
#include <fmt/format.h>

#include "formats/fcl_draft.hpp"

namespace fuzzysim::formats::fcl {
namespace {

using fuzzy::Conjunction;
using fuzzy::Disjunction;

class BlockReader {
 public:
  BlockReader(const Section& section, Draft& draft) : section_(section), draft_(draft) {}

  fuzzy::RuleBlock read() {
    block_.name = section_.name;
    block_.site = draft_.source.span(section_.keyword);
    if (draft_.dialect == Dialect::fuzzylite) block_.habits = fuzzy::Habits::fuzzylite;
    read_each(draft_.source, section_.statements, [&](Cursor& cursor) { statement(cursor); });
    pair_operators();
    for (const fuzzy::Rule& rule : block_.rules) {
      for (const fuzzy::Conclusion& conclusion : rule.conclusions) {
        accumulate(draft_.declared[draft_.outputs[conclusion.output]]);
      }
    }
    return std::move(block_);
  }

 private:
  void statement(Cursor& cursor) {
    if (cursor.accept("RULE")) {
      add_rules(cursor);
    } else if (settings_.accept(cursor, "AND")) {
      conjunction_ = read_choice<Conjunction>(cursor);
      last_operator_ = cursor.whole();
      or_is_last_ = false;
    } else if (settings_.accept(cursor, "OR")) {
      disjunction_ = read_choice<Disjunction>(cursor);
      last_operator_ = cursor.whole();
      or_is_last_ = true;
    } else if (settings_.accept(cursor, "ACT")) {
      block_.implication = read_choice<Conjunction>(cursor).value_or(Conjunction::min);
    } else if (settings_.accept(cursor, "ACCU")) {
      accumulation_ = read_choice<Disjunction>(cursor);
      accumulation_text_ = cursor.whole();
    } else if (settings_.accept(cursor, "ENABLED")) {
      block_.enabled = read_switch(cursor);
    } else {
      cursor.fail_expecting("RULE, AND, OR, ACT, ACCU or END_RULEBLOCK");
    }
  }

  void add_rules(Cursor& cursor) {
    for (fuzzy::Rule& rule : read_rule(cursor, draft_)) {
      if (++draft_.rule_count == fuzzy::max_rules + 1) {
        cursor.fail(cursor.whole(),
                    fmt::format("a system may have {} rules at most", fuzzy::max_rules));
      }
      block_.rules.push_back(std::move(rule));
    }
  }

  /// jFuzzyLogic pairs Hamacher's product with Einstein's sum.
  Disjunction partner(Conjunction given) const {
    const bool odd = draft_.dialect == Dialect::jfuzzylogic && given == Conjunction::hamacher;
    return odd ? Disjunction::einstein : dual_of(given);
  }
  Conjunction partner(Disjunction given) const {
    const bool odd = draft_.dialect == Dialect::jfuzzylogic && given == Disjunction::einstein;
    return odd ? Conjunction::hamacher : dual_of(given);
  }

  void pair_operators() {
    if (draft_.dialect == Dialect::jfuzzylogic && conjunction_ && disjunction_ &&
        partner(*conjunction_) != *disjunction_) {
      draft_.source.warning(last_operator_, "as in jFuzzyLogic, this sets both AND and OR",
                            "the pairs are MIN and MAX, PROD and ASUM, BDIF and BSUM");
      if (or_is_last_) {
        conjunction_.reset();
      } else {
        disjunction_.reset();
      }
    }
    block_.conjunction = conjunction_.value_or(partner(disjunction_.value_or(Disjunction::max)));
    block_.disjunction = disjunction_.value_or(partner(block_.conjunction));
  }

  void accumulate(Declared& output) {
    output.concluded = true;
    if (!accumulation_) {
      if (output.block_without_accumulation.empty())
        output.block_without_accumulation = section_.keyword;
      return;
    }
    if (output.accumulation && output.accumulation != accumulation_) {
      draft_.source.error(accumulation_text_,
                          fmt::format("{} is already accumulated by {}", in_quotes(output.name),
                                      abbreviation(*output.accumulation)),
                          "an output has one ACCU, whichever blocks conclude it");
    }
    output.accumulation = accumulation_;
    output.accumulated_by_block = true;
  }

  const Section& section_;
  Draft& draft_;
  fuzzy::RuleBlock block_;
  Settings settings_;
  std::optional<Conjunction> conjunction_;
  std::optional<Disjunction> disjunction_;
  std::optional<Disjunction> accumulation_;
  std::string_view last_operator_;
  std::string_view accumulation_text_;
  bool or_is_last_ = false;
};

}  // namespace

void read_rule_block(const Section& section, Draft& draft) {
  draft.system.blocks.push_back(BlockReader(section, draft).read());
}

}  // namespace fuzzysim::formats::fcl
