#include "model/graphs.hpp"

#include <fmt/format.h>

#include "model/machine_shape.hpp"
#include "model/stages.hpp"

namespace fuzzysim::model {
namespace {

using inspect::Graph;
using Look = Graph::Box::Look;

std::string written(const Node& node) {
  if (node.form == Node::Form::scalar) return node.text;
  const bool is_map = node.form == Node::Form::map;
  std::vector<std::string> parts;
  for (const Node& part : node) parts.push_back((is_map ? part.key + " " : "") + written(part));
  return fmt::format(fmt::runtime(is_map ? "{}" : "[{}]"), fmt::join(parts, ", "));
}

void add_lines(Graph::Box& box, const Node& node, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (node[key].present()) box.lines.push_back(fmt::format("{}: {}", key, written(node[key])));
  }
}

Graph::Box state_box(Binding& binding, const Node& state) {
  Graph::Box box{binding.flag(state["final"]) ? Look::final : Look::rounded, {state.key}};
  for (const Node& part : state) {
    if (part.key == "do" || part.key == "final" || part.key == "factors") continue;
    std::string line = part.key;
    for (const char* main : {"target", "direction", "radius"}) {
      if (part[main].present()) line.append(" ").append(written(part[main]));
    }
    for (const char* word : {"from", "at", "facing"}) {
      if (part[word].present()) line += fmt::format(" {} {}", word, written(part[word]));
    }
    if (part["points"].present()) line += fmt::format(" {} points", part["points"].children.size());
    box.lines.push_back(line);
  }
  for (const Node& factor : state["factors"])
    box.lines.push_back(fmt::format("{} {}", factor.key, written(factor["range"])));
  return box;
}

Graph machine_graph(Binding& binding, const Node& machine) {
  const MachineShape shape(binding, machine);
  Graph graph{fmt::format("{} machine {}", is_fuzzy(machine) ? "fuzzy" : "crisp", machine.key)};
  for (const Node& state : machine["states"]) graph.boxes.push_back(state_box(binding, state));
  const std::size_t start = graph.boxes.size();
  graph.boxes.push_back({Look::start});
  for (std::size_t s = 0; s < start; ++s) {
    const float share = shape.initial[s];
    if (share > 0) graph.arrows.push_back({start, s, share < 1 ? fmt::format("{:g}", share) : ""});
  }
  constexpr std::size_t most_arrows = 4;
  std::map<std::string, std::size_t> hubs;
  for (std::size_t i = 0; i < shape.transitions.size(); ++i) {
    const Node& node = machine["transitions"].children[i];
    std::vector<std::size_t> sources = shape.transitions[i].from;
    // An arrow from each of many states would bury the rest.
    if (!node["from"].present() || sources.size() > most_arrows) {
      const std::string text =
          node["from"].present() ? "any of " + written(node["from"]) : "any other state";
      sources = {hubs.try_emplace(text, graph.boxes.size()).first->second};
      if (sources[0] == graph.boxes.size()) graph.boxes.push_back({Look::plain, {text}});
    }
    for (const std::size_t from : sources)
      graph.arrows.push_back(
          {from, shape.transitions[i].to, written(node["when"]), shape.two_way[i]});
  }
  return graph;
}

/// Whether an effect moves a fact the way that a condition asks, going by how both are written.
bool serves(const Node& effect, const Node& condition) {
  if (!effect.present()) return false;
  const expr::Syntax& change = *effect.syntax;
  const expr::Syntax& wanted = *condition.syntax;
  if (change.form == Form::name && wanted.form == Form::name) return change.text == wanted.text;
  const auto is_down = [](const expr::Syntax& syntax) {
    return syntax.form == Form::minus || (syntax.form == Form::truth && syntax.value == 0);
  };
  return wanted.form == Form::point || is_down(change) == is_down(wanted);
}

Graph goal_graph(Binding& binding, const Node& agent) {
  Graph graph{"goals of " + agent.key};
  for (const Node& goal : agent["goals"]) {
    add_lines(graph.boxes.emplace_back(Graph::Box{Look::rounded, {goal.key}}), goal,
              {"want", "when", "priority", "commitment", "cooldown"});
  }
  for (const Node& action : agent["actions"]) {
    for (const Node& name : action["satisfies"]) {
      if (const auto goal = binding.place_of(agent["goals"], name, "goal"))
        graph.arrows.push_back({*goal, graph.boxes.size()});
    }
    add_lines(graph.boxes.emplace_back(Graph::Box{Look::plain, {action.key}}), action,
              {"needs", "effects", "when", "cost", "machine"});
  }
  const std::vector<Node>& actions = agent["actions"].children;
  const std::size_t first_action = agent["goals"].children.size();
  for (std::size_t from = 0; from < graph.boxes.size(); ++from) {
    const Node& conditions = from < first_action ? agent["goals"].children[from]["want"]
                                                 : actions[from - first_action]["needs"];
    for (const Node& condition : conditions) {
      for (std::size_t a = 0; a < actions.size(); ++a) {
        if (serves(actions[a]["effects"][condition.key], condition))
          graph.arrows.push_back({from, first_action + a, condition.key});
      }
    }
  }
  return graph;
}

}  // namespace

std::vector<NamedGraph> graphs_of(const spec::Spec& spec, const std::vector<std::string>& params) {
  Binding binding(spec);
  bind_settings(binding, {params});
  std::vector<NamedGraph> graphs;
  for (const Node& machine : spec.root["machines"])
    graphs.push_back({machine.key, machine_graph(binding, machine)});
  for (const Node& agent : spec.root["agents"]) {
    if (!agent["goals"].children.empty()) graphs.push_back({agent.key, goal_graph(binding, agent)});
  }
  return graphs;
}

}  // namespace fuzzysim::model
