#include "sim/entity_tables.hpp"

#include <algorithm>

namespace fuzzysim::sim {
namespace {

using model::decode;
using model::Kind;
using trace::Format;
using trace::TableWriter;

class EntityTable : public Table {
 protected:
  /// With no role, it goes over all entities.
  EntityTable(const model::Model& model, std::optional<Kind::Role> role, Format format,
              std::vector<std::string> columns, os::Sink& sink)
      : Table(format, std::move(columns), sink, true), model_(model), role_(role) {
    for (const std::string& label : model.labels) labels_.emplace_back(format, label);
  }

  virtual void write_entity(const State& state, Address at) = 0;

  void add_label(TableWriter& out, LabelId label) const {
    label == LabelId::none ? out.add_blank() : out.add(labels_[index(label)]);
  }

  const model::Model& model_;

 private:
  void write(Simulation& simulation) final {
    const State& state = simulation.state();
    order_.clear();
    for (std::size_t i = 0; i < model_.kinds.size(); ++i) {
      const Population& population = state.populations[i];
      for (Row at = 0; (!role_ || model_.kinds[i].role == role_) && at < population.size(); ++at) {
        order_.push_back({population.ids[at], {static_cast<KindId>(i), at}});
      }
    }
    std::sort(order_.begin(), order_.end(),
              [](const auto& a, const auto& b) { return a.first < b.first; });
    for (const auto& [id, at] : order_) write_entity(state, at);
  }

  std::optional<Kind::Role> role_;
  std::vector<trace::Label> labels_;
  std::vector<std::pair<EntityId, Address>> order_;
};

/// The variables of all kinds of a role, each name once.
std::vector<std::string> variable_names(const model::Model& model, Kind::Role role) {
  std::vector<std::string> names;
  for (const Kind& kind : model.kinds) {
    for (const model::Variable& variable : kind.variables) {
      if (kind.role == role && variable.shown &&
          std::count(names.begin(), names.end(), variable.name) == 0)
        names.push_back(variable.name);
    }
  }
  return names;
}

class VariablesTable final : public EntityTable {
 public:
  VariablesTable(const model::Model& model, Kind::Role role, Format format, os::Sink& sink)
      : EntityTable(model, role, format, columns_of(model, role), sink) {
    const std::vector<std::string> names = variable_names(model, role);
    for (const Kind& kind : model.kinds) {
      auto& variables = variables_by_kind_.emplace_back(names.size());
      for (const model::Variable& variable : kind.variables) {
        if (kind.role == role && variable.shown)
          variables[std::find(names.begin(), names.end(), variable.name) - names.begin()] =
              &variable;
      }
    }
  }

 private:
  static std::vector<std::string> columns_of(const model::Model& model, Kind::Role role) {
    std::vector<std::string> columns = {"id", "kind", "x", "y", "z"};
    if (role == Kind::Role::agent) columns.insert(columns.end(), {"goal", "action", "state"});
    for (std::string& name : variable_names(model, role)) columns.push_back(std::move(name));
    return columns;
  }

  void write_entity(const State& state, Address at) override {
    const Population& population = state[at.kind];
    const Point position = population.position(at.row);
    TableWriter& out = row();
    out.add(population.ids[at.row]);
    add_label(out, model_.kind(at.kind).label);
    out.add(position.x);
    out.add(position.y);
    const std::optional<FieldId>& altitude = model_.kind(at.kind).altitude;
    out.add(model_.terrain.height(position) + (altitude ? population[*altitude][at.row] : 0));
    if (model_.kind(at.kind).is_agent()) {
      for (const FieldId field : {FieldId::goal, FieldId::action, FieldId::state}) {
        add_label(out, decode<LabelId>(population[field][at.row]));
      }
    }
    for (const model::Variable* variable : variables_by_kind_[index(at.kind)]) {
      variable ? add_value(out, state, variable->type, population[variable->field][at.row])
               : out.add_blank();
    }
    out.end_row();
  }

  void add_value(TableWriter& out, const State& state, model::Type type, float value) const {
    if (type == model::Type::label) return add_label(out, decode<LabelId>(value));
    if (type == model::Type::entity) {
      const Address other = state.find(decode<Handle>(value));
      return other.alive() ? out.add(state.id(other)) : out.add_blank();
    }
    type == model::Type::place&& value >= model::nowhere_threshold ? out.add_blank()
                                                                   : out.add(value);
  }

  std::vector<std::vector<const model::Variable*>> variables_by_kind_;
};

class StatesTable final : public EntityTable {
 public:
  StatesTable(const model::Model& model, Format format, os::Sink& sink)
      : EntityTable(model, Kind::Role::agent, format, {"id", "machine", "state", "activity"},
                    sink) {}

 private:
  void write_entity(const State& state, Address at) override {
    const float number = state[at.kind][FieldId::state_number][at.row];
    if (number < 0) return;
    const Kind& kind = model_.kind(at.kind);
    const model::MachineState& leader = kind.states[decode<std::uint32_t>(number)];
    if (!leader.fuzzy) return write_state(state.id(at), leader, 1);
    const model::FuzzyMachine& machine = kind.fuzzy_machines[leader.fuzzy->machine];
    for (const model::MachineState& each :
         std::span(kind.states).subspan(machine.first_state, machine.initial.size())) {
      const float activity = state[at.kind][each.fuzzy->activity][at.row];
      if (activity > 0) write_state(state.id(at), each, activity);
    }
  }

  void write_state(EntityId id, const model::MachineState& active, float activity) {
    TableWriter& out = row();
    out.add(id);
    add_label(out, active.machine);
    add_label(out, active.name);
    out.add(activity);
    out.end_row();
  }
};

class LinksTable final : public EntityTable {
 public:
  LinksTable(const model::Model& model, Format format, os::Sink& sink)
      : EntityTable(model, std::nullopt, format, {"id", "other", "link", "weight"}, sink) {}

 private:
  void write_entity(const State& state, Address at) override {
    for (std::size_t type = 0; type < state.links.size(); ++type) {
      others_.clear();
      for (const Links::Link link : state.links[type].from(state.handle(at)))
        others_.emplace_back(state.id(state.find(link.other)), link.weight);
      std::sort(others_.begin(), others_.end());
      for (const auto& [other, weight] : others_) {
        TableWriter& out = row();
        out.add(state.id(at));
        out.add(other);
        add_label(out, model_.links[type].name);
        out.add(weight);
        out.end_row();
      }
    }
  }

  std::vector<std::pair<EntityId, float>> others_;
};

}  // namespace

std::unique_ptr<Table> open_agents_table(const model::Model& model, Format format, os::Sink& sink) {
  return std::make_unique<VariablesTable>(model, Kind::Role::agent, format, sink);
}

std::unique_ptr<Table> open_objects_table(const model::Model& model, Format format,
                                          os::Sink& sink) {
  return std::make_unique<VariablesTable>(model, Kind::Role::object, format, sink);
}

std::unique_ptr<Table> open_states_table(const model::Model& model, Format format, os::Sink& sink) {
  return std::make_unique<StatesTable>(model, format, sink);
}

std::unique_ptr<Table> open_links_table(const model::Model& model, Format format, os::Sink& sink) {
  return std::make_unique<LinksTable>(model, format, sink);
}

}  // namespace fuzzysim::sim
