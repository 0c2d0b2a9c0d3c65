#include "plan/estimate.hpp"

#include <cmath>

namespace fuzzysim::plan {
namespace {

Cost share_of(Cost cost, std::int64_t parts) {
  return parts == 1 ? cost : std::floor(cost / static_cast<Cost>(parts));
}

}  // namespace

void Estimate::prepare(const Domain& domain, std::span<const Cost> costs) {
  domain_ = &domain;
  tallies_.resize(domain.directions.size());
  short_.resize(domain.directions.size());
  for (std::size_t d = 0; d < tallies_.size(); ++d) {
    Tally tally{impossible, impossible};
    for (const auto [action, gain] : domain.directions[d].sources) {
      const Cost share = share_of(costs[action], domain.served[action]);
      if (share == impossible) continue;
      tally.least = std::min(tally.least, share);
      tally.per_unit = std::min(tally.per_unit, gain == most_level ? 0 : share_of(share, gain));
    }
    tallies_[d] = tally;
  }
}

Cost Estimate::operator()(const Level* facts) {
  std::size_t count = 0;
  const auto ask = [&](std::uint32_t direction, std::int64_t level) {
    const Level now = direction % 2 == 0 ? facts[direction / 2] : -facts[direction / 2];
    Level& shortfall = tallies_[direction].shortfall;
    if (level - now <= shortfall) return;
    if (shortfall == 0) short_[count++] = direction;
    shortfall = static_cast<Level>(std::min<std::int64_t>(level - now, most_level));
  };
  for (const auto& want : domain_->wanted) ask(want.direction, want.level);
  for (std::size_t i = 0; i < count; ++i) {
    const Domain::Direction& direction = domain_->directions[short_[i]];
    const Level shortfall = tallies_[short_[i]].shortfall;
    const bool repeats = shortfall > direction.most_gain && direction.most_gain > 0;
    const std::int64_t further_uses = repeats ? (shortfall - 1) / direction.most_gain : 0;
    for (const auto& demand : direction.demands)
      ask(demand.direction, demand.level + further_uses * demand.used);
  }
  Cost total = 0;
  for (std::size_t i = 0; i < count; ++i) {
    Tally& tally = tallies_[short_[i]];
    total += std::max(tally.least, tally.per_unit * tally.shortfall);
    tally.shortfall = 0;
  }
  return total;
}

}  // namespace fuzzysim::plan
