#include "insight/powers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "replay/card.hpp"

namespace fuzzysim::player {
namespace {

using model::Power;
using Verb = model::Handling::Verb;

std::string spaced(std::string name) {
  std::replace(name.begin(), name.end(), '_', ' ');
  return name;
}

bool takes_swing(const Power& power) {
  return std::any_of(power.inputs.begin(), power.inputs.end(), [](const Power::Input& input) {
    return input.use == Power::Input::Use::velocity || input.use == Power::Input::Use::up;
  });
}

/// Null unless the kind can be both grabbed and thrown, since what is grabbed must be let go again.
const Power* letting_go_of(const model::Model& model, std::size_t kind) {
  const Power* chosen = nullptr;
  bool can_be_grabbed = false;
  for (const Power& power : model.powers) {
    if (!power.targets[kind]) continue;
    can_be_grabbed |= power.handling.verb == Verb::grab;
    if (power.handling.verb != Verb::let_go) continue;
    if (chosen == nullptr || (takes_swing(power) && !takes_swing(*chosen))) chosen = &power;
  }
  return can_be_grabbed ? chosen : nullptr;
}

/// The kinds that the bare hand grabs, or lets go, with this power.
model::KindSet handled_by(const model::Model& model, const Power& power) {
  model::KindSet kinds;
  for (std::size_t kind = 0; kind < model.kinds.size(); ++kind) {
    const Power* letting_go = power.targets[kind] ? letting_go_of(model, kind) : nullptr;
    kinds[kind] =
        letting_go == &power || (letting_go != nullptr && power.handling.verb == Verb::grab);
  }
  return kinds;
}

Tool::Use use_of(const Power& power, bool is_by_hand) {
  const Verb verb = power.handling.verb;
  if (power.targets.none()) return verb == Verb::spawn ? Tool::Use::placed : Tool::Use::thrown;
  if (!is_by_hand) return Tool::Use::pointed;
  return verb == Verb::grab ? Tool::Use::grab : Tool::Use::let_go;
}

Tool::Choice choice_of(const Power::Input& input) {
  constexpr std::size_t most_options = 16;
  Tool::Choice choice{spaced(input.name)};
  for (const auto& [name, label] : input.labels) {
    if (choice.options.size() == most_options) break;
    if (input.usual && input.usual->label == name)
      choice.usual = static_cast<std::uint8_t>(choice.options.size());
    choice.options.push_back(spaced(name));
  }
  return choice;
}

Tool tool_of(const model::Model& model, const Power& power) {
  const model::Handling& handling = power.handling;
  Tool tool{spaced(model.label(power.name)), power.about};
  for (const Power::Price& price : power.prices) {
    tool.price += fmt::format("{}{} {}", tool.price.empty() ? "" : ", ",
                              price.amount ? card_number(*price.amount) : "some",
                              spaced(model.label(price.name)));
  }
  const model::KindSet handled = handled_by(model, power);
  tool.use = use_of(power, handled.any());
  // The world has no role.
  tool.targets = (handled.any() ? handled : power.targets) >> 1;
  if (tool.use == Tool::Use::placed) tool.placed_role = model::index(handling.spawned) - 1;
  tool.reach = handling.reach;
  tool.colour = handling.verb == Verb::douse ? 0x3FA9FF : 0xB8F27C;
  if (handling.verb == Verb::ignite) tool.colour = 0xFF7A1F;
  for (const Power::Input& input : power.inputs) {
    tool.can_move |= input.use == Power::Input::Use::to;
    if (input.type == model::Type::label && tool.choices.size() < Tool::most_choices)
      tool.choices.push_back(choice_of(input));
  }
  return tool;
}

/// Two decimals are finer than any hand, and short to read in a file of events.
float tidy(float value) { return static_cast<float>(std::round(value * 100.0) / 100) + 0.0F; }
trace::Value tidy_place(vec2 place) {
  return trace::Value::of_place({tidy(place.x), tidy(place.y)});
}

/// None if the input is left to its usual value.
std::optional<trace::Value> value_from_hand(const Power::Input& input, const Deed& deed,
                                            bool is_carrying) {
  using Use = Power::Input::Use;
  const auto number = [&](float value) {
    return trace::Value::of_number(std::clamp(tidy(value), input.low, input.high));
  };
  switch (is_carrying ? input.use : Use::other) {
    case Use::to: return tidy_place(deed.place);
    case Use::height: return number(deed.place.z);
    case Use::velocity: return tidy_place(deed.velocity);
    case Use::up: return number(deed.velocity.z);
    case Use::other: break;
  }
  if (input.usual) return std::nullopt;
  switch (input.type) {
    case model::Type::label: return trace::Value::of_label(input.labels[0].first);
    case model::Type::place: return tidy_place(deed.place);
    case model::Type::entity: return trace::Value();
    default: return number(0);
  }
}

}  // namespace

Powers::Powers(const model::Model& model) : model_(model) {
  model::KindSet payers = 1;
  Toolbox toolbox;
  for (const Power& power : model.powers) {
    toolbox.tools.push_back(tool_of(model, power));
    for (const model::KindId payer : power.payers) {
      payers.set(model::index(payer));
      for (const Power::Price& price : power.prices) add_purse(payer, price.field, price.name);
    }
  }
  for (std::size_t kind = 0; kind < model.kinds.size(); ++kind) {
    for (const model::Stock& stock : model.kinds[kind].stocks) {
      if (payers[kind]) add_purse(static_cast<model::KindId>(kind), stock.field, stock.name);
    }
  }
  for (const Purse& purse : purses_) toolbox.purses.push_back(spaced(model.label(purse.name)));
  toolbox_ = std::make_shared<const Toolbox>(std::move(toolbox));
}

void Powers::add_purse(model::KindId holder, model::FieldId field, model::LabelId name) {
  auto purse = std::find_if(purses_.begin(), purses_.end(),
                            [&](const Purse& each) { return each.field == field; });
  if (purse == purses_.end()) purse = purses_.insert(purse, {field, name});
  purse->holders.set(model::index(holder));
}

double Powers::content(const sim::State& state, model::KindId holder, model::FieldId field) const {
  const model::Variable* variable = model_.kind(holder).variable(field);
  if (variable == nullptr) return 0;
  const float floor = variable->is_bounded() ? variable->low : 0;
  double total = 0;
  for (const float value : state[holder][field]) total += std::max(0.0F, value - floor);
  return total;
}

Funds Powers::funds(const sim::State& state) const {
  Funds funds;
  for (const Purse& purse : purses_) {
    double& amount = funds.amounts.emplace_back();
    for (std::size_t kind = 0; kind < model_.kinds.size(); ++kind) {
      if (purse.holders[kind])
        amount += content(state, static_cast<model::KindId>(kind), purse.field);
    }
  }
  for (const Power& power : model_.powers) {
    const auto can_be_paid = [&](const Power::Price& price) {
      double total = 0;
      for (const model::KindId payer : power.payers) total += content(state, payer, price.field);
      return total >= price.amount.value_or(0);
    };
    funds.suffice.push_back(std::all_of(power.prices.begin(), power.prices.end(), can_be_paid));
  }
  return funds;
}

trace::Command Powers::command_for(const Deed& deed) const {
  const Power& power = model_.powers[deed.tool];
  const Tool& tool = toolbox_->tools[deed.tool];
  trace::Command command{
      0, model_.label(power.name),
      power.targets.any() ? trace::Value::of_entity(deed.entity) : tidy_place(deed.place)};
  const bool is_carrying = tool.use == Tool::Use::grab || tool.use == Tool::Use::let_go;
  std::size_t choice = 0;
  for (const Power::Input& input : power.inputs) {
    const std::optional<trace::Value> value =
        input.type == model::Type::label && choice < tool.choices.size()
            ? trace::Value::of_label(input.labels[deed.options[choice++]].first)
            : value_from_hand(input, deed, is_carrying);
    if (value && (input.type == model::Type::label || value != input.usual))
      command.inputs.push_back({input.name, *value});
  }
  return command;
}

Verdict Powers::verdict_on(const Deed& deed, sim::Simulation& simulation) const {
  const sim::Appraisal appraisal = simulation.appraise(command_for(deed));
  Verdict verdict{deed, appraisal.has_target, appraisal.is_allowed};
  for (std::size_t i = 0; i < purses_.size(); ++i) {
    if (purses_[i].name == appraisal.lacking) verdict.lacking = i;
  }
  return verdict;
}

}  // namespace fuzzysim::player
