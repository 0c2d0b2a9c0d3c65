#include <fmt/format.h>

#include <algorithm>

#include "model/machine_binder.hpp"
#include "model/script_binder.hpp"
#include "model/stages.hpp"
#include "plan/choice.hpp"

namespace fuzzysim::model {
namespace {

class MindBinder {
 public:
  MindBinder(Binding& binding, KindId id)
      : binding_(binding),
        id_(id),
        kind_(binding.kind(id)),
        node_(*binding.scope(id).node),
        chooser_(binding, id),
        machines_(binding, id) {}

  void bind() {
    Compiler pace(binding_, id_);
    kind_.pace = {pace.finish({pace.own_speed()}), {FieldId::speed}};
    if (node_["machine"].present()) {
      bind_brain();
    } else {
      for (const Node& action : node_["actions"]) bind_action(action);
      bind_choice();
    }
    machines_.finish();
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
    action.initial_state = machines_.add(node_["machine"], kind_.name);
    kind_.actions.push_back(action);
  }

  void bind_action(const Node& node) {
    const std::string owner = fmt::format("{}.actions.{}", kind_.name, node.key);
    Action action{binding_.label(node.key), add_countdown(node.key_span)};
    if (node["machine"].present()) {
      if (node["do"].present())
        binding_.diagnostics.error(node["do"].key_span, "an action has either 'do' or a 'machine'");
      action.initial_state = machines_.add(node["machine"], owner);
    } else {
      ScriptBinder script(binding_, id_, owner, true);
      script.add_steps(node["do"]);
      script.end(step::End::Of::action);
      action.start = script.start();
    }
    kind_.actions.push_back(action);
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
        const auto goal = binding_.place_of(node_["goals"], name, "goal");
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

  MachineBinder machines_;
};

}  // namespace

void bind_mind(Binding& binding, KindId kind) { MindBinder(binding, kind).bind(); }

}  // namespace fuzzysim::model
