#pragma once

#include <span>
#include <utility>
#include <vector>
#include "core/workers.hpp"
#include "nav/cost_field.hpp"
#include "nav/route.hpp"
#include "nav/walk_map.hpp"

namespace fuzzysim::nav {

struct CostedTrip : Trip {
  /// Above 0, the route is partial, and ends once it is this near the end and in sight of it.
  float stop_short = 0;
};

/// Finds the cheapest routes over one WalkMap and one CostMap. It keeps the fields of popular goals
/// from call to call, which changes no route: each depends only on the maps and its own trip.
class CostRouter {
 public:
  /// A route covers at most this many cells, and is partial if its path is longer.
  static constexpr int horizon = 128;

  void route(const WalkMap& map, const CostMap& costs, std::span<const CostedTrip> trips,
             std::span<Route> routes, Workers& workers);

 private:
  struct Search {
    Cell start;
    Cell goal;
    std::size_t trip = 0;
  };
  struct Kept {
    CostField field;
    std::optional<Cell> goal;
    std::uint64_t last_used = 0;
  };

  /// Null if the goal has not earned one.
  CostField* field_for(const WalkMap& map, const CostMap& costs, Cell goal, std::size_t trips);

  std::pair<std::uint64_t, std::uint64_t> revisions_;
  std::vector<Kept> kept_;
  std::vector<std::uint16_t> demand_;  ///< Recent trips by a hash of their goal.
  std::size_t demand_total_ = 0;
  std::uint64_t uses_ = 0;
  std::vector<CostField> aimed_;  ///< By worker.
  std::vector<Search> searches_;
  std::vector<Search> shared_;
  std::vector<Search> alone_;
};

}  // namespace fuzzysim::nav
