// A lone machine is compiled for a kind of its own, whose variables are its inputs. That kind is
// gone again before the model is complete.
#include <fmt/format.h>

#include <algorithm>

#include "model/machine_binder.hpp"
#include "model/stages.hpp"

namespace fuzzysim::model {
namespace {

class LoneBinder {
 public:
  LoneBinder(Binding& binding, const Node& machine)
      : binding_(binding),
        id_(static_cast<KindId>(binding.model.kinds.size())),
        use_{&machine, MachineShape(binding, machine), machine.key, 0},
        lone_{machine.key} {
    Kind& kind = binding.model.kinds.emplace_back();
    kind.role = Kind::Role::agent;
    kind.fields = {FieldId::state, FieldId::state_number, FieldId::state_ticks,
                   FieldId::state_done};
    KindScope& scope = binding.scopes.emplace_back(
        KindScope{&machine, fmt::format("the inputs of machine '{}'", machine.key)});
    scope.members["state"] = {
        Member::Origin::built_in,
        {Type::label, &binding.kept_labels.emplace_back(machine["states"].keys())},
        FieldId::state};
    scope.incomplete = machine["inputs"].form == Node::Form::broken;
    for (const Node& input : machine["inputs"]) declare_input(input);
    declare_states(binding, id_, machine);
    for (StateScope& state : scope.states) state.has_work = state.is_endless;
  }
  LoneBinder(const LoneBinder&) = delete;
  LoneBinder& operator=(const LoneBinder&) = delete;
  ~LoneBinder() {
    binding_.model.kinds.pop_back();
    binding_.scopes.pop_back();
  }

  LoneMachine bind() {
    bind_step();
    bind_report();
    return std::move(lone_);
  }

 private:
  void declare_input(const Node& input) {
    KindScope& scope = binding_.scope(id_);
    scope.incomplete |= !input.usable();
    if (!input.usable()) return;
    const std::string& name = input_name(input);
    const FieldId field = binding_.hidden_field(id_, input.site());
    if (!scope.members.try_emplace(name, Member{Member::Origin::variable, {}, field}).second) {
      binding_.diagnostics.error(input.site(), fmt::format("the machine already has '{}'", name));
    }
    lone_.inputs.emplace_back(name, field);
  }

  float label_of(std::size_t state) {
    return encode(binding_.label((*use_.node)["states"].children[state].key));
  }

  void bind_step() {
    Compiler compiler(binding_, id_);
    expr::Builder& code = compiler.code();
    MachineBinder binder(binding_, id_);
    const Id leader = compiler.own(FieldId::state_number);
    MachineBinder::Update update;
    Id stays{};
    if (is_fuzzy(*use_.node)) {
      update = binder.fuzzy_step(compiler, use_);
      stays = code.op(Op::equal, update.leader, leader);
      for (std::size_t s = 0; s < use_.shape.initial.size(); ++s)
        lone_.initial.emplace_back(update.stores[s], use_.shape.initial[s]);
    } else {
      update = binder.crisp_step(compiler, {&use_, 1});
      stays = code.equals(update.leader, machine::stay);
      update.leader = code.select(stays, leader, update.leader);
    }
    Id label = code.constant(label_of(0));
    for (std::size_t s = 1; s < use_.shape.initial.size(); ++s) {
      label = code.select(code.equals(update.leader, static_cast<double>(s)),
                          code.constant(label_of(s)), label);
    }
    Id done = code.constant(0);
    for (std::size_t s = 0; s < use_.shape.initial.size(); ++s) {
      if (!binding_.scope(id_).states[s].is_endless)
        done = code.either(done, code.equals(update.leader, static_cast<double>(s)));
    }
    const Id ticks = code.op(Op::multiply, compiler.own(FieldId::state_ticks), stays);
    update.stores.insert(update.stores.end(), {FieldId::state_number, FieldId::state,
                                               FieldId::state_done, FieldId::state_ticks});
    update.values.insert(update.values.end(),
                         {update.leader, label, done, code.op(Op::add, ticks, code.constant(1))});
    update.values.insert(update.values.end(), update.strengths.begin(), update.strengths.end());
    lone_.step = {compiler.finish(update.values), update.stores};
    lone_.initial.insert(
        lone_.initial.end(),
        {{FieldId::state_number, static_cast<float>(use_.shape.leader())},
         {FieldId::state, label_of(use_.shape.leader())},
         {FieldId::state_ticks, 1},
         {FieldId::state_done,
          binding_.scope(id_).states[use_.shape.leader()].is_endless ? 0.0F : 1.0F}});
    if (needs_run(lone_.step.program)) find_obstacle();
  }

  void bind_report() {
    Compiler compiler(binding_, id_);
    const std::vector<Node>& states = (*use_.node)["states"].children;
    std::vector<Id> outputs;
    for (std::size_t s = 0; s < states.size(); ++s) {
      lone_.output_names.push_back(states[s].key);
      outputs.push_back(compiler.activity_of(s));
    }
    for (std::size_t s = 0; s < states.size(); ++s) {
      for (const Node& factor : states[s]["factors"]) {
        lone_.output_names.push_back(fmt::format("{}.{}", states[s].key, factor.key));
        outputs.push_back(compiler.factor_of(s, factor));
      }
    }
    lone_.state_count = states.size();
    for (std::size_t i = 0; i < use_.shape.transitions.size(); ++i) {
      const auto& [sources, to] = use_.shape.transitions[i];
      const std::string& when = (*use_.node)["transitions"].children[i]["when"].text;
      for (const std::size_t from : sources)
        lone_.transitions.push_back({from, to, use_.shape.two_way[i], when});
    }
    lone_.report = compiler.finish(outputs);
  }

  bool needs_run(const expr::Program& program) const {
    const std::vector<FieldId>& fields = binding_.kind(id_).fields;
    return std::any_of(program.calls.begin(), program.calls.end(), [&](const expr::HostCall& call) {
      const Request& request = binding_.model.requests[call.request];
      if (request.ask == Ask::own)
        return std::count(fields.begin(), fields.end(), static_cast<FieldId>(request.index)) == 0;
      if (request.ask == Ask::clock) return request.index >= index(Reading::cells_burning);
      return request.ask != Ask::uniform && request.ask != Ask::chance &&
             request.ask != Ask::normal && request.ask != Ask::exponential &&
             request.ask != Ask::membership && request.ask != Ask::inference &&
             request.ask != Ask::flow;
    });
  }

  void find_obstacle() {
    Span site = use_.node->key_span;
    for (const Node& transition : (*use_.node)["transitions"]) {
      Compiler compiler(binding_, id_);
      compiler.use_terms_of((*use_.node)["inputs"]);
      if (!needs_run(compiler.finish({compiler.truth(transition["when"], 0)}))) continue;
      site = transition["when"].span;
      break;
    }
    lone_.obstacle = locate(Severity::error, binding_.model.files, site,
                            "this needs a run, so the machine cannot be stepped alone",
                            "make it one of the machine's 'inputs'");
  }

  Binding& binding_;
  KindId id_;
  MachineBinder::Use use_;
  LoneMachine lone_;
};

}  // namespace

void bind_lone_machines(Binding& binding) {
  for (const Node& machine : binding.root["machines"]) {
    if (!machine["inputs"].present() || machine["states"].children.empty()) continue;
    if (binding.model.kinds.size() == max_kinds) {
      binding.diagnostics.error(
          machine["inputs"].key_span,
          fmt::format("with inputs, a machine counts towards the limit of {} kinds",
                      max_kinds - 1));
      return;
    }
    binding.model.lone_machines.push_back(LoneBinder(binding, machine).bind());
  }
}

}  // namespace fuzzysim::model
