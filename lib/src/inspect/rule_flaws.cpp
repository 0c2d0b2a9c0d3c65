#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "fuzzy/words.hpp"
#include "inspect/flaws.hpp"

namespace fuzzysim::inspect {
namespace {

using fuzzy::Conclusion;
using fuzzy::Condition;
using Kind = Condition::Kind;

constexpr std::size_t dead_rule_work = 50'000'000;

/// Gives equal numbers to conditions that differ only in the order and grouping of their parts.
class Numbering {
 public:
  std::uint32_t number(const Condition& condition, const fuzzy::RuleBlock& block) {
    std::vector<std::uint32_t> key;
    const auto add = [&](auto value) { key.push_back(static_cast<std::uint32_t>(value)); };
    switch (condition.kind) {
      case Kind::anything: return number({Kind::all}, block);
      case Kind::all:
      case Kind::any:
        gather(condition, condition.kind, block, key);
        if (key.size() == 1) return key.front();
        std::sort(key.begin(), key.end());
        if (key.empty()) break;
        if (condition.kind == Kind::all) add(block.conjunction);
        if (condition.kind == Kind::any) add(block.disjunction);
        break;
      case Kind::hedged:
        add(number(condition.parts.front(), block));
        add(condition.hedge);
        break;
      default: key = {condition.variable, condition.term};
    }
    add(condition.kind);
    const auto next = static_cast<std::uint32_t>(numbers_.size());
    return numbers_.try_emplace(std::move(key), next).first->second;
  }

 private:
  void gather(const Condition& condition, Kind kind, const fuzzy::RuleBlock& block,
              std::vector<std::uint32_t>& parts) {
    if (condition.kind == kind) {
      for (const Condition& part : condition.parts) gather(part, kind, block, parts);
    } else if (kind != Kind::all || condition.kind != Kind::anything) {
      parts.push_back(number(condition, block));
    }
  }

  std::map<std::vector<std::uint32_t>, std::uint32_t> numbers_;
};

bool reads_output(const Condition& condition) {
  return condition.kind == Kind::output_is ||
         std::any_of(condition.parts.begin(), condition.parts.end(), reads_output);
}

bool negated(const Conclusion& conclusion) {
  return std::count(conclusion.hedges.begin(), conclusion.hedges.end(), fuzzy::Hedge::negation) %
             2 ==
         1;
}

/// Finds rules that say again, or gainsay, what an earlier one with the same condition says.
class Repeats {
 public:
  Repeats(const fuzzy::System& system, Findings& findings) : system_(system), findings_(findings) {}

  void check(std::size_t b, std::size_t r) {
    const fuzzy::RuleBlock& block = system_.blocks[b];
    const fuzzy::Rule& rule = block.rules[r];
    // What has been concluded changes from rule to rule, and so does a condition that reads it.
    if (reads_output(rule.condition)) return;
    const std::uint32_t condition = numbering_.number(rule.condition, block);
    // A block that picks among its rules can only be compared with itself.
    const std::size_t group =
        block.activation.method == fuzzy::Activation::Method::general ? 0 : b + 1;

    std::optional<Said> repeated;
    std::size_t repeats = 0;
    for (const Conclusion& conclusion : rule.conclusions) {
      const Said now{b, r, &conclusion};
      const auto [same, is_new] = said_.try_emplace(
          {group, condition, conclusion.output, conclusion.term, conclusion.hedges}, now);
      if (!is_new && &rule_of(same->second) != &rule) {
        repeated = same->second;
        ++repeats;
        continue;
      }
      const Said first =
          first_.try_emplace({group, condition, conclusion.output}, now).first->second;
      if (!contradict(first, now)) continue;
      findings_.add(
          rule.site,
          fmt::format("this rule contradicts {}, which has the same condition but concludes '{}'",
                      name_of(first), text_of(*first.conclusion)),
          "both fire, so the result lies between the two");
    }
    if (repeated && repeats == rule.conclusions.size()) {
      findings_.add(rule.site, fmt::format("this rule duplicates {}", name_of(*repeated)));
    }
  }

 private:
  struct Said {
    std::size_t block;
    std::size_t rule;
    const Conclusion* conclusion;
  };

  const fuzzy::Rule& rule_of(const Said& said) const {
    return system_.blocks[said.block].rules[said.rule];
  }

  bool contradict(const Said& a, const Said& b) const {
    // One rule with two terms, or two rules that share out a weight of 1, are a blend by design.
    if (&rule_of(a) == &rule_of(b) || rule_of(a).weight + rule_of(b).weight <= 1 + 1e-9)
      return false;
    const auto& terms = system_.outputs[a.conclusion->output].variable.terms;
    const fuzzy::Term& one = terms[a.conclusion->term];
    const fuzzy::Term& other = terms[b.conclusion->term];
    if (&one == &other || (one.shape == other.shape && one.parameters == other.parameters)) {
      return negated(*a.conclusion) != negated(*b.conclusion);
    }
    return !negated(*a.conclusion) && !negated(*b.conclusion);
  }

  std::string name_of(const Said& said) const {
    std::string name = fmt::format("rule {}", said.rule + 1);
    if (system_.blocks.size() == 1) return name;
    const std::string& block = system_.blocks[said.block].name;
    return block.empty() ? fmt::format("{} of block {}", name, said.block + 1)
                         : fmt::format("{} of '{}'", name, block);
  }

  std::string text_of(const Conclusion& conclusion) const {
    const fuzzy::Variable& output = system_.outputs[conclusion.output].variable;
    std::string text = output.name + " is ";
    for (const fuzzy::Hedge hedge : conclusion.hedges) text += fmt::format("{} ", word_for(hedge));
    return text + output.terms[conclusion.term].name;
  }

  const fuzzy::System& system_;
  Findings& findings_;
  Numbering numbering_;
  /// Both start with the group of blocks, the condition and the output.
  std::map<std::tuple<std::size_t, std::uint32_t, std::uint32_t>, Said> first_;
  std::map<std::tuple<std::size_t, std::uint32_t, std::uint32_t, std::uint32_t,
                      std::vector<fuzzy::Hedge>>,
           Said>
      said_;
};

class Deadness {
 public:
  explicit Deadness(Logic& logic) : logic_(logic), limit_(logic.work() + dead_rule_work) {}

  /// An input that is to blame, if the condition is proved never to hold.
  std::optional<std::uint32_t> culprit(const Condition& condition) {
    if (logic_.work() > limit_) return std::nullopt;
    std::optional<std::uint32_t> found;
    if (condition.kind == Kind::any) {
      for (const Condition& part : condition.parts) {
        found = culprit(part);
        if (!found) break;
      }
      return found;
    }
    std::vector<std::uint32_t> inputs;
    list_inputs(condition, inputs);
    if (inputs.size() == 1 && logic_.bounds(condition).most == Level::none) return inputs.front();
    if (condition.kind == Kind::all) {
      for (const Condition& part : condition.parts) {
        found = culprit(part);
        if (found) return found;
      }
    }
    // An input that is named once cannot be at odds with itself.
    std::sort(inputs.begin(), inputs.end());
    for (auto twice = std::adjacent_find(inputs.begin(), inputs.end()); twice != inputs.end();
         twice = std::adjacent_find(std::upper_bound(twice, inputs.end(), *twice), inputs.end())) {
      if (fails_in_every_case(condition, *twice)) return *twice;
    }
    return std::nullopt;
  }

 private:
  bool fails_in_every_case(const Condition& condition, std::uint32_t input) {
    bool fails = logic_.complete(input);
    for (std::size_t c = 0; fails && c < logic_.cases(input).size(); ++c) {
      logic_.supposed(input) = c;
      fails = logic_.work() <= limit_ && logic_.bounds(condition).most == Level::none;
    }
    logic_.supposed(input) = Logic::open;
    return fails;
  }

  Logic& logic_;
  std::size_t limit_;
};

}  // namespace

void find_rule_flaws(const fuzzy::System& system, Logic& logic, Findings& findings) {
  Repeats repeats(system, findings);
  Deadness deadness(logic);
  for (std::size_t b = 0; b < system.blocks.size(); ++b) {
    const fuzzy::RuleBlock& block = system.blocks[b];
    for (std::size_t r = 0; block.enabled && r < block.rules.size(); ++r) {
      const fuzzy::Rule& rule = block.rules[r];
      if (rule.weight == 0) {
        findings.add(rule.site, "this rule can never fire: its weight is 0");
      } else if (const auto input = deadness.culprit(rule.condition)) {
        findings.add(
            rule.site,
            fmt::format(
                "this rule can never fire: no value of '{}' within its range meets the condition",
                system.inputs[*input].name));
      } else {
        repeats.check(b, r);
      }
    }
  }
}

}  // namespace fuzzysim::inspect
