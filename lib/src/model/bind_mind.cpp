#include <fmt/format.h>

#include <algorithm>

#include "model/facts.hpp"
#include "model/machine_binder.hpp"
#include "model/script_binder.hpp"
#include "model/stages.hpp"

namespace fuzzysim::model {
namespace {

class MindBinder {
 public:
  MindBinder(Binding& binding, KindId id)
      : binding_(binding),
        id_(id),
        kind_(binding.kind(id)),
        node_(*binding.scope(id).node),

        machines_(binding, id) {}

  void bind() {
    Compiler pace(binding_, id_);
    Id speed = pace.own_speed();
    if (kind_.carriage)
      speed = pace.code().select(pace.own(kind_.carriage->held), pace.code().constant(0), speed);
    kind_.pace = {pace.finish({speed}), {FieldId::speed}};
    if (node_["machine"].present()) {
      bind_brain();
    } else {
      for (const Node& action : node_["actions"]) bind_action(action);
      bind_choice(binding_, id_);
    }
    machines_.finish();
    bind_timers();
  }

 private:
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
    action.initial_state = machines_.add(node_["machine"], kind_.name, [](ScriptBinder&) {});
    kind_.actions.push_back(action);
  }

  void bind_action(const Node& node) {
    const std::string owner = fmt::format("{}.actions.{}", kind_.name, node.key);
    Action action{binding_.label(node.key), binding_.countdown(id_, node.key_span)};
    if (node["machine"].present()) {
      if (node["do"].present())
        binding_.diagnostics.error(node["do"].key_span, "an action has either 'do' or a 'machine'");
      if (node["on_fail"].present())
        binding_.diagnostics.error(node["on_fail"].key_span,
                                   "with a 'machine', put 'on_fail' on its steps");
      action.initial_state = machines_.add(node["machine"], owner, [&](ScriptBinder& script) {
        Facts(binding_, id_).add_effects(node, script);
      });
    } else {
      ScriptBinder script(binding_, id_, owner, true);
      const auto add_body = [&] {
        script.add_steps(node["do"]);
        Facts(binding_, id_).add_effects(node, script);
      };
      node["on_fail"].present() ? script.add_guarded(add_body, node["on_fail"], true) : add_body();
      script.end(step::End::Of::action);
      action.start = script.start();
    }
    kind_.actions.push_back(action);
  }

  Binding& binding_;
  KindId id_;
  Kind& kind_;
  const Node& node_;

  MachineBinder machines_;
};

}  // namespace

void bind_mind(Binding& binding, KindId kind) { MindBinder(binding, kind).bind(); }

}  // namespace fuzzysim::model
