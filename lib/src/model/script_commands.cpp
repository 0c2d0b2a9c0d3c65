// The steps that act on others.
#include <fmt/format.h>

#include "model/inputs.hpp"
#include "model/script_binder.hpp"

namespace fuzzysim::model {

// Only the world may, so no entity is ever sent to the same step twice at once.
void ScriptBinder::add_each(const Node& node, Compiler& compiler) {
  const Node& who = node["each"];
  if (kind_id_ != KindId::world) {
    return binding_.diagnostics.error(
        who.key_span, "'each' belongs in an event, a power or a trigger of the world");
  }
  if (!node["does"].present()) binding_.diagnostics.error(who.key_span, "'each' needs 'does'");
  const bool is_name = who.syntax->form == Syntax::Form::name && !compiler.knows(who.syntax->text);
  step::Each each{{}, !is_name};
  Value entity{{Type::entity}, compiler.code().constant(0)};
  const std::size_t errors_before = binding_.diagnostics.error_count();
  if (is_name) {
    binding_.attempt([&] {
      entity.domain.kinds = binding_.scope(binding_.kind_named(who.syntax->text, who.span)).family;
    });
  } else {
    entity = compiler.entity(who);
  }
  if (binding_.diagnostics.error_count() != errors_before) return;
  if (node["within"].present() != node["around"].present() ||
      (!is_name && node["within"].present())) {
    binding_.diagnostics.error(who.key_span, is_name
                                                 ? "'within' and 'around' go together"
                                                 : "'within' is for a kind, not for one entity");
  }
  const Value centre =
      node["around"].present() ? compiler.target(node["around"]).first : compiler.position();
  const Id radius = compiler.number(node["within"], nowhere, Bounds::from(0));
  const std::string owner = name_for(node["does"], "each");
  for (std::size_t i = 1; i < binding_.model.kinds.size(); ++i) {
    if (!entity.domain.kinds[i]) continue;
    ScriptBinder script(binding_, static_cast<KindId>(i), owner, false, inputs_);
    script.add_steps(node["does"]);
    script.end(step::End::Of::reaction);
    each.scripts.emplace_back(static_cast<KindId>(i), script.start());
  }
  append(
      {std::move(each), compiler.finish({centre.id, centre.y, radius, entity.id}), who.key_span});
}

void ScriptBinder::add_cast(const Node& node, Compiler& compiler) {
  const Node& name = node["cast"];
  if (inputs_ != nullptr && inputs_->is_power)
    return binding_.diagnostics.error(name.key_span, "a power cannot cast another");
  if (!in_action_ && node["on_fail"].present()) {
    binding_.diagnostics.warning(
        node["on_fail"].key_span,
        "this never runs: a cast is refused only after its trigger or event is over",
        "test what it needs with 'if', or cast it in an action");
  }
  const auto number = binding_.place_of(binding_.root["powers"], name, "power");
  if (!number) return;
  const InputScope& scope = binding_.power_scopes[*number];
  const Node& target = node["target"];
  const KindSet kinds = binding_.model.powers[*number].targets;
  std::vector<Id> outputs = {compiler.own(FieldId::x), compiler.own(FieldId::y),
                             compiler.code().constant(0)};
  if (target.present()) {
    const auto [place, entity] = compiler.target(target);
    require_on_map(target, compiler, place);
    outputs = {place.id, place.y, entity};
    if (kinds.any() && (compiler.entity(target).domain.kinds & kinds).none() &&
        !target.syntax->is_name("none"))
      binding_.diagnostics.error(target.span, "this is never of a kind that the power targets");
  } else if (kinds.any()) {
    binding_.diagnostics.error(name.span, fmt::format("'{}' needs a 'target'", name.text));
  }
  add_all(outputs, given_inputs(binding_, compiler, scope,
                                binding_.root["powers"][name.text]["inputs"], name, node["with"]));
  append(
      {step::Cast{static_cast<std::uint32_t>(*number)}, compiler.finish(outputs), name.key_span});
}

void ScriptBinder::add_carrying(const Node& node, Compiler& compiler) {
  const Node& whom = node[node.text];
  const Value entity = compiler.entity(whom);
  bool possible = false;
  for (std::size_t i = 0; i < binding_.model.kinds.size(); ++i) {
    const Kind& kind = binding_.model.kinds[i];
    possible |= entity.domain.kinds[i] && kind.carriage && !kind.solid;
  }
  if (!possible) {
    binding_.diagnostics.error(whom.span, "this is never of a kind that can leave the ground",
                               "such a kind has 'altitude: 0', and is not solid");
  }
  if (node.text == "grab") {
    const Value to = compiler.target(node["to"].present() ? node["to"] : whom).first;
    const Id height = compiler.number(node["height"], 3, Bounds::from(0));
    append({step::Grab{}, compiler.finish({entity.id, to.id, to.y, height}), whom.key_span});
    return;
  }
  const Value velocity = compiler.target(node["velocity"]).first;
  const Id up = compiler.number(node["up"], 0);
  append({step::Throw{}, compiler.finish({entity.id, velocity.id, velocity.y, up}), whom.key_span});
}

}  // namespace fuzzysim::model
