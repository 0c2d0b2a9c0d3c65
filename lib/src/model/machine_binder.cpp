#include "model/machine_binder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "machine/fuzzy.hpp"
#include "model/behaviour_binder.hpp"
#include "model/possibility.hpp"
#include "model/script_binder.hpp"

namespace fuzzysim::model {
namespace {

template <class Test>
bool mentions(const Syntax& syntax, Test is_wanted) {
  return (syntax.form == Syntax::Form::name && is_wanted(syntax.text)) ||
         std::any_of(syntax.parts.begin(), syntax.parts.end(),
                     [&](const Syntax& part) { return mentions(part, is_wanted); });
}

const Node& condition_of(const MachineBinder::Use& use, std::size_t transition) {
  return (*use.node)["transitions"].children[transition]["when"];
}

std::vector<machine::Edge> edges_of(const MachineShape& shape) {
  std::vector<machine::Edge> edges;
  for (std::size_t i = 0; i < shape.transitions.size(); ++i) {
    for (const std::size_t from : shape.transitions[i].from)
      edges.push_back({from, shape.transitions[i].to, shape.two_way[i]});
  }
  return edges;
}

/// By state, a column of the ticks that it has been active, if a transition out of it asks.
std::vector<std::optional<FieldId>> declare_ages(Binding& binding, KindId kind,
                                                 const MachineBinder::Use& use) {
  std::vector<std::optional<FieldId>> ages(use.shape.initial.size());
  for (std::size_t i = 0; i < use.shape.transitions.size(); ++i) {
    const Node& when = condition_of(use, i);
    const auto is_age = [](const std::string& name) { return name == "state_time"; };
    if (!when.syntax || !mentions(*when.syntax, is_age)) continue;
    for (const std::size_t from : use.shape.transitions[i].from) {
      if (!ages[from]) ages[from] = binding.hidden_field(kind, when.span);
    }
  }
  return ages;
}

}  // namespace

std::optional<std::uint32_t> MachineBinder::add(const Node& name, const std::string& owner) {
  if (!binding_.place_of(binding_.root["machines"], name, "machine")) return std::nullopt;
  const Node& machine = binding_.root["machines"][name.text];
  if (machine["states"].children.empty()) return std::nullopt;
  Kind& kind = binding_.kind(id_);
  const Use use{&machine, MachineShape(binding_, machine), owner, kind.states.size()};
  require_inputs(machine, name);
  add_states(use);
  if (is_fuzzy(machine)) {
    Compiler compiler(binding_, id_);
    Update update = fuzzy_step(compiler, use);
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
  binding_.kind(id_).transitions = compiler.finish({crisp_step(compiler, crisp_).leader});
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

void MachineBinder::add_states(const Use& use) {
  Kind& kind = binding_.kind(id_);
  for (const Node& node : (*use.node)["states"]) {
    const std::string owner = fmt::format("{}.{}", use.owner, node.key);
    const auto number = static_cast<std::uint32_t>(kind.states.size());
    ScriptBinder script(binding_, id_, owner, true);
    script.add_steps(node["do"]);
    const StateScope& scope = binding_.scope(id_).states[number];
    kind.states.push_back({{}, {}, script.start(), scope.fuzzy, scope.has_work});
    bind_behaviours(binding_, id_, number, owner, script);
    script.end(binding_.flag(node["final"]) ? step::End::Of::action : step::End::Of::state);
    MachineState& state = kind.states.back();
    state.machine = binding_.label(use.node->key);
    state.name = binding_.label(node.key);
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
    const Id result = condition(compiler, *origins[transition].first, origins[transition].second);
    for (const std::size_t from : transitions[transition].from) {
      update.strengths.push_back(
          code.both(code.equals(state, static_cast<double>(from)), code.both(asked, result)));
    }
    return result;
  };
  update.leader = machine::next_state(code, state, transitions, holds);
  for (const Use& use : uses) find_dead_transitions(use);
  return update;
}

// The edges of one transition share a guard, so that what they have in common is worked out once.
std::vector<Id> MachineBinder::strengths(Compiler& compiler, const Use& use,
                                         std::span<const Id> needed,
                                         std::span<const std::optional<FieldId>> ages) {
  expr::Builder& code = compiler.code();
  const KindScope& scope = binding_.scope(id_);
  std::vector<Id> result;
  for (std::size_t i = 0; i < use.shape.transitions.size(); ++i) {
    const std::vector<std::size_t>& sources = use.shape.transitions[i].from;
    Id asked = code.constant(0);
    for (const Id edge : needed.subspan(result.size(), sources.size()))
      asked = code.either(asked, edge);
    const Compiler::Guard guard(compiler, asked);
    for (const std::size_t from : sources) {
      if (!scope.members.contains("done") && !binding_.params.contains("done"))
        compiler.define("done", truth_value(compiler.is_done(use.first_state + from)));
      if (ages[from] && !scope.members.contains("state_time")) {
        const Id ticks = code.op(Op::add, compiler.own(*ages[from]), code.constant(1));
        compiler.define("state_time", number_value(compiler.seconds(ticks)));
      }
      result.push_back(code.select(asked, condition(compiler, use, i), code.constant(0)));
    }
  }
  return result;
}

MachineBinder::Update MachineBinder::fuzzy_step(Compiler& compiler, const Use& use) {
  expr::Builder& code = compiler.code();
  const Id zero = code.constant(0);
  const auto states =
      std::span(binding_.scope(id_).states).subspan(use.first_state, use.shape.initial.size());
  const std::vector<machine::Edge> edges = edges_of(use.shape);
  const std::vector<std::optional<FieldId>> ages = declare_ages(binding_, id_, use);

  Update update;
  machine::Levels before;
  std::vector<Id> needed;
  for (const StateScope& state : states)
    before.activities.push_back(compiler.own(update.stores.emplace_back(state.fuzzy->activity)));
  for (const machine::Edge& edge : edges) {
    if (edge.two_way) update.stores.push_back(binding_.hidden_field(id_, use.node->key_span));
    before.ledgers.push_back(edge.two_way ? compiler.own(update.stores.back()) : zero);
    needed.push_back(code.either(code.is_positive(before.activities[edge.from]),
                                 code.is_positive(before.ledgers.back())));
  }
  const auto inflow =
      (*use.node)["inflow"].text == "sum" ? machine::Inflow::sum : machine::Inflow::max;
  update.strengths = strengths(compiler, use, needed, ages);
  const machine::Levels after = machine::flow(code, edges, inflow, before, update.strengths);

  update.values = after.activities;
  for (std::size_t e = 0; e < edges.size(); ++e) {
    if (edges[e].two_way) update.values.push_back(after.ledgers[e]);
  }
  for (std::size_t s = 0; s < states.size(); ++s) {
    const auto keep_while_active = [&](FieldId field, Id value) {
      update.stores.push_back(field);
      update.values.push_back(code.select(code.is_positive(after.activities[s]), value, zero));
    };
    if (states[s].has_work)
      keep_while_active(states[s].fuzzy->done, compiler.own(states[s].fuzzy->done));
    if (ages[s]) {
      keep_while_active(*ages[s], code.op(Op::add, compiler.own(*ages[s]),
                                          code.is_positive(before.activities[s])));
    }
  }
  update.leader = machine::leading_state(code, after.activities,
                                         compiler.own(FieldId::state_number), use.first_state);
  find_dead_transitions(use);
  return update;
}

void MachineBinder::find_dead_transitions(const Use& use) {
  constexpr std::size_t most_compared = 16;
  if (binding_.diagnostics.has_errors()) return;
  const std::vector<machine::Transition>& transitions = use.shape.transitions;
  const auto is_switch = [&](const std::string& name) {
    const auto param = binding_.params.find(name);
    return param != binding_.params.end() && param->second.constant.type == Type::truth;
  };
  const auto why_dead = [&](std::size_t i) -> std::string_view {
    Compiler compiler(binding_, id_);
    expr::Builder& code = compiler.code();
    const auto can_hold = [&](Id truth) {
      return can_be_positive(binding_.model, id_, compiler.finish({truth}));
    };
    const Id own = condition(compiler, use, i);
    if (mentions(*condition_of(use, i).syntax, is_switch)) return {};
    if (!can_hold(own)) return "its condition never holds";
    if (is_fuzzy(*use.node) || transitions[i].from.empty()) return {};
    for (const std::size_t from : transitions[i].from) {
      Id first = own;
      for (std::size_t j = i - std::min(i, most_compared); j < i; ++j) {
        const std::vector<std::size_t>& sources = transitions[j].from;
        if (std::count(sources.begin(), sources.end(), from) > 0 &&
            !mentions(*condition_of(use, j).syntax, is_switch))
          first = code.both(first, code.negation(condition(compiler, use, j)));
      }
      if (first == own || can_hold(first)) return {};
    }
    return "whenever it holds, so does one above it";
  };
  const std::size_t work_before = binding_.work_done;
  for (std::size_t i = 0; i < transitions.size(); ++i) {
    if (!condition_of(use, i).syntax) continue;
    const std::string_view why = why_dead(i);
    binding_.work_done = work_before;
    const auto entry =
        binding_.dead_transitions.emplace(&(*use.node)["transitions"].children[i], why);
    if (why.empty()) entry.first->second = {};
  }
}

}  // namespace fuzzysim::model
