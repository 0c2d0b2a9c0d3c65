#pragma once

#include <limits>
#include <span>
#include <vector>

#include "plan/domain.hpp"

namespace fuzzysim::plan {

/// Costs are whole numbers of a small unit, so that their sums are exact and ties are ties.
using Cost = double;
inline constexpr Cost impossible = std::numeric_limits<Cost>::infinity();

/// A bound that the cost of reaching the wants is never below. It works back from the wants to what
/// every way of meeting them needs, and adds up the cheapest way to move each such fact far enough.
/// An action's cost is shared among all that it moves, so none is counted twice.
class Estimate {
 public:
  /// `costs` are by action. Both must outlive the calls that follow.
  void prepare(const Domain& domain, std::span<const Cost> costs);
  Cost operator()(const Level* facts);

 private:
  struct Tally {
    Cost least = 0;     ///< The smallest share of any source.
    Cost per_unit = 0;  ///< The same, for each unit that it gains.
    Level shortfall = 0;
  };

  const Domain* domain_ = nullptr;
  std::vector<Tally> tallies_;  ///< By direction.
  std::vector<std::uint32_t> short_;
};

}  // namespace fuzzysim::plan
