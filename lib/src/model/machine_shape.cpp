#include "model/machine_shape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/stages.hpp"

namespace fuzzysim::model {
namespace {

void refuse_if_crisp(Binding& binding, const Node& machine, const Node& part,
                     std::string_view what) {
  if (is_fuzzy(machine) || machine["kind"].form == Node::Form::broken) return;
  binding.diagnostics.error(part.key_span, fmt::format("a crisp machine has no {}", what),
                            "give it 'kind: fuzzy'");
}

std::vector<float> initial_shares(Binding& binding, const Node& machine) {
  const Node& states = machine["states"];
  const Node& initial = machine["initial"];
  std::vector<float> shares(std::max<std::size_t>(states.children.size(), 1));
  if (initial.form != Node::Form::map) {
    shares[binding.place_of(states, initial, "state").value_or(0)] = 1;
    return shares;
  }
  refuse_if_crisp(binding, machine, initial, "shares to start with");
  const std::size_t errors_before = binding.diagnostics.error_count();
  double total = 0;
  for (const Node& entry : initial) {
    const auto state =
        binding.place_of(states, {Node::Form::scalar, entry.key_span, entry.key}, "state");
    total += shares[state.value_or(0)] = binding.single(entry, 0, Bounds::from(0, 1));
  }
  if (std::fabs(total - 1) <= 1e-3) {
    for (float& share : shares) share = static_cast<float>(share / total);
  } else if (binding.diagnostics.error_count() == errors_before) {
    binding.diagnostics.error(initial.key_span,
                              fmt::format("these shares add up to {:g}, not 1", total));
  }
  return shares;
}

machine::Transition transition_of(Binding& binding, const Node& machine, const Node& node) {
  const Node& states = machine["states"];
  const auto to = binding.place_of(states, node["to"], "state");
  machine::Transition result{{}, to.value_or(0)};
  for (const Node& name : node["from"]) {
    if ((name.text == "any" || name.text == "all") && !states[name.text].present()) {
      binding.diagnostics.error(name.span, fmt::format("no state '{}'", name.text),
                                "for every other state, leave 'from' out");
    }
    const auto from = binding.place_of(states, name, "state");
    if (!from || !to || std::count(result.from.begin(), result.from.end(), *from) > 0) continue;
    if (from == to && is_fuzzy(machine)) {
      binding.diagnostics.error(name.span, "activity cannot flow from a state to itself");
    } else {
      result.from.push_back(*from);
    }
  }
  for (std::size_t from = 0; !node["from"].present() && from < states.children.size(); ++from) {
    if (from != result.to) result.from.push_back(from);
  }
  return result;
}

/// The transitions that can fire. It warns of the others.
std::vector<machine::Transition> live_transitions(Binding& binding, const Node& machine,
                                                  const MachineShape& shape) {
  std::vector<machine::Transition> live;
  for (std::size_t i = 0; i < shape.transitions.size(); ++i) {
    const Node& node = machine["transitions"].children[i];
    const machine::Transition& transition = shape.transitions[i];
    if (const std::string_view why = binding.dead_transitions[&node]; !why.empty()) {
      binding.diagnostics.warning(
          node["when"].span, fmt::format("the transition to '{}' can never fire", node["to"].text),
          std::string(why));
      continue;
    }
    const expr::Syntax& when = *node["when"].syntax;
    if (shape.two_way[i] && (when.mentions("done") || when.mentions("state_time"))) {
      binding.diagnostics.warning(node["two_way"].key_span, "this transition can undo itself",
                                  "once its source is empty, 'done' and 'state_time' start anew");
    }
    live.push_back(transition);
  }
  return live;
}

void warn_of_flaws(Binding& binding, const Node& machine, const MachineShape& shape) {
  const std::vector<Node>& states = machine["states"].children;
  const std::vector<machine::Transition> live = live_transitions(binding, machine, shape);
  std::vector<std::size_t> starts;
  for (std::size_t s = 0; s < states.size(); ++s) {
    if (shape.initial[s] > 0) starts.push_back(s);
  }
  const std::vector<bool> reached = machine::reachable_states(states.size(), starts, live);
  std::vector<bool> has_way_out(states.size(), states.size() == 1);
  for (std::size_t i = 0; i < shape.transitions.size(); ++i) {
    const auto& [sources, to] = shape.transitions[i];
    for (const std::size_t from : sources) has_way_out[from] = has_way_out[from] || from != to;
    if (shape.two_way[i]) has_way_out[to] = true;
  }
  for (std::size_t s = 0; s < states.size(); ++s) {
    const Node& state = states[s];
    if (!reached[s]) {
      binding.diagnostics.warning(state.key_span,
                                  fmt::format("the state '{}' can never be reached", state.key));
    } else if (!has_way_out[s] && !live.empty() && !state["final"].present()) {
      binding.diagnostics.warning(
          state.key_span, fmt::format("the state '{}' is a dead end", state.key),
          "no transition leaves it; if that is meant, say whether it is 'final'");
    }
  }
}

}  // namespace

MachineShape::MachineShape(Binding& binding, const Node& machine)
    : initial(initial_shares(binding, machine)) {
  if (machine["inflow"].present()) refuse_if_crisp(binding, machine, machine["inflow"], "'inflow'");
  for (const Node& node : machine["transitions"]) {
    transitions.push_back(transition_of(binding, machine, node));
    two_way.push_back(binding.flag(node["two_way"]));
    if (two_way.back()) refuse_if_crisp(binding, machine, node["two_way"], "two-way transitions");
  }
}

std::size_t MachineShape::leader() const {
  return std::max_element(initial.begin(), initial.end()) - initial.begin();
}

bool can_end(Binding& binding, const Node& action) {
  const Node& states = binding.root["machines"][action["machine"].text]["states"];
  return states.children.empty() ||
         std::any_of(states.begin(), states.end(),
                     [&](const Node& state) { return binding.flag(state["final"]); });
}

void declare_states(Binding& binding, KindId kind, const Node& machine) {
  KindScope& scope = binding.scope(kind);
  for (const Node& node : machine["states"]) {
    StateScope& state = scope.states.emplace_back(StateScope{&node});
    const bool has_steps = !node["do"].children.empty();
    const bool ends = node["move_to"].present() || node["chase"].present() ||
                      node["patrol"]["order"].text == "once";
    const bool moves = node["move"].present() || node["flee"].present() ||
                       node["wander"].present() || node["patrol"].present();
    state.has_work = has_steps || ends || moves;
    state.is_endless = moves && !has_steps && !ends;
    if (!is_fuzzy(machine)) continue;
    const FieldId activity = binding.hidden_field(kind, node.key_span);
    state.fuzzy = {0, activity, binding.hidden_field(kind, node.key_span)};
    scope.written.insert(scope.written.end(), {activity, state.fuzzy->done});
  }
}

void check_machines(Binding& binding) {
  for (const Node& machine : binding.root["machines"]) {
    const Node& states = machine["states"];
    if (states.children.empty()) {
      if (states.usable())
        binding.diagnostics.error(states.key_span, "a machine needs at least one state");
      continue;
    }
    for (const Node& state : states) {
      for (const Node& factor : state["factors"]) {
        binding.pair(factor["range"]);
        binding.number(factor["inactive"], 0);
      }
    }
    const MachineShape shape(binding, machine);
    if (!binding.diagnostics.has_errors()) warn_of_flaws(binding, machine, shape);
  }
}

}  // namespace fuzzysim::model
