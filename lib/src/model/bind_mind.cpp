#include <fmt/format.h>

#include <algorithm>

#include "machine/crisp.hpp"
#include "model/script_binder.hpp"
#include "model/stages.hpp"
#include "plan/choice.hpp"

namespace fuzzysim::model {
namespace {

/// The place among `entries` of the one that `name` names; an error if there is none.
std::optional<std::size_t> place_of(Binding& binding, const Node& entries, const Node& name,
                                    std::string_view what) {
  if (!name.usable() || entries.form == Node::Form::broken) return std::nullopt;
  const Node& found = entries[name.text];
  if (found.present()) return static_cast<std::size_t>(&found - entries.children.data());
  binding.diagnostics.error(name.span, fmt::format("no {} '{}'", what, name.text),
                            binding.suggest(name.text, entries.keys()));
  return std::nullopt;
}

std::size_t initial_state(Binding& binding, const Node& machine) {
  return place_of(binding, machine["states"], machine["initial"], "state").value_or(0);
}

/// With the machine's states numbered from `first`.
machine::Transition transition_of(Binding& binding, const Node& states, const Node& node,
                                  std::size_t first) {
  const std::size_t to = place_of(binding, states, node["to"], "state").value_or(0);
  machine::Transition result{{}, first + to};
  for (const Node& name : node["from"]) {
    if (const auto from = place_of(binding, states, name, "state"))
      result.from.push_back(first + *from);
  }
  for (std::size_t from = 0; !node["from"].present() && from < states.children.size(); ++from) {
    if (from != to) result.from.push_back(first + from);
  }
  return result;
}

class MindBinder {
 public:
  MindBinder(Binding& binding, KindId id)
      : binding_(binding),
        id_(id),
        kind_(binding.kind(id)),
        node_(*binding.scope(id).node),
        chooser_(binding, id) {}

  void bind() {
    Compiler pace(binding_, id_, kind_.name + ".speed");
    kind_.pace = {pace.finish({pace.number(node_["speed"], 1.4, Bounds::from(0))}),
                  {FieldId::speed}};
    if (node_["machine"].present()) {
      bind_brain();
    } else {
      for (const Node& action : node_["actions"]) bind_action(action);
      bind_choice();
    }
    if (!kind_.states.empty()) bind_transitions();
    bind_timers();
  }

 private:
  FieldId add_countdown(Span site) {
    return kind_.timers.stores.emplace_back(binding_.hidden_field(id_, site));
  }

  void bind_timers() {
    Compiler compiler(binding_, id_);
    expr::Builder& code = compiler.code();
    std::vector<Id> outputs;
    for (const FieldId field : kind_.timers.stores) {
      const Id less = code.op(Op::subtract, compiler.own(field), code.constant(1));
      outputs.push_back(code.op(Op::max, less, code.constant(0)));
    }
    if (!kind_.states.empty()) {
      kind_.timers.stores.push_back(FieldId::state_ticks);
      outputs.push_back(code.op(Op::add, compiler.own(FieldId::state_ticks), code.constant(1)));
    }
    kind_.timers.program = compiler.finish(outputs);
  }

  void bind_brain() {
    if (!node_["goals"].children.empty() || !node_["actions"].children.empty()) {
      binding_.diagnostics.error(node_["machine"].key_span,
                                 "an agent has either a 'machine' or goals and actions",
                                 "an action can have a 'machine' in place of 'do'");
    }
    kind_.has_brain = true;
    Action action;
    bind_machine(node_["machine"], kind_.name, action);
    kind_.actions.push_back(action);
  }

  void bind_action(const Node& node) {
    const std::string owner = fmt::format("{}.actions.{}", kind_.name, node.key);
    Action action{binding_.label(node.key), add_countdown(node.key_span)};
    if (node["machine"].present()) {
      if (node["do"].present())
        binding_.diagnostics.error(node["do"].key_span, "an action has either 'do' or a 'machine'");
      bind_machine(node["machine"], owner, action);
    } else {
      ScriptBinder script(binding_, id_, owner, true);
      script.add_steps(node["do"]);
      script.end(step::End::Of::action);
      action.start = script.start();
    }
    kind_.actions.push_back(action);
  }

  void bind_machine(const Node& name, const std::string& owner, Action& action) {
    if (!place_of(binding_, binding_.root["machines"], name, "machine")) return;
    const Node& machine = binding_.root["machines"][name.text];
    const std::size_t first = kind_.states.size();
    action.initial_state = static_cast<std::uint32_t>(first + initial_state(binding_, machine));
    for (const Node& state : machine["states"]) {
      ScriptBinder script(binding_, id_, fmt::format("{}.{}", owner, state.key), true);
      script.add_steps(state["do"]);
      script.end(binding_.flag(state["final"]) ? step::End::Of::action : step::End::Of::state);
      kind_.states.push_back(
          {binding_.label(machine.key), binding_.label(state.key), script.start()});
    }
    for (const Node& node : machine["transitions"]) {
      transitions_.push_back(transition_of(binding_, machine["states"], node, first));
      conditions_.emplace_back(
          &node["when"],
          fmt::format("{}.{}.{}", owner, spec::hash_of(node["from"]), node["to"].text));
    }
  }

  void bind_transitions() {
    Compiler compiler(binding_, id_);
    const auto condition = [&](std::size_t transition, Id asked) {
      const auto& [when, owner] = conditions_[transition];
      const Compiler::Guard guard(compiler, asked);
      compiler.set_owner(owner);
      return compiler.holds(*when, 0);
    };
    const Id state = compiler.own(FieldId::state_number);
    kind_.transitions =
        compiler.finish({machine::next_state(compiler.code(), state, transitions_, condition)});
  }

  plan::Option bind_goal(const Node& node) {
    expr::Builder& code = chooser_.code();
    Goal& goal = kind_.goals.emplace_back(Goal{binding_.label(node.key)});
    goal.cooldown_ticks =
        static_cast<float>(binding_.ticks(node["cooldown"], 0, static_cast<Tick>(max_whole) - 1));
    Id ready = code.constant(1);
    if (goal.cooldown_ticks > 0) {
      goal.cooling = add_countdown(node.key_span);
      ready = code.equals(chooser_.own(*goal.cooling), 0);
    }
    chooser_.set_owner(fmt::format("{}.goals.{}", kind_.name, node.key));
    const Compiler::Guard when_ready(chooser_, ready);
    const Id available = code.both(ready, chooser_.holds(node["when"], 1));
    const Compiler::Guard when_available(chooser_, available);
    Id priority = chooser_.number(node["priority"], 50);
    if (node["commitment"].present()) {
      const Id active = code.equals(chooser_.own(FieldId::goal), encode(goal.name));
      priority = code.op(Op::add, priority,
                         code.op(Op::multiply, active, chooser_.number(node["commitment"], 0)));
    }
    return {encode(goal.name), available, priority};
  }

  void bind_choice() {
    expr::Builder& code = chooser_.code();
    std::vector<plan::GoalOption> goals;
    for (const Node& goal : node_["goals"]) goals.push_back({bind_goal(goal)});
    std::vector<plan::Option> options;
    for (const Node& node : node_["actions"]) {
      const Action& action = kind_.actions[options.size()];
      Id wanted = code.constant(0);
      for (const Node& name : node["satisfies"]) {
        const auto goal = place_of(binding_, node_["goals"], name, "goal");
        if (!goal) continue;
        goals[*goal].actions.push_back(options.size());
        wanted = code.either(wanted, goals[*goal].option.available);
      }
      chooser_.set_owner(fmt::format("{}.actions.{}", kind_.name, node.key));
      const Id ready = code.both(wanted, code.equals(chooser_.own(action.resting), 0));
      const Compiler::Guard when_ready(chooser_, ready);
      const Id available = code.both(ready, chooser_.holds(node["when"], 1));
      const Compiler::Guard when_available(chooser_, available);
      options.push_back({encode(action.name), available, chooser_.number(node["cost"], 1)});
    }
    for (std::size_t i = 0; i < goals.size(); ++i) {
      const Node& goal = node_["goals"].children[i];
      if (!goals[i].actions.empty()) continue;
      binding_.diagnostics.warning(goal.key_span,
                                   fmt::format("no action satisfies the goal '{}'", goal.key));
    }
    if (options.empty()) return;
    const plan::Choice choice = plan::choose(
        code, goals, options, {chooser_.own(FieldId::goal), chooser_.own(FieldId::action)});
    kind_.choice = chooser_.finish({choice.goal, choice.action});
  }

  Binding& binding_;
  KindId id_;
  Kind& kind_;
  const Node& node_;
  Compiler chooser_;

  std::vector<machine::Transition> transitions_;
  std::vector<std::pair<const Node*, std::string>> conditions_;  ///< With the owner of their draws.
};

}  // namespace

void bind_mind(Binding& binding, KindId kind) { MindBinder(binding, kind).bind(); }

void check_machines(Binding& binding) {
  for (const Node& machine : binding.root["machines"]) {
    const Node& states = machine["states"];
    if (states.children.empty()) {
      if (states.usable())
        binding.diagnostics.error(states.key_span, "a machine needs at least one state");
      continue;
    }
    std::vector<machine::Transition> transitions;
    for (const Node& node : machine["transitions"])
      transitions.push_back(transition_of(binding, states, node, 0));
    const std::vector<bool> reached = machine::reachable_states(
        states.children.size(), initial_state(binding, machine), transitions);
    for (std::size_t i = 0; i < reached.size(); ++i) {
      const Node& state = states.children[i];
      if (reached[i]) continue;
      binding.diagnostics.warning(state.key_span,
                                  fmt::format("the state '{}' can never be reached", state.key));
    }
  }
}

}  // namespace fuzzysim::model
