// `want`, `needs` and `effects` as the planner sees them.
#pragma once

#include <optional>
#include <vector>

#include "model/script_binder.hpp"

namespace fuzzysim::model {

/// The facts of one kind, numbered as they are met. Whatever reads a node reports its errors.
class Facts {
 public:
  Facts(Binding& binding, KindId kind) : binding_(binding), kind_(kind) {}

  std::vector<plan::Condition> conditions(const Node& entries);
  /// Its needs include room in a stock for what it adds, and enough of one for what it uses.
  plan::Operator operator_of(const Node& action);

  /// Code for a fact's level, and for whether conditions hold.
  Id level(Compiler& compiler, std::uint32_t fact) const;
  Id all_hold(Compiler& compiler, std::span<const plan::Condition> conditions) const;

  /// Whether they name it, or for a `let`, something that it reads.
  bool is_changed_by_steps(const Node& action, std::uint32_t fact) const;
  void warn_of_empty_effects(const Node& action, const plan::Operator& written) const;
  /// Appends steps that bring about those of an action's effects that its own steps do not touch.
  void add_effects(const Node& action, ScriptBinder& script);

  std::vector<plan::Range> ranges() const;
  Fact described(std::uint32_t fact) const;

 private:
  struct Known {
    const Node* entry;  ///< Its key is the name.
    Domain domain;
    const Member* own;  ///< If it is the agent's own variable or stock.
    plan::Range range;
    const Member* reference = nullptr;  ///< In place of `own`, if it holds an entity or a place.
  };

  bool comes_about(const Node& action, const plan::Effect& effect) const;

  /// These throw a Mistake.
  std::uint32_t number_of(const Node& entry);
  plan::Level label_level(const Node& entry, const Labels& labels);
  plan::Condition condition_of(const Node& entry);
  plan::Effect effect_of(const Node& entry);

  Binding& binding_;
  KindId kind_;
  std::vector<Known> known_;
};

}  // namespace fuzzysim::model
