#include "model/script_binder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/domain.hpp"

namespace fuzzysim::model {
namespace {

using Origin = Member::Origin;
using Way = step::Transfer::Way;

void add_fields(const Member& member, std::vector<FieldId>& fields) {
  fields.push_back(member.field);
  if (member.domain.type == Type::place) fields.push_back(member.y_field);
}

void add_all(std::vector<Id>& list, const std::vector<Id>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

Way way_named(std::string_view verb) {
  if (verb == "take") return Way::take;
  if (verb == "give") return Way::give;
  return verb == "produce" ? Way::produce : Way::consume;
}

}  // namespace

const Member& variable_named(Binding& binding, KindId kind, const Node& entry) {
  const KindScope& scope = binding.scope(kind);
  const auto found = scope.members.find(entry.key);
  if (found == scope.members.end()) {
    if (scope.incomplete) throw Mistake{};
    if (binding.scope(KindId::world).members.contains(entry.key)) {
      throw Mistake{entry.key_span,
                    fmt::format("'{}' belongs to the world, not to {}", entry.key, scope.noun),
                    "to change it from here, make it a stock of both, and 'give' it 'to: world'"};
    }
    std::vector<std::string> known;
    for (const auto& [name, member] : scope.members) {
      if (member.origin == Origin::variable || member.origin == Origin::stock)
        known.push_back(name);
    }
    throw Mistake{entry.key_span, fmt::format("no variable '{}' in {}", entry.key, scope.noun),
                  binding.suggest(entry.key, known)};
  }
  const Origin origin = found->second.origin;
  if (origin == Origin::broken) throw Mistake{};
  if (origin == Origin::variable || origin == Origin::stock) return found->second;
  if (origin == Origin::timer)
    throw Mistake{entry.key_span, fmt::format("'{}' is a timer", entry.key),
                  "use start, stop or restart"};
  throw Mistake{entry.key_span, fmt::format("'{}' is {}, so it cannot be changed", entry.key,
                                            origin == Origin::let ? "a 'let'" : "built in")};
}

ScriptBinder::ScriptBinder(Binding& binding, KindId kind, std::string owner, bool in_action,
                           const PowerScope* power)
    : binding_(binding),
      kind_id_(kind),
      kind_(binding.kind(kind)),
      owner_(std::move(owner)),
      in_action_(in_action),
      power_(power),
      start_(next_pc()) {}

Pc ScriptBinder::append(Step step) {
  step.in_action = in_action_;
  kind_.steps.push_back(std::move(step));
  return next_pc() - 1;
}

// A step is named by what it says and not by its place, so adding a step changes no other's draws.
std::string ScriptBinder::name_for(const Node& node, std::string_view verb) {
  const std::string name = fmt::format("{}.{}.{}", owner_, verb, spec::hash_of(node));
  return fmt::format("{}.{}", name, repeats_[name]++);
}

void ScriptBinder::add_steps(const Node& list) {
  for (const Node& node : list) add_step(node);
}

void ScriptBinder::add_step(const Node& node) {
  const std::string& verb = node.text;
  const Node& value = node[verb];
  if (!node.usable() || !value.usable()) return;
  if (!in_action_ && is_one_of(verb, {"wait", "wait_until", "walk_to", "claim", "release"})) {
    binding_.diagnostics.error(value.key_span,
                               fmt::format("'{}' belongs in an action or a state", verb),
                               "triggers and events are over at once");
    return;
  }
  Compiler compiler(binding_, kind_id_, name_for(value, verb));
  define_arguments(compiler, power_);
  const Span site = value.key_span;
  if (verb == "set") return add_set(value, compiler);
  if (verb == "wait_until") return add_wait_until(node, compiler);
  if (is_one_of(verb, {"ignite", "douse"})) return add_burn(node, compiler);
  if (verb == "spawn") return add_spawn(value);
  if (verb == "if") return add_if(node, compiler);
  if (verb == "die") return add_die(value);
  if (verb == "each") return add_each(node, compiler);
  if (verb == "cast") return add_cast(node, compiler);
  if (is_one_of(verb, {"grab", "throw"})) return add_carrying(node, compiler);
  if (is_one_of(verb, {"start", "stop", "restart"})) return add_timer_step(value, compiler);
  if (verb == "wait") {
    append({step::Wait{}, compiler.finish({compiler.number(value, 0, Bounds::from(0))}), site});
  } else if (verb == "walk_to") {
    const auto [place, entity] = compiler.target(value);
    require_on_map(value, compiler, place);
    append({step::WalkTo{}, compiler.finish({place.id, place.y, entity}), site});
  } else if (verb == "claim") {
    compiler.for_claim();
    append({step::Release{}, {}, site});
    append({step::Claim{}, compiler.finish({compiler.entity(value).id}), site});
  } else if (verb == "release") {
    append({step::Release{}, {}, site});
  } else if (verb == "log") {
    std::vector<Id> outputs;
    if (node["value"].present()) outputs.push_back(compiler.number(node["value"], 0));
    append({step::Log{binding_.label(value.text)}, compiler.finish(outputs), site});
  } else {
    add_transfer(node, compiler);
  }
}

void ScriptBinder::require_on_map(const Node& node, Compiler& compiler, const Value& place) {
  const auto x = compiler.code().constant_value(place.id);
  const auto y = compiler.code().constant_value(place.y);
  const Point size = binding_.model.size;
  if (!x || !y || *x >= nowhere_threshold || !binding_.size_known) return;
  if (*x >= 0 && *y >= 0 && static_cast<float>(*x) <= size.x && static_cast<float>(*y) <= size.y)
    return;
  binding_.diagnostics.error(node.span, fmt::format("[{}, {}] is outside the world", *x, *y),
                             fmt::format("it spans [0, 0] to [{}, {}]", size.x, size.y));
}

void ScriptBinder::add_die(const Node& reason) {
  if (kind_id_ == KindId::world)
    binding_.diagnostics.error(reason.key_span, "the world cannot die");
  const auto& members = binding_.scope(kind_id_).members;
  const auto named = members.find(reason.text);
  if (reason.text == "self" ||
      (named != members.end() && named->second.domain.type == Type::entity)) {
    binding_.diagnostics.error(reason.span, "'die' ends the one who runs it, and takes a reason",
                               "to kill another, take a stock that its 'dies_when' tests");
  }
  append({step::Die{binding_.label(reason.text)}, {}, reason.key_span});
}

void ScriptBinder::add_set(const Node& node, Compiler& compiler) {
  step::Set set;
  std::vector<Id> outputs;
  for (const Node& entry : node) {
    binding_.attempt([&] {
      const Member& member = variable_named(binding_, kind_id_, entry);
      if (member.origin == Origin::stock) {
        throw Mistake{entry.key_span,
                      fmt::format("'{}' is a stock, so it cannot be set", entry.key),
                      "use take, give, produce or consume"};
      }
      add_all(outputs, compiler.assignment(entry, member, kind_));
      add_fields(member, set.fields);
      add_fields(member, binding_.scope(kind_id_).written);
    });
  }
  append({std::move(set), compiler.finish(outputs), node.key_span});
}

void ScriptBinder::add_timer_step(const Node& name, Compiler& compiler) {
  KindScope& scope = binding_.scope(kind_id_);
  if (!binding_.place_of((*scope.node)["timers"], name, "timer")) return;
  const auto found = scope.members.find(name.text);
  if (found == scope.members.end() || found->second.origin != Origin::timer) return;
  const Member& timer = found->second;
  step::Set set{{timer.y_field}};
  std::vector<Id> outputs = {compiler.code().constant(name.key == "stop" ? 0 : 1)};
  if (name.key == "restart") {
    set.fields.push_back(timer.field);
    outputs.push_back(compiler.ticks((*timer.node)["countdown"]));
  }
  append({std::move(set), compiler.finish(outputs), name.key_span});
}

void ScriptBinder::add_wait_until(const Node& node, Compiler& compiler) {
  const Node& timeout = node["timeout"];
  if (timeout.present()) {
    Compiler timer(binding_, kind_id_, name_for(timeout, "timeout"));
    append({step::Timeout{}, timer.finish({timer.number(timeout, 0, Bounds::from(0))}),
            timeout.key_span});
  }
  const Node& condition = node["wait_until"];
  append({step::WaitUntil{timeout.present()}, compiler.finish({compiler.holds(condition, 1)}),
          condition.key_span});
}

void ScriptBinder::add_transfer(const Node& node, Compiler& compiler) {
  const Node& amounts = node[node.text];
  step::Transfer transfer{way_named(node.text)};
  const bool has_partner = transfer.way == Way::take || transfer.way == Way::give;
  const char* partner_key = transfer.way == Way::take ? "from" : "to";
  const Value partner = compiler.entity(node[partner_key]);
  std::vector<Id> outputs = {partner.id};
  if (has_partner && !node[partner_key].present()) {
    if (!kind_.is_agent())
      binding_.diagnostics.error(amounts.key_span,
                                 fmt::format("'{}' needs '{}' here", node.text, partner_key));
    outputs[0] = compiler.own(FieldId::claimed);
  }
  for (const Node& entry : amounts) {
    binding_.attempt([&] {
      const Member& member = variable_named(binding_, kind_id_, entry);
      if (member.origin != Origin::stock) {
        throw Mistake{entry.key_span, fmt::format("'{}' is not a stock", entry.key),
                      "declare it under 'stocks', or use 'set'"};
      }
      bool held = !has_partner;
      for (std::size_t i = 0; i < binding_.model.kinds.size(); ++i) {
        held |= partner.domain.kinds[i] && binding_.model.kinds[i].stock(member.field) != nullptr;
      }
      if (!held)
        throw Mistake{entry.key_span,
                      fmt::format("the other side never has a stock of '{}'", entry.key)};
      const bool all = entry.syntax && entry.syntax->is_name("all");
      transfer.amounts.push_back({member.field, binding_.label(entry.key), all});
      outputs.push_back(all ? compiler.code().constant(0)
                            : compiler.number(entry, 0, Bounds::from(0, max_whole)));
    });
  }
  append({std::move(transfer), compiler.finish(outputs), amounts.key_span});
}

void ScriptBinder::add_burn(const Node& node, Compiler& compiler) {
  const Node& target = node[node.text];
  const bool ignites = node.text == "ignite";
  binding_.lights_fires |= ignites;
  const auto [place, entity] = compiler.target(target);
  Id radius = compiler.code().constant(-1);
  if (node["radius"].present()) {
    radius = compiler.code().clamp(compiler.number(node["radius"], 0, Bounds::from(0)), 0, nowhere);
  } else {
    require_on_map(target, compiler, place);
  }
  append(
      {step::Burn{ignites}, compiler.finish({place.id, place.y, entity, radius}), target.key_span});
}

void ScriptBinder::add_if(const Node& node, Compiler& compiler) {
  const Node& condition = node["if"];
  if (!node["then"].present()) binding_.diagnostics.error(condition.key_span, "'if' needs 'then'");
  const Pc branch =
      append({step::Branch{}, compiler.finish({compiler.holds(condition, 1)}), condition.key_span});
  add_steps(node["then"]);
  const Pc jump = append({step::Jump{}});
  kind_.steps[branch].what = step::Branch{next_pc()};
  add_steps(node["else"]);
  kind_.steps[jump].what = step::Jump{next_pc()};
}

void ScriptBinder::add_spawn(const Node& node) {
  const Node& kind = node["kind"];
  step::Spawn spawn;
  if (!kind.usable() ||
      !binding_.attempt([&] { spawn.kind = binding_.kind_named(kind.text, kind.span); }))
    return;
  Node identity = node;
  std::erase_if(identity.children, [](const Node& entry) { return entry.key == "count"; });
  const std::string name = name_for(identity, "spawn");
  spawn.purpose = purpose_of(name);
  spawn.even = node["layout"].text == "even";
  spawn.anywhere = kind_id_ == KindId::world && !node["at"].present() && !node["within"].present();

  if (spawn.even && !spawn.anywhere && !node["within"].present()) {
    binding_.diagnostics.error(node["layout"].key_span,
                               "this layout needs 'within', to spread them over");
  }

  Compiler newborn(binding_, kind_id_, name + ".newborn");
  newborn.for_newborn();
  define_arguments(newborn, power_);
  newborn.define("index", number_value(newborn.code().input(0)));
  std::vector<Id> outputs = {newborn.own(FieldId::x), newborn.own(FieldId::y)};
  if (node["at"].present()) {
    const Value place = newborn.target(node["at"]).first;
    require_on_map(node["at"], newborn, place);
    outputs = {place.id, place.y};
  }
  outputs.push_back(newborn.number(node["within"], 0, Bounds::from(0)));
  for (const Node& entry : node["with"]) {
    binding_.attempt([&] {
      const Member& member = variable_named(binding_, spawn.kind, entry);
      add_all(outputs, newborn.assignment(entry, member, binding_.kind(spawn.kind)));
      add_fields(member, spawn.given);
    });
  }
  spawn.newborn = newborn.finish(outputs);

  Compiler parent(binding_, kind_id_, name);
  define_arguments(parent, power_);
  const Id count = parent.number(node["count"], 1, Bounds::from(0, max_entities));
  append({std::move(spawn), parent.finish({count}), kind.span});
}

}  // namespace fuzzysim::model
