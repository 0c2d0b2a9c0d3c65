#include "model/facts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "model/machine_shape.hpp"

namespace fuzzysim::model {
namespace {

using plan::Level;

Level nearest_level(double value) {
  return static_cast<Level>(
      std::floor(std::clamp<double>(value, -plan::most_level, plan::most_level)));
}

Level whole_level(double value, const Node& entry) {
  if (value != std::floor(value)) {
    throw Mistake{entry.span, "a fact counts in whole numbers",
                  "for a finer test, name it with a 'let' and use that as the fact"};
  }
  require_within(value, Bounds::count(-max_whole, max_whole), entry.key, entry.span);
  return static_cast<Level>(value);
}

bool changes(const Node& node, const std::string& name) {
  if (node["of"].present() && (node.text == "set" || node.text == "add")) return false;
  if (node.key == "shoot" && node["ammo"].text == name) return true;
  constexpr std::array<std::string_view, 6> verbs = {"set",  "add",     "take",
                                                     "give", "produce", "consume"};
  if (std::count(verbs.begin(), verbs.end(), node.key) > 0 && node[name].present()) return true;
  return std::any_of(node.begin(), node.end(),
                     [&](const Node& part) { return changes(part, name); });
}

void add_names(const Syntax& syntax, std::vector<std::string>& names) {
  if (syntax.form == Syntax::Form::name) names.push_back(syntax.text);
  for (const Syntax& part : syntax.parts) add_names(part, names);
}

}  // namespace

std::uint32_t Facts::number_of(const Node& entry) {
  for (std::uint32_t i = 0; i < known_.size(); ++i) {
    if (known_[i].entry->key == entry.key) return i;
  }
  Known fact{&entry, Compiler(binding_, kind_).named(entry.key, entry.key_span).domain, nullptr};
  const Type type = fact.domain.type;
  if (type != Type::number && type != Type::truth && type != Type::label)
    fact.domain = {Type::truth};
  if (fact.domain.type == Type::truth) fact.range = {0, 1};
  const auto& members = binding_.scope(kind_).members;
  const auto member = members.find(entry.key);
  if (member != members.end() && fact.domain.type == type &&
      (member->second.origin == Member::Origin::variable ||
       member->second.origin == Member::Origin::stock)) {
    fact.own = &member->second;
    const Variable& variable = binding_.kind(kind_).variables[fact.own->variable];
    if (type == Type::number)
      fact.range = {nearest_level(variable.low), nearest_level(variable.high)};
  }
  if (member != members.end() && fact.domain.type != type &&
      member->second.origin == Member::Origin::variable)
    fact.reference = &member->second;
  known_.push_back(fact);
  return static_cast<std::uint32_t>(known_.size() - 1);
}

Level Facts::label_level(const Node& entry, const Labels& labels) {
  if (entry.text.empty())
    throw Mistake{entry.span, "expected one label", "for any of several, name that with a 'let'"};
  if (std::count(labels.begin(), labels.end(), entry.text) == 0) {
    throw Mistake{entry.span, fmt::format("'{}' is not one of the values here", entry.text),
                  binding_.suggest(entry.text, labels)};
  }
  return static_cast<Level>(binding_.label(entry.text));
}

plan::Condition Facts::condition_of(const Node& entry) {
  const std::uint32_t fact = number_of(entry);
  const Domain& domain = known_[fact].domain;
  if (domain.type == Type::label) {
    const Level level = label_level(entry, *domain.labels);
    return {fact, {level, level}};
  }
  const Constant wanted = Compiler::constant(binding_, *entry.syntax);
  if (wanted.type == Type::truth)
    return {fact, wanted.value >= 0.5 ? plan::Range{.low = 1} : plan::Range{.high = 0}};
  if (domain.type == Type::truth) throw Mistake{entry.span, "expected true or false"};
  const Level least = whole_level(wanted.value, entry);
  if (wanted.type == Type::place) {
    if (!binding_.range(entry)) throw Mistake{};
    return {fact, {least, whole_level(wanted.y, entry)}};
  }
  if (least == 0 && known_[fact].range.low == 0) {
    binding_.diagnostics.warning(entry.span, "this means at least 0, so it always holds",
                                 "for none, write false");
  }
  return {fact, {.low = least}};
}

plan::Effect Facts::effect_of(const Node& entry) {
  const std::uint32_t fact = number_of(entry);
  const Domain& domain = known_[fact].domain;
  if (domain.type == Type::label) return {fact, label_level(entry, *domain.labels)};
  if (domain.type == Type::number && entry.syntax->mentions(entry.key) &&
      !binding_.params.contains(entry.key))
    throw Mistake{entry.span, "expected how much it changes by, such as 2 or -1"};
  const Constant change = Compiler::constant(binding_, *entry.syntax);
  if (change.type != domain.type) {
    throw Mistake{entry.span, domain.type == Type::truth
                                  ? "expected true or false"
                                  : "expected how much it changes by, such as 2 or -1"};
  }
  if (domain.type == Type::truth) return {fact, change.value >= 0.5 ? 1 : 0};
  if (change.value == 0) {
    binding_.diagnostics.warning(entry.span, "this adds 0, so it changes nothing",
                                 "a count's effect is how much it changes by");
  }
  return {fact, whole_level(change.value, entry), true};
}

std::vector<plan::Condition> Facts::conditions(const Node& entries) {
  std::vector<plan::Condition> result;
  for (const Node& entry : entries) {
    if (entry.syntax) binding_.attempt([&] { result.push_back(condition_of(entry)); });
  }
  return result;
}

plan::Operator Facts::operator_of(const Node& action) {
  plan::Operator result{conditions(action["needs"])};
  for (const Node& entry : action["effects"]) {
    if (entry.syntax) binding_.attempt([&] { result.effects.push_back(effect_of(entry)); });
  }
  std::erase_if(result.effects,
                [](plan::Effect effect) { return effect.adds && effect.value == 0; });
  for (const plan::Effect& effect : result.effects) {
    const Known& fact = known_[effect.fact];
    if (fact.own == nullptr || fact.own->origin != Member::Origin::stock) continue;
    if (effect.value > 0 && !(*fact.own->node)["capacity"].present()) continue;
    auto need = std::find_if(result.needs.begin(), result.needs.end(),
                             [&](plan::Condition each) { return each.fact == effect.fact; });
    if (need == result.needs.end()) need = result.needs.insert(need, {effect.fact});
    if (effect.value < 0) need->range.low = std::max(need->range.low, -effect.value);
    if (effect.value > 0)
      need->range.high = std::min(need->range.high, fact.range.high - effect.value);
  }
  return result;
}

std::vector<plan::Range> Facts::ranges() const {
  std::vector<plan::Range> result(known_.size());
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = known_[i].range;
  return result;
}

Fact Facts::described(std::uint32_t fact) const {
  const Domain& domain = known_[fact].domain;
  return {known_[fact].entry->key, domain.type,
          domain.labels != nullptr ? *domain.labels : Labels()};
}

Id Facts::level(Compiler& compiler, std::uint32_t fact) const {
  const Known& known = known_[fact];
  Node node{Node::Form::scalar, known.entry->key_span, known.entry->key};
  node.syntax = std::make_shared<const Syntax>(Syntax{Syntax::Form::name, node.span, node.text});
  if (known.domain.type == Type::truth) return compiler.holds(node, 0);
  Id result = compiler.code().constant(0);
  if (known.domain.type == Type::label) {
    binding_.attempt([&] { result = compiler.named(node.text, node.span).id; });
    return result;
  }
  result = compiler.number(node, 0);
  const bool is_stock = known.own != nullptr && known.own->origin == Member::Origin::stock;
  return is_stock ? result : compiler.code().op(Op::floor, result);
}

Id Facts::all_hold(Compiler& compiler, std::span<const plan::Condition> conditions) const {
  expr::Builder& code = compiler.code();
  Id all = code.constant(1);
  for (const auto& [fact, range] : conditions) {
    const Id value = level(compiler, fact);
    if (range.low > known_[fact].range.low)
      all = code.both(all, code.op(Op::less_equal, code.constant(range.low), value));
    if (range.high < known_[fact].range.high)
      all = code.both(all, code.op(Op::less_equal, value, code.constant(range.high)));
  }
  return all;
}

bool Facts::is_changed_by_steps(const Node& action, std::uint32_t fact) const {
  const KindScope& scope = binding_.scope(kind_);
  const Node& machine = binding_.root["machines"][action["machine"].text];
  std::set<std::string> seen;
  for (std::vector<std::string> names = {known_[fact].entry->key}; !names.empty();) {
    const auto [name, is_new] = seen.insert(std::move(names.back()));
    names.pop_back();
    if (!is_new) continue;
    if (changes(action["do"], *name) || changes(machine, *name)) return true;
    const auto member = scope.members.find(*name);
    if (member == scope.members.end() || member->second.origin != Member::Origin::let) continue;
    if (const auto& syntax = (*member->second.node)["value"].syntax) add_names(*syntax, names);
  }
  return false;
}

bool Facts::comes_about(const Node& action, const plan::Effect& effect) const {
  const Known& fact = known_[effect.fact];
  return (fact.own != nullptr || (fact.reference != nullptr && effect.value == 0)) &&
         !is_changed_by_steps(action, effect.fact);
}

void Facts::warn_of_empty_effects(const Node& action, const plan::Operator& written) const {
  const bool ends = can_end(binding_, action);
  for (const plan::Effect& effect : written.effects) {
    const Known& fact = known_[effect.fact];
    const Node& entry = action["effects"][fact.entry->key];
    const auto warn = [&](std::string hint) {
      binding_.diagnostics.warning(entry.key_span, "this effect does not come about",
                                   std::move(hint));
    };
    if (comes_about(action, effect)) {
      if (!ends) warn("the machine has no 'final' state, so the action never ends");
    } else if (fact.reference != nullptr && !is_changed_by_steps(action, effect.fact)) {
      warn(fmt::format("it does not say what '{}' becomes; 'set' that in a step", entry.key));
    } else if (binding_.params.contains(entry.key) &&
               !binding_.scope(kind_).members.contains(entry.key)) {
      warn("a parameter never changes; use a variable");
    }
  }
}

void Facts::add_effects(const Node& action, ScriptBinder& script) {
  const Span site = action["effects"].key_span;
  std::vector<plan::Effect> effects = operator_of(action).effects;
  std::erase_if(effects, [&](const plan::Effect& effect) { return !comes_about(action, effect); });
  expr::Builder amounts;
  step::Transfer transfer{step::Transfer::Way::produce};
  std::vector<Id> values = {amounts.constant(0)};
  for (const plan::Effect& effect : effects) {
    const Known& fact = known_[effect.fact];
    if (fact.own == nullptr || fact.own->origin != Member::Origin::stock) continue;
    transfer.amounts.push_back(
        {fact.own->field, binding_.label(fact.entry->key), false, effect.value < 0});
    values.push_back(amounts.constant(std::abs(effect.value)));
  }
  if (!transfer.amounts.empty()) script.append({std::move(transfer), amounts.finish(values), site});

  Compiler compiler(binding_, kind_);
  expr::Builder& code = compiler.code();
  step::Set set;
  std::vector<Id> outputs;
  for (const plan::Effect& effect : effects) {
    if (const Member* reference = known_[effect.fact].reference) {
      add_fields(*reference, set.fields);
      outputs.resize(set.fields.size(),
                     code.constant(reference->domain.type == Type::place ? nowhere : 0));
      continue;
    }
    const Member& member = *known_[effect.fact].own;
    if (member.origin == Member::Origin::stock) continue;
    const Variable& variable = binding_.kind(kind_).variables[member.variable];
    const Id value = code.constant(effect.value);
    outputs.push_back(effect.adds ? code.clamp(code.op(Op::add, compiler.own(member.field), value),
                                               variable.low, variable.high)
                                  : value);
    set.fields.push_back(member.field);
  }
  for (const FieldId field : set.fields) binding_.scope(kind_).written.push_back(field);
  if (!outputs.empty()) script.append({std::move(set), compiler.finish(outputs), site});
}

}  // namespace fuzzysim::model
