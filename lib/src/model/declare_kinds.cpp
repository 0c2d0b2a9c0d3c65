#include <fmt/format.h>

#include <algorithm>

#include "core/maths.hpp"
#include "model/domain.hpp"
#include "model/machine_shape.hpp"
#include "model/stages.hpp"
#include "model/terms.hpp"

namespace fuzzysim::model {
namespace {

using Origin = Member::Origin;
void add_kind(Binding& binding, const Node& node, Kind::Role role) {
  if (binding.model.kinds.size() == max_kinds) {
    binding.diagnostics.error(node.key_span,
                              fmt::format("this is over the limit of {} kinds", max_kinds - 1));
    return;
  }
  const bool is_world = role == Kind::Role::world;
  if (!is_world &&
      is_one_of(node.key, {"world", "fire", "self", "it", "tick", "time", "burning", "burnt"})) {
    binding.diagnostics.error(
        node.key_span, fmt::format("'{}' is built in, so no kind can have that name", node.key));
  } else if (!is_world && binding.find_kind(node.key)) {
    binding.diagnostics.error(node.key_span,
                              fmt::format("'{}' is both an agent and an object", node.key));
  }
  Kind& kind = binding.model.kinds.emplace_back();
  kind.name = is_world ? "world" : node.key;
  kind.label = binding.label(kind.name);
  kind.role = role;
  KindScope& scope = binding.scopes.emplace_back();
  scope.node = &node;
  scope.noun = is_world ? "the world"
                        : fmt::format("{} '{}'", kind.is_agent() ? "agent" : "object", kind.name);
  scope.incomplete = node.form == Node::Form::broken;
  for (const char* key : {"extends", "vars", "stocks", "timers", "let"}) {
    scope.incomplete |= node[key].form == Node::Form::broken;
  }
}

void find_families(Binding& binding) {
  for (std::size_t i = 0; i < binding.scopes.size(); ++i) {
    for (std::optional ancestor = static_cast<KindId>(i);
         ancestor && !binding.scope(*ancestor).family[i];) {
      KindScope& scope = binding.scope(*ancestor);
      scope.family.set(i);
      const Node& extends = (*scope.node)["extends"];
      ancestor = extends.usable() ? binding.find_kind(extends.text) : std::nullopt;
    }
  }
}

class Declarer {
 public:
  Declarer(Binding& binding, KindId id)
      : binding_(binding),
        id_(id),
        kind_(binding.kind(id)),
        scope_(binding.scope(id)),
        node_(*scope_.node) {}

  void declare(const Labels& kind_names) {
    for (const auto& [name, field] :
         {std::pair{"x", FieldId::x}, {"y", FieldId::y}, {"id", FieldId::id}}) {
      built_in(name, field, {});
    }
    built_in("kind", FieldId::kind, {Type::label, &kind_names});
    kind_.fields.push_back(FieldId::handle);
    declare_body();
    if (kind_.is_agent()) declare_mind();
    declare_pose();
    for (const Node& entry : node_["vars"]) declare_variable(entry);
    for (const Node& entry : node_["stocks"]) declare_stock(entry);
    for (const Node& entry : node_["timers"]) declare_timer(entry);
    for (const Node& entry : node_["let"])
      add_member(entry, {Origin::let, {Type::number, nullptr, terms(entry)}});
    if (!node_["flammable"].usable()) return;
    for (const char* name : {"temperature", "burning"}) {
      kind_.variables.push_back({name, scope_.members.at(name).field});
    }
  }

 private:
  void built_in(const std::string& name, FieldId field, const Domain& domain) {
    scope_.members[name] = {Origin::built_in, domain, field};
    kind_.fields.push_back(field);
  }

  void declare_body() {
    if (kind_.role == Kind::Role::world) return;
    kind_.radius =
        binding_.single(node_["radius"], kind_.is_agent() ? 0.3 : 0.5, Bounds::from(0, 1000));
    kind_.solid = binding_.flag(node_["solid"]);
    kind_.knows_fire = !node_["knows_fire"].present() || binding_.flag(node_["knows_fire"]);
    kind_.height = binding_.single(node_["height"], 2, Bounds::from(0, 1e6));
    const auto slots =
        static_cast<int>(binding_.number(node_["slots"], 0, Bounds::count(1, max_slots)));
    for (int slot = 0; slot < slots; ++slot) {
      const double angle = 2 * maths::pi * slot / slots;
      kind_.slots.push_back(
          {static_cast<float>(maths::cos(angle)), static_cast<float>(maths::sin(angle))});
    }
    if (node_["slots"].present()) built_in("free_slots", FieldId::free_slots, {});
    if (!node_["flammable"].present()) return;
    built_in("temperature", FieldId::temperature, {});
    built_in("burning", FieldId::burning, {Type::truth});
  }

  void declare_mind() {
    Labels& states = binding_.kept_labels.emplace_back();
    const auto add_states = [&](const Node& machine) {
      const Node& written = binding_.root["machines"][machine.text];
      for (const Node& state : written["states"]) states.push_back(state.key);
      declare_states(binding_, id_, written);
    };
    add_states(node_["machine"]);
    for (const Node& action : node_["actions"]) add_states(action["machine"]);
    built_in("state", FieldId::state, {Type::label, &states});
    built_in("goal", FieldId::goal,
             {Type::label, &binding_.kept_labels.emplace_back(node_["goals"].keys())});
    built_in("action", FieldId::action,
             {Type::label, &binding_.kept_labels.emplace_back(node_["actions"].keys())});
    built_in("claimed", FieldId::claimed, {Type::entity, nullptr, nullptr, KindSet().set()});
    kind_.fields.insert(kind_.fields.end(), {FieldId::state_number, FieldId::state_ticks,
                                             FieldId::state_done, FieldId::speed});
    scope_.written.insert(scope_.written.end(),
                          {FieldId::goal, FieldId::action, FieldId::state, FieldId::claimed,
                           FieldId::state_number, FieldId::state_ticks, FieldId::state_done});
  }

  /// Only a kind that asks for a heading or an altitude has these variables.
  void declare_pose() {
    if (const Node& entry = node_["heading"]; entry.usable()) {
      declare_variable(entry, true);
      const float rate = binding_.single(entry["turn_rate"], 1e12, Bounds::from(0, 1e12));
      kind_.heading = {kind_.variables.back().field, binding_.model.run.step.per_tick(rate)};
    }
    if (const Node& entry = node_["altitude"]; entry.usable()) {
      declare_variable(entry, true);
      kind_.variables.back().low = 0;
      kind_.variables.back().high = 1e6;
      kind_.altitude = kind_.variables.back().field;
      Carriage& carriage = kind_.carriage.emplace(Carriage{binding_.field("held", entry.key_span)});
      built_in("held", carriage.held, {Type::truth});
      carriage.thrown = binding_.hidden_field(id_, entry.key_span);
      for (FieldId& field : carriage.velocity) field = binding_.hidden_field(id_, entry.key_span);
    }
  }

  void declare_timer(const Node& entry) {
    const FieldId ticks = binding_.field(entry.key + "#ticks", entry.key_span);
    const FieldId running = binding_.field(entry.key + "#running", entry.key_span);
    if (!add_member(entry, {Origin::timer, {}, ticks, running, kind_.variables.size()})) return;
    for (const FieldId field : {ticks, running})
      add_variable({.field = field, .low = 0, .high = max_whole, .shown = false});
  }

  bool add_member(const Node& entry, Member member) {
    member.node = &entry;
    if (!entry.usable()) member.origin = Origin::broken;
    const auto known = scope_.members.find(entry.key);
    if (is_one_of(entry.key, {"z", "tick", "time", "goal", "action", "state", "claimed", "self",
                              "it", "world"}) ||
        (known != scope_.members.end() && known->second.origin == Origin::built_in)) {
      binding_.diagnostics.error(entry.key_span, fmt::format("'{}' is built in", entry.key),
                                 "choose another name");
      return false;
    }
    if (known != scope_.members.end()) {
      binding_.diagnostics.error(entry.key_span,
                                 fmt::format("{} already has '{}'", scope_.noun, entry.key));
      return false;
    }
    if (kind_.role == Kind::Role::world && binding_.params.contains(entry.key)) {
      binding_.diagnostics.error(entry.key_span,
                                 fmt::format("'{}' is already a parameter", entry.key),
                                 "everyone sees both, so they need different names");
    }
    scope_.members[entry.key] = member;
    return member.origin != Origin::broken;
  }

  const Terms* terms(const Node& entry) {
    if (!entry["terms"].usable()) return nullptr;
    return &binding_.kept_terms.emplace_back(terms_of(binding_, entry["terms"]));
  }

  void add_variable(Variable variable) {
    kind_.fields.push_back(variable.field);

    kind_.variables.push_back(std::move(variable));
  }

  void declare_variable(const Node& entry, bool is_number = false) {
    Member member{Origin::variable};
    if (!is_number &&
        !binding_.attempt([&] { member.domain = domain_of(binding_, entry, terms(entry)); }))
      member.origin = Origin::broken;
    const bool is_place = member.domain.type == Type::place;
    const std::string name = is_place ? entry.key + ".x" : entry.key;
    member.field = binding_.field(name, entry.key_span);
    if (is_place) member.y_field = binding_.field(entry.key + ".y", entry.key_span);
    member.variable = kind_.variables.size();
    if (!add_member(entry, member)) return;

    if (member.domain.type == Type::entity)
      kind_.references.push_back({member.field, member.domain.kinds});
    Variable variable{name, member.field, member.domain.type};
    if (const auto range = binding_.range(entry["range"])) {
      variable.low = range->x;
      variable.high = range->y;
    }
    add_variable(std::move(variable));
    if (is_place) add_variable({entry.key + ".y", member.y_field, Type::place});
  }

  void declare_stock(const Node& entry) {
    Stock stock{binding_.field(entry.key, entry.key_span), binding_.label(entry.key)};
    if (!add_member(entry, {Origin::stock, {}, stock.field, {}, kind_.variables.size()})) return;
    stock.capacity = binding_.single(entry["capacity"], max_whole, Bounds::count(0, max_whole));
    if (entry["regrow"].present()) {
      stock.regrow_after = std::max<Tick>(1, binding_.ticks(entry["regrow"], 0));
      const Node& full = entry[entry["capacity"].present() ? "capacity" : "start"];
      if (!full.present())
        binding_.diagnostics.error(entry["regrow"].key_span,
                                   "'regrow' needs a 'capacity' to grow to");
      stock.times_emptied = binding_.hidden_field(id_, entry.key_span);
      stock.regrow_to = binding_.single(full, 0, Bounds::count(0, max_whole));
    }
    kind_.stocks.push_back(stock);
    add_variable({entry.key, stock.field, Type::number, 0, stock.capacity});
  }

  Binding& binding_;
  KindId id_;
  Kind& kind_;
  KindScope& scope_;
  const Node& node_;
};

}  // namespace

void declare_kinds(Binding& binding) {
  add_kind(binding, binding.root["world"], Kind::Role::world);
  for (const Node& node : binding.root["agents"]) add_kind(binding, node, Kind::Role::agent);
  for (const Node& node : binding.root["objects"]) add_kind(binding, node, Kind::Role::object);
  find_families(binding);

  Labels& names = binding.kept_labels.emplace_back();
  for (const Kind& kind : binding.model.kinds) names.push_back(kind.name);
  for (std::size_t i = 0; i < names.size(); ++i)
    Declarer(binding, static_cast<KindId>(i)).declare(names);
  declare_powers(binding);
}

}  // namespace fuzzysim::model
