#include <fmt/format.h>

#include <algorithm>

#include "model/domain.hpp"
#include "model/script_binder.hpp"
#include "model/stages.hpp"

namespace fuzzysim::model {
namespace {

Member declare_argument(Binding& binding, Power& power, const Domain& domain, const Node& node) {
  Kind& world = binding.kind(KindId::world);
  Member member{Member::Origin::variable, domain, {}, {}, world.variables.size(), &node};
  for (FieldId* field : {&member.field, &member.y_field}) {
    *field = power.arguments.emplace_back(binding.hidden_field(KindId::world, node.key_span));
    Variable& variable = world.variables.emplace_back(
        Variable{.name = node.key, .field = *field, .type = domain.type, .shown = false});
    if (const auto range = binding.range(node["range"])) {
      variable.low = range->x;
      variable.high = range->y;
    }
    if (domain.type == Type::entity) world.references.push_back(*field);
    if (domain.type != Type::place) break;
  }
  return member;
}

/// In the order in which they are named, each with those that extend it.
std::vector<KindId> kinds_named(Binding& binding, const Node& names, bool or_world) {
  std::vector<KindId> kinds;
  for (const Node& name : names) {
    if (!name.usable()) continue;
    binding.attempt([&] {
      const bool is_world = or_world && name.text == "world";
      const KindSet family =
          binding.scope(is_world ? KindId::world : binding.kind_named(name.text, name.span)).family;
      for (std::size_t i = 0; i < binding.scopes.size(); ++i) {
        const auto kind = static_cast<KindId>(i);
        if (family[i] && std::count(kinds.begin(), kinds.end(), kind) == 0) kinds.push_back(kind);
      }
    });
  }
  return kinds;
}

Power::Price price_of(Binding& binding, const Power& power, const Node& entry) {
  std::optional<FieldId> field;
  for (const KindId payer : power.payers) {
    const KindScope& scope = binding.scope(payer);
    if (scope.incomplete) throw Mistake{};
    if (!scope.members.contains(entry.key)) continue;
    const Member& member = variable_named(binding, payer, entry);
    if (member.domain.type != Type::number)
      throw Mistake{entry.key_span, "only a number can be paid"};
    field = member.field;
  }
  if (field) return {*field, binding.label(entry.key)};
  throw Mistake{entry.key_span, fmt::format("no one who pays for this has '{}'", entry.key),
                "make it a variable or stock of the world, or name its holders in 'paid_by'"};
}

}  // namespace

void declare_powers(Binding& binding) {
  for (const Node& node : binding.root["powers"]) {
    Power& power = binding.model.powers.emplace_back(Power{binding.label(node.key)});
    for (const KindId kind : kinds_named(binding, node["targets"], false))
      power.targets.set(index(kind));
    const Member place = declare_argument(binding, power, {Type::place}, node);
    const Member entity =
        declare_argument(binding, power, {Type::entity, nullptr, nullptr, power.targets}, node);
    PowerScope& scope = binding.power_scopes.emplace_back();
    scope.emplace_back("target", node["targets"].present() ? entity : place);
    for (const Node& input : node["inputs"]) {
      Domain domain;
      binding.attempt([&] {
        if (input.key == "target")
          throw Mistake{input.key_span, "'target' is built in", "choose another name"};
        domain = domain_of(binding, input, nullptr);
      });
      scope.emplace_back(input.key, declare_argument(binding, power, domain, input));
    }
  }
}

void bind_powers(Binding& binding) {
  for (std::size_t i = 0; i < binding.model.powers.size(); ++i) {
    const Node& node = binding.root["powers"].children[i];
    Power& power = binding.model.powers[i];
    const std::string owner = "powers." + node.key;
    power.payers = node["paid_by"].present() ? kinds_named(binding, node["paid_by"], true)
                                             : std::vector{KindId::world};
    Compiler compiler(binding, KindId::world, owner);
    define_arguments(compiler, &binding.power_scopes[i]);
    std::vector<Id> outputs = {compiler.holds(node["when"], 1)};
    const Compiler::Guard when_allowed(compiler, outputs[0]);
    for (const Node& entry : node["cost"]) {
      binding.attempt([&] { power.prices.push_back(price_of(binding, power, entry)); });
      outputs.push_back(compiler.number(entry, 0, Bounds::from(0)));
    }
    power.terms = compiler.finish(outputs);
    ScriptBinder script(binding, KindId::world, owner, false, &binding.power_scopes[i]);
    script.add_steps(node["do"]);
    script.end(step::End::Of::reaction);
    power.start = script.start();
  }
}

}  // namespace fuzzysim::model
