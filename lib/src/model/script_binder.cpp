#include "model/script_binder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/domain.hpp"
#include "model/ground.hpp"
#include "model/inputs.hpp"

namespace fuzzysim::model {
namespace {

using Origin = Member::Origin;
using Way = step::Transfer::Way;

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
                    "add 'of: world'; or for a stock, 'give' it 'to: world'"};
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

const Member& settable_named(Binding& binding, KindId kind, const Node& entry) {
  const Member& member = variable_named(binding, kind, entry);
  if (member.origin != Origin::stock) return member;
  throw Mistake{entry.key_span, fmt::format("'{}' is a stock, so it cannot be set", entry.key),
                "use take, give, produce or consume"};
}

ScriptBinder::ScriptBinder(Binding& binding, KindId kind, std::string owner, bool in_action,
                           const InputScope* inputs)
    : binding_(binding),
      kind_id_(kind),
      kind_(binding.kind(kind)),
      owner_(std::move(owner)),
      in_action_(in_action),
      inputs_(inputs),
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
  if (!node.usable() || !node[node.text].usable()) return;
  if (!node["on_fail"].present()) return add_bare_step(node);
  add_guarded([&] { add_bare_step(node); }, node["on_fail"], false);
}

Compiler ScriptBinder::compiler_for(const std::string& name) {
  Compiler compiler(binding_, kind_id_, name);
  define_inputs(compiler, inputs_);
  return compiler;
}

void ScriptBinder::add_bare_step(const Node& node) {
  struct Verbs {
    std::vector<std::string_view> names;
    void (ScriptBinder::*add)(const Node&, Compiler&);
    bool needs_action = false;
  };
  static const std::vector<Verbs> all = {
      {{"wait", "wait_until", "walk_to"}, &ScriptBinder::add_waiting, true},
      {{"claim", "queue", "release"}, &ScriptBinder::add_claim, true},
      {{"invite", "accept", "wait_for_partner", "part"}, &ScriptBinder::add_joint, true},
      {{"repeat_until"}, &ScriptBinder::add_repeat_until, true},
      {{"jump_to"}, &ScriptBinder::add_jump},
      {{"set", "add"}, &ScriptBinder::add_set},
      {{"take", "give", "produce", "consume"}, &ScriptBinder::add_transfer},
      {{"ignite", "douse"}, &ScriptBinder::add_burn},
      {{"start", "stop", "restart"}, &ScriptBinder::add_timer_step},
      {{"log"}, &ScriptBinder::add_log},
      {{"do"}, &ScriptBinder::add_group},
      {{"if"}, &ScriptBinder::add_if},
      {{"repeat"}, &ScriptBinder::add_repeat},
      {{"fail"}, &ScriptBinder::add_fail},
      {{"spawn"}, &ScriptBinder::add_birth},
      {{"become"}, &ScriptBinder::add_become},
      {{"die", "leave"}, &ScriptBinder::add_die},
      {{"link", "unlink"}, &ScriptBinder::add_link},
      {{"send"}, &ScriptBinder::add_send},
      {{"each"}, &ScriptBinder::add_each},
      {{"cast"}, &ScriptBinder::add_cast},
      {{"grab", "throw"}, &ScriptBinder::add_carrying}};
  const std::string& verb = node.text;
  for (const Verbs& verbs : all) {
    if (std::count(verbs.names.begin(), verbs.names.end(), verb) == 0) continue;
    if (verbs.needs_action && !in_action_) {
      return binding_.diagnostics.error(node[verb].key_span,
                                        fmt::format("'{}' belongs in an action or a state", verb),
                                        "triggers and events are over at once");
    }
    Compiler compiler = compiler_for(name_for(node[verb], verb));
    return (this->*verbs.add)(node, compiler);
  }
}

void ScriptBinder::add_waiting(const Node& node, Compiler& compiler) {
  const Node& value = node[node.text];
  if (node.text == "wait") {
    append({step::Wait{}, compiler.finish({compiler.number(value, 0, Bounds::from(0))}),
            value.key_span});
  } else if (node.text == "walk_to") {
    const auto [place, entity] = compiler.target(value);
    require_on_map(value, compiler, place);
    append({step::WalkTo{}, compiler.finish({place.id, place.y, entity}), value.key_span});
  } else {
    const bool timed = node["timeout"].present();
    if (timed) add_timeout(node["timeout"], 0);
    append({step::WaitUntil{timed}, compiler.finish({compiler.holds(value, 1)}), value.key_span});
  }
}

void ScriptBinder::add_timeout(const Node& timeout, double usual) {
  Compiler timer = compiler_for(name_for(timeout, "timeout"));
  append({step::Timeout{}, timer.finish({timer.number(timeout, usual, Bounds::from(0))}),
          timeout.key_span});
}

void ScriptBinder::add_jump(const Node& node, Compiler& compiler) {
  const Node& value = node[node.text];
  if (!kind_.is_agent()) {
    return binding_.diagnostics.error(value.key_span, "only an agent can jump",
                                      "to move others, use 'each' or 'grab'");
  }
  const Value place = compiler.target(value).first;
  require_on_map(value, compiler, place);
  append({step::JumpTo{}, compiler.finish({place.id, place.y}), value.key_span});
}

void ScriptBinder::add_claim(const Node& node, Compiler& compiler) {
  const Node& value = node[node.text];
  append({step::Release{}, {}, value.key_span});
  if (node.text == "claim") {
    compiler.for_claim();
    append({step::Claim{}, compiler.finish({compiler.entity(value).id}), value.key_span});
  } else if (node.text == "queue") {
    const bool timed = node["timeout"].present();
    if (timed) add_timeout(node["timeout"], 0);
    append({step::JoinQueue{}, compiler.finish({compiler.entity(value).id}), value.key_span});
    append({step::AwaitTurn{timed}, {}, value.key_span});
  }
}

void ScriptBinder::add_log(const Node& node, Compiler& compiler) {
  std::vector<Id> outputs;
  if (node["value"].present()) outputs.push_back(compiler.number(node["value"], 0));
  append({step::Log{binding_.label(node["log"].text)}, compiler.finish(outputs),
          node["log"].key_span});
}

void ScriptBinder::add_set(const Node& node, Compiler& compiler) {
  const Node& entries = node[node.text];
  if (node["of"].present()) return add_alter(node, compiler);
  if (node["within"].present() || node["around"].present() || names_a_layer(entries))
    return add_paint(node, compiler);
  expr::Builder& code = compiler.code();
  step::Set set;
  std::vector<Id> outputs;
  for (const Node& entry : entries) {
    binding_.attempt([&] {
      const Member& member = settable_named(binding_, kind_id_, entry);
      if (node.text == "set") {
        add_all(outputs, compiler.assignment(entry, member, kind_));
      } else if (member.domain.type == Type::number) {
        const Variable& variable = kind_.variables[member.variable];
        outputs.push_back(
            code.clamp(code.op(Op::add, compiler.own(member.field), compiler.number(entry, 0)),
                       variable.low, variable.high));
      } else {
        throw Mistake{entry.key_span, "only a number can be added to"};
      }
      add_fields(member, set.fields);
      add_fields(member, binding_.scope(kind_id_).written);
    });
  }
  append({std::move(set), compiler.finish(outputs), entries.key_span});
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

void ScriptBinder::add_timer_step(const Node& node, Compiler& compiler) {
  const Node& name = node[node.text];
  KindScope& scope = binding_.scope(kind_id_);
  if (!binding_.place_of((*scope.node)["timers"], name, "timer")) return;
  const auto found = scope.members.find(name.text);
  if (found == scope.members.end() || found->second.origin != Origin::timer) return;
  const Member& timer = found->second;
  if (name.key != "stop") binding_.started_timers.insert(name.text);
  step::Set set{{timer.y_field}};
  std::vector<Id> outputs = {compiler.code().constant(name.key == "stop" ? 0 : 1)};
  if (name.key == "restart") {
    set.fields.push_back(timer.field);
    outputs.push_back(compiler.ticks((*timer.node)["countdown"]));
  }
  append({std::move(set), compiler.finish(outputs), name.key_span});
}

void ScriptBinder::add_transfer(const Node& node, Compiler& compiler) {
  const Node& amounts = node[node.text];
  if (node.text == "consume" && names_a_layer(amounts)) return add_paint(node, compiler);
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
    const auto x = compiler.code().constant_value(place.id);
    const auto y = compiler.code().constant_value(place.y);
    const auto reach = compiler.code().constant_value(radius);
    if (x && y && reach && *x < nowhere_threshold) {
      const Point centre{static_cast<float>(*x), static_cast<float>(*y)};
      warn_if_outside(binding_, nav::Circle{centre, static_cast<float>(*reach)}, target.span);
    }
  } else {
    require_on_map(target, compiler, place);
  }
  append(
      {step::Burn{ignites}, compiler.finish({place.id, place.y, entity, radius}), target.key_span});
}

}  // namespace fuzzysim::model
