#include "plan/obstacle.hpp"

namespace fuzzysim::plan {
namespace {

using Cause = Obstacle::Cause;

class Inquiry {
 public:
  Inquiry(const Domain& domain, Situation situation, std::size_t budget)
      : domain_(domain), situation_(situation), budget_(budget) {
    for (const Level level : situation.facts) spans_.push_back({level, level});
    while (widen_spans()) {
    }
  }

  Obstacle run() {
    Obstacle obstacle;
    std::optional<Obstacle::Link> link = first_beyond_reach(domain_.wants, std::nullopt);
    if (!link && search(domain_.wants) == Plan::Outcome::none) obstacle.cause = Cause::not_together;
    while (link) {
      const Condition condition = link->condition;
      const bool seen = std::any_of(obstacle.chain.begin(), obstacle.chain.end(),
                                    [&](const auto& each) { return each.condition == condition; });
      obstacle.chain.push_back(*link);
      obstacle.cause = seen ? Cause::circle : Cause::no_source;
      link = seen ? std::nullopt : descend(condition, obstacle);
    }
    return obstacle;
  }

 private:
  bool may_hold(Condition condition) const {
    const Range span = spans_[condition.fact];
    return span.high >= condition.range.low && span.low <= condition.range.high;
  }

  /// Supposes that nothing is ever lost. That settles what a search of endless counts could not.
  bool widen_spans() {
    bool widened = false;
    for (std::size_t a = 0; a < domain_.actions.size(); ++a) {
      const Operator& action = domain_.actions[a];
      if (situation_.costs[a] >= barred ||
          !std::all_of(action.needs.begin(), action.needs.end(),
                       [&](Condition need) { return may_hold(need); }))
        continue;
      for (const Effect& effect : action.effects) {
        const Range range = domain_.facts[effect.fact];
        Level reached = effect.value;
        if (effect.adds) reached = effect.value > 0 ? range.high : range.low;
        Range& span = spans_[effect.fact];
        widened |= !span.contains(reached);
        span = {std::min(span.low, reached), std::max(span.high, reached)};
      }
    }
    return widened;
  }

  Plan::Outcome search(std::span<const Condition> wants) {
    const Domain part(domain_.facts, domain_.actions, wants);
    std::vector<Level> facts(part.facts.size());
    std::vector<float> costs(part.actions.size());
    for (std::size_t f = 0; f < facts.size(); ++f)
      facts[f] = situation_.facts[part.fact_origins[f]];
    for (std::size_t a = 0; a < costs.size(); ++a)
      costs[a] = situation_.costs[part.action_origins[a]];
    return planner_.find(part, {facts, costs}, budget_).outcome;
  }

  std::optional<Obstacle::Link> first_beyond_reach(std::span<const Condition> conditions,
                                                   std::optional<std::uint32_t> needed_by) {
    for (const Condition& condition : conditions) {
      if (!may_hold(condition) || search({&condition, 1}) == Plan::Outcome::none)
        return Obstacle::Link{condition, needed_by};
    }
    return std::nullopt;
  }

  bool leads_to(const Operator& action, Condition condition) const {
    const bool too_low = situation_.facts[condition.fact] < condition.range.low;
    return std::any_of(action.effects.begin(), action.effects.end(), [&](const Effect& effect) {
      return effect.fact == condition.fact &&
             (effect.adds ? (effect.value > 0) == too_low : condition.range.contains(effect.value));
    });
  }

  /// The next link below a condition; or else it sets the cause.
  std::optional<Obstacle::Link> descend(Condition condition, Obstacle& obstacle) {
    for (std::uint32_t a = 0; a < domain_.actions.size(); ++a) {
      if (!leads_to(domain_.actions[a], condition)) continue;
      if (situation_.costs[a] >= barred) {
        obstacle.cause = Cause::barred_source;
        obstacle.action = a;
        return std::nullopt;
      }
      if (const auto link = first_beyond_reach(domain_.actions[a].needs, a)) return link;
      obstacle.cause = Cause::not_together;
    }
    return std::nullopt;
  }

  const Domain& domain_;
  Situation situation_;
  std::size_t budget_;
  std::vector<Range> spans_;  ///< By fact: it never leaves these.
  Planner planner_;
};

}  // namespace

Obstacle find_obstacle(const Domain& domain, Situation situation, std::size_t budget) {
  return Inquiry(domain, situation, budget).run();
}

}  // namespace fuzzysim::plan
