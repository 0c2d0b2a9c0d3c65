#include "model/machine_binder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "machine/fuzzy.hpp"
#include "model/behaviour_binder.hpp"
#include "model/possibility.hpp"
#include "model/script_binder.hpp"

namespace fuzzysim::model {
namespace {

const Node& condition_of(const MachineBinder::Use& use, std::size_t transition) {
  return (*use.node)["transitions"].children[transition]["when"];
}

std::vector<machine::Edge> edges_of(const MachineShape& shape) {
  std::vector<machine::Edge> edges;
  for (std::size_t i = 0; i < shape.transitions.size(); ++i) {
    for (const std::size_t from : shape.transitions[i].from)
      edges.push_back({static_cast<std::uint32_t>(from),
                       static_cast<std::uint32_t>(shape.transitions[i].to), shape.two_way[i]});
  }
  return edges;
}

/// By state, a column of the ticks that it has been active, if a transition out of it asks.
std::vector<std::optional<FieldId>> declare_ages(Binding& binding, KindId kind,
                                                 const MachineBinder::Use& use) {
  std::vector<std::optional<FieldId>> ages(use.shape.initial.size());
  for (std::size_t i = 0; i < use.shape.transitions.size(); ++i) {
    const Node& when = condition_of(use, i);
    if (!when.syntax || !when.syntax->mentions("state_time")) continue;
    for (const std::size_t from : use.shape.transitions[i].from) {
      if (!ages[from]) ages[from] = binding.hidden_field(kind, when.span);
    }
  }
  return ages;
}

void warn_of_ending(Binding& binding, const Node& machine, const StateScope& state,
                    bool ends_action) {
  const Node& node = *state.node;
  if (ends_action && state.is_endless) {
    binding.diagnostics.warning(node["final"].key_span,
                                fmt::format("the movement of '{}' has no end", node.key),
                                "so the action never finishes; give the state a 'wait' step");
  }
  if (state.has_work || !node["shoot"].present()) return;
  const auto leaves_when_done = [&](const Node& transition) {
    const Node& from = transition["from"];
    return transition["when"].syntax && transition["when"].syntax->is_name("done") &&
           std::any_of(from.begin(), from.end(),
                       [&](const Node& name) { return name.text == node.key; });
  };
  const Node& transitions = machine["transitions"];
  if (ends_action || std::any_of(transitions.begin(), transitions.end(), leaves_when_done)) {
    binding.diagnostics.warning(node.key_span,
                                fmt::format("'{}' is done as soon as it begins", node.key),
                                "to give it time to shoot, add a 'wait' step");
  }
}

}  // namespace

std::optional<std::uint32_t> MachineBinder::add(const Node& name, const std::string& owner,
                                                Ending before_end) {
  if (!binding_.place_of(binding_.root["machines"], name, "machine")) return std::nullopt;
  const Node& machine = binding_.root["machines"][name.text];
  if (machine["states"].children.empty()) return std::nullopt;
  Kind& kind = binding_.kind(id_);
  const Use use{&machine, MachineShape(binding_, machine), owner, kind.states.size()};
  require_inputs(machine, name);
  add_states(use, before_end);
  if (is_fuzzy(machine)) {
    Compiler compiler(binding_, id_);
    compiler.start_probing();
    Update update = fuzzy_step(compiler, use);
    keep_insight(compiler, std::move(update.insight));
    update.values.push_back(update.leader);
    kind.fuzzy_machines.push_back({static_cast<std::uint32_t>(use.first_state),
                                   use.shape.initial,
                                   {compiler.finish(update.values), update.stores}});
  } else {
    crisp_.push_back(use);
  }
  return static_cast<std::uint32_t>(use.first_state + use.shape.leader());
}

void MachineBinder::finish() {
  if (crisp_.empty()) return;
  Compiler compiler(binding_, id_);
  compiler.start_probing();
  Update update = crisp_step(compiler, crisp_);
  binding_.kind(id_).transitions = compiler.finish({update.leader});
  keep_insight(compiler, std::move(update.insight));
}

void MachineBinder::keep_insight(const Compiler& compiler, MachineInsight insight) {
  if (!binding_.wants_insight) return;
  insight.program = compiler.finish_probed();
  binding_.kind(id_).insight.machines.push_back(std::move(insight));
}

void MachineBinder::require_inputs(const Node& machine, const Node& name) {
  const Compiler compiler(binding_, id_);
  const KindScope& scope = binding_.scope(id_);
  for (const Node& input : machine["inputs"]) {
    const std::string& wanted = input_name(input);
    if (!input.usable() || scope.incomplete || compiler.knows(wanted)) continue;
    binding_.diagnostics.error(
        name.span,
        fmt::format("{} has no '{}', which this machine takes as an input", scope.noun, wanted),
        "give it a variable or a 'let' of that name");
  }
}

void MachineBinder::add_states(const Use& use, Ending before_end) {
  Kind& kind = binding_.kind(id_);
  for (const Node& node : (*use.node)["states"]) {
    const std::string owner = fmt::format("{}.{}", use.owner, node.key);
    const auto number = static_cast<std::uint32_t>(kind.states.size());
    ScriptBinder script(binding_, id_, owner, true);
    script.add_steps(node["do"]);
    const StateScope& scope = binding_.scope(id_).states[number];
    kind.states.push_back({{}, {}, script.start(), scope.fuzzy, scope.has_work});
    bind_behaviours(binding_, id_, number, owner, script);
    const auto end = binding_.flag(node["final"]) ? step::End::Of::action : step::End::Of::state;
    warn_of_ending(binding_, *use.node, scope, end == step::End::Of::action && !kind.has_brain);
    if (end == step::End::Of::action && !scope.is_endless) before_end(script);
    script.end(scope.is_endless ? step::End::Of::reaction : end);
    MachineState& state = kind.states.back();
    state.machine = binding_.label(use.node->key);
    state.name = binding_.label(node.key);
    if (binding_.wants_insight) kind.insight.state_sites.push_back(node.key_span);
    if (state.fuzzy) state.fuzzy->machine = static_cast<std::uint32_t>(kind.fuzzy_machines.size());
  }
}

Id MachineBinder::condition(Compiler& compiler, const Use& use, std::size_t transition) {
  const Node& node = (*use.node)["transitions"].children[transition];
  compiler.set_owner(
      fmt::format("{}.{}.{}", use.owner, spec::hash_of(node["from"]), node["to"].text));
  compiler.use_terms_of((*use.node)["inputs"]);
  return is_fuzzy(*use.node) ? compiler.truth(node["when"], 0) : compiler.holds(node["when"], 0);
}

MachineBinder::Update MachineBinder::crisp_step(Compiler& compiler, std::span<const Use> uses) {
  std::vector<machine::Transition> transitions;
  std::vector<std::pair<const Use*, std::size_t>> origins;
  for (const Use& use : uses) {
    for (std::size_t i = 0; i < use.shape.transitions.size(); ++i) {
      machine::Transition& transition = transitions.emplace_back(use.shape.transitions[i]);
      for (std::size_t& from : transition.from) from += use.first_state;
      transition.to += use.first_state;
      origins.emplace_back(&use, i);
    }
  }
  expr::Builder& code = compiler.code();
  const Id state = compiler.own(FieldId::state_number);
  Update update;
  const auto holds = [&](std::size_t transition, Id asked) {
    const Compiler::Guard guard(compiler, asked);
    const std::vector<std::size_t>& sources = transitions[transition].from;
    const auto [use, written] = origins[transition];
    const Id result = condition(compiler, *use, written);
    const std::vector<Probe> probes = compiler.take_probes();
    for (const std::size_t from : sources) {
      update.strengths.push_back(
          code.both(code.equals(state, static_cast<double>(from)), code.both(asked, result)));
      update.insight.transitions.push_back({condition_of(*use, written).key_span,
                                            static_cast<std::uint32_t>(from),
                                            static_cast<std::uint32_t>(transitions[transition].to),
                                            probes, compiler.keep(update.strengths.back())});
    }
    return result;
  };
  update.leader = machine::next_state(code, state, transitions, holds);
  for (const Use& use : uses) find_dead_transitions(use);
  return update;
}

// The edges of one transition share a guard, so that what they have in common is worked out once.
void MachineBinder::add_strengths(Compiler& compiler, const Use& use, std::span<const Id> needed,
                                  std::span<const std::optional<FieldId>> ages, Update& update) {
  expr::Builder& code = compiler.code();
  std::vector<Id>& result = update.strengths;
  for (std::size_t i = 0; i < use.shape.transitions.size(); ++i) {
    const std::vector<std::size_t>& sources = use.shape.transitions[i].from;
    Id asked = code.constant(0);
    for (const Id edge : needed.subspan(result.size(), sources.size()))
      asked = code.either(asked, edge);
    const Compiler::Guard guard(compiler, asked);
    for (const std::size_t from : sources) {
      compiler.leaving(use.first_state + from, ages[from]);
      // Where nothing can flow any strength will do, so long as it is a number.
      const Id strength = condition(compiler, use, i);
      result.push_back(
          code.traits(strength).finite ? strength : code.select(asked, strength, code.constant(0)));
      update.insight.transitions.push_back(
          {condition_of(use, i).key_span, static_cast<std::uint32_t>(use.first_state + from),
           static_cast<std::uint32_t>(use.first_state + use.shape.transitions[i].to),
           compiler.take_probes(), compiler.keep(result.back())});
    }
  }
}

MachineBinder::Update MachineBinder::fuzzy_step(Compiler& compiler, const Use& use) {
  expr::Builder& code = compiler.code();
  const Id zero = code.constant(0);
  const auto states =
      std::span(binding_.scope(id_).states).subspan(use.first_state, use.shape.initial.size());
  const std::vector<machine::Edge> edges = edges_of(use.shape);
  const std::vector<std::optional<FieldId>> ages = declare_ages(binding_, id_, use);

  Update update;
  std::vector<Id> before;
  std::vector<Id> needed;
  for (const StateScope& state : states)
    before.push_back(compiler.own(update.stores.emplace_back(state.fuzzy->activity)));
  for (const machine::Edge& edge : edges) {
    needed.push_back(code.is_positive(before[edge.from]));
    if (!edge.two_way) continue;
    update.stores.push_back(binding_.hidden_field(id_, use.node->key_span));
    before.push_back(compiler.own(update.stores.back()));
    needed.back() = code.either(needed.back(), code.is_positive(before.back()));
  }
  const Id first = code.constant(static_cast<double>(use.first_state));
  before.push_back(code.op(Op::subtract, compiler.own(FieldId::state_number), first));
  add_strengths(compiler, use, needed, ages, update);
  before.insert(before.end(), update.strengths.begin(), update.strengths.end());

  std::vector<machine::Flow>& flows = binding_.model.flows;
  update.insight.flow = static_cast<std::uint32_t>(flows.size());
  update.insight.first_state = static_cast<std::uint32_t>(use.first_state);
  for (const Id column : before) update.insight.before.push_back(compiler.keep(column));
  const bool sums = (*use.node)["inflow"].text == "sum";
  flows.emplace_back(states.size(), edges, sums ? machine::Inflow::sum : machine::Inflow::max);
  const std::vector<Id> after = compiler.ask(
      {Ask::flow, static_cast<std::uint32_t>(flows.size() - 1)}, before, update.stores.size() + 1);
  update.values.assign(after.begin(), after.end() - 1);
  update.leader = code.op(Op::add, after.back(), first);
  for (std::size_t s = 0; s < states.size(); ++s) {
    const auto keep_while_active = [&](FieldId field, Id value) {
      update.stores.push_back(field);
      update.values.push_back(code.select(code.is_positive(after[s]), value, zero));
    };
    if (states[s].has_work)
      keep_while_active(states[s].fuzzy->done, compiler.own(states[s].fuzzy->done));
    if (ages[s]) {
      keep_while_active(*ages[s],
                        code.op(Op::add, compiler.own(*ages[s]), code.is_positive(before[s])));
    }
  }
  find_dead_transitions(use);
  return update;
}

std::string_view MachineBinder::why_dead(const Use& use, std::size_t transition) {
  constexpr std::size_t most_compared = 16;
  const std::vector<machine::Transition>& all = use.shape.transitions;
  Compiler compiler(binding_, id_);
  expr::Builder& code = compiler.code();
  const auto can_hold = [&](Id truth) {
    return can_be_positive(binding_.model, id_, compiler.finish({truth}), binding_.proof_budget);
  };
  // What a parameter switches is as it was meant to be.
  const auto unswitched = [&](std::size_t i) -> std::optional<Id> {
    const std::size_t switches = binding_.switches_read;
    const Id truth = condition(compiler, use, i);
    return switches == binding_.switches_read ? std::optional(truth) : std::nullopt;
  };
  if (all[transition].from.size() == 1)
    compiler.leaving(use.first_state + all[transition].from[0], {});
  const std::optional<Id> own = unswitched(transition);
  if (!own) return {};
  if (!can_hold(*own)) return "its condition never holds";
  if (is_fuzzy(*use.node) || all[transition].from.empty()) return {};
  std::map<std::size_t, std::optional<Id>> earlier;
  std::set<Id> proved;
  for (const std::size_t from : all[transition].from) {
    Id first = *own;
    for (std::size_t i = transition - std::min(transition, most_compared); i < transition; ++i) {
      if (std::count(all[i].from.begin(), all[i].from.end(), from) == 0) continue;
      if (!earlier.contains(i)) earlier[i] = unswitched(i);
      if (earlier[i]) first = code.both(first, code.negation(*earlier[i]));
    }
    if (first == *own || (proved.insert(first).second && can_hold(first))) return {};
  }
  return "whenever it holds, so does one above it";
}

void MachineBinder::find_dead_transitions(const Use& use) {
  // Compiling a piece of syntax takes about as long as this many steps of a proof.
  constexpr std::size_t price_of_syntax = 20;
  if (binding_.diagnostics.has_errors()) return;
  const std::size_t work_before = binding_.work_done;
  for (std::size_t i = 0; i < use.shape.transitions.size(); ++i) {
    binding_.work_done = 0;
    const std::string_view why = binding_.proof_budget > 0 ? why_dead(use, i) : "";
    binding_.proof_budget -= std::min(binding_.proof_budget, price_of_syntax * binding_.work_done);
    const auto entry =
        binding_.dead_transitions.emplace(&(*use.node)["transitions"].children[i], why);
    if (why.empty()) entry.first->second = {};
  }
  binding_.work_done = work_before;
}

}  // namespace fuzzysim::model
