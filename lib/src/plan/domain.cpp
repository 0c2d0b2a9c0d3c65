#include "plan/domain.hpp"

namespace fuzzysim::plan {
namespace {

using Demand = Domain::Direction::Demand;

/// A bound that the fact's own range ensures is no demand.
std::vector<Demand> demands_of(std::span<const Condition> conditions,
                               std::span<const Range> facts) {
  std::vector<Demand> demands;
  for (const auto& [fact, range] : conditions) {
    if (range.low > facts[fact].low) demands.push_back({2 * fact, range.low});
    if (range.high < facts[fact].high) demands.push_back({2 * fact + 1, -range.high});
  }
  return demands;
}

/// How far an action can move a fact in a direction; negative if it moves it back.
Level gain_of(const Operator& action, std::uint32_t direction, std::span<const Range> facts) {
  const bool raises = direction % 2 == 0;
  for (const Effect& effect : action.effects) {
    if (effect.fact != direction / 2) continue;
    if (effect.adds) return raises ? effect.value : -effect.value;
    const Range range = facts[effect.fact];
    return effect.value != (raises ? range.low : range.high) ? most_level : 0;
  }
  return 0;
}

struct Relevance {
  std::vector<bool> directions;
  std::vector<bool> actions;
};

Relevance relevance_of(std::span<const Range> facts, std::span<const Operator> actions,
                       std::span<const Condition> wants) {
  Relevance relevant{std::vector<bool>(2 * facts.size()), std::vector<bool>(actions.size())};
  for (std::vector<Demand> open = demands_of(wants, facts); !open.empty();) {
    const std::uint32_t direction = open.back().direction;
    open.pop_back();
    if (relevant.directions[direction]) continue;
    relevant.directions[direction] = true;
    for (std::size_t a = 0; a < actions.size(); ++a) {
      if (relevant.actions[a] || gain_of(actions[a], direction, facts) <= 0) continue;
      relevant.actions[a] = true;
      for (const Demand& demand : demands_of(actions[a].needs, facts)) open.push_back(demand);
    }
  }
  return relevant;
}

void add_source(Domain::Direction& direction, std::uint32_t number, Level gain,
                const Operator& action, std::span<const Range> facts) {
  std::vector<Demand> own = demands_of(action.needs, facts);
  for (Demand& demand : own) {
    const Range range = facts[demand.direction / 2];
    const Level end = demand.direction % 2 == 0 ? range.low : -range.high;
    demand.used = std::clamp(-gain_of(action, demand.direction, facts), 0, demand.level - end);
  }
  std::vector<Demand> common;
  for (const Demand& demand : direction.sources.empty() ? own : direction.demands) {
    for (const Demand& other : own) {
      if (other.direction != demand.direction) continue;
      common.push_back({demand.direction, std::min(demand.level, other.level),
                        std::min(demand.used, other.used)});
    }
  }
  direction.demands = std::move(common);
  direction.sources.push_back({number, gain});
  direction.most_gain = std::max(direction.most_gain, gain);
}

}  // namespace

Domain::Domain(std::span<const Range> all_facts, std::span<const Operator> all_actions,
               std::span<const Condition> all_wants) {
  const Relevance relevant = relevance_of(all_facts, all_actions, all_wants);
  constexpr std::uint32_t dropped = UINT32_MAX;
  std::vector<std::uint32_t> numbers(all_facts.size(), dropped);
  for (std::uint32_t f = 0; f < all_facts.size(); ++f) {
    const std::size_t raising = std::size_t{2} * f;
    if (!relevant.directions[raising] && !relevant.directions[raising + 1]) continue;
    numbers[f] = static_cast<std::uint32_t>(facts.size());
    facts.push_back(all_facts[f]);
    fact_origins.push_back(f);
  }
  const auto renumbered = [&](auto list) {
    for (auto& each : list) each.fact = numbers[each.fact];
    std::erase_if(list, [](const auto& each) { return each.fact == dropped; });
    return list;
  };
  wants = renumbered(std::vector(all_wants.begin(), all_wants.end()));
  for (std::uint32_t a = 0; a < all_actions.size(); ++a) {
    if (!relevant.actions[a]) continue;
    actions.push_back({renumbered(all_actions[a].needs), renumbered(all_actions[a].effects)});
    action_origins.push_back(a);
  }

  wanted = demands_of(wants, facts);
  directions.resize(2 * facts.size());
  served.resize(actions.size());
  for (std::uint32_t d = 0; d < directions.size(); ++d) {
    if (!relevant.directions[2 * fact_origins[d / 2] + d % 2]) continue;
    for (std::uint32_t a = 0; a < actions.size(); ++a) {
      const Level gain = gain_of(actions[a], d, facts);
      if (gain <= 0) continue;
      add_source(directions[d], a, gain, actions[a], facts);
      ++served[a];
    }
  }
}

}  // namespace fuzzysim::plan
