#pragma once

#include <optional>
#include <string>

#include "model/compiler.hpp"

namespace fuzzysim::model {

/// Appends one list of steps to a kind's.
class ScriptBinder {
 public:
  /// `owner` keys the random draws. Only the steps of an action may take time.
  ScriptBinder(Binding& binding, KindId kind, std::string owner, bool in_action,
               const PowerScope* power = nullptr);

  Pc start() const { return start_; }
  Pc next_pc() const { return static_cast<Pc>(kind_.steps.size()); }
  void add_steps(const Node& list);
  void add_step(const Node& node);
  void add_spawn(const Node& node);
  void end(step::End::Of of) { append({step::End{of}}); }

  Pc append(Step step);
  /// Reports a place that is known to be outside the world.
  void require_on_map(const Node& node, Compiler& compiler, const Value& place);

 private:
  std::string name_for(const Node& node, std::string_view verb);

  void add_die(const Node& reason);
  void add_set(const Node& node, Compiler& compiler);
  void add_wait_until(const Node& node, Compiler& compiler);
  void add_transfer(const Node& node, Compiler& compiler);
  void add_burn(const Node& node, Compiler& compiler);
  void add_if(const Node& node, Compiler& compiler);
  void add_timer_step(const Node& name, Compiler& compiler);
  // script_commands.cpp
  void add_each(const Node& node, Compiler& compiler);
  void add_cast(const Node& node, Compiler& compiler);
  void add_carrying(const Node& node, Compiler& compiler);

  Binding& binding_;
  KindId kind_id_;
  Kind& kind_;
  std::string owner_;
  bool in_action_;
  const PowerScope* power_;
  Pc start_;
  std::map<std::string, int> repeats_;
};

/// Gives a compiler the names of a power's target and inputs, if there is a power.
void define_arguments(Compiler& compiler, const PowerScope* power);

/// The variable or stock that an entry's key names. Throws a Mistake if there is none.
const Member& variable_named(Binding& binding, KindId kind, const Node& entry);

}  // namespace fuzzysim::model
