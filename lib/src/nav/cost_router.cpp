#include "nav/cost_router.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include "nav/smoothing.hpp"

namespace fuzzysim::nav {
namespace {

/// An unaimed field costs about as much as this many aimed ones.
constexpr std::size_t trips_worth_a_field = 8;
constexpr std::size_t most_fields = 32;
constexpr std::size_t most_cells_kept = std::size_t{1} << 25;
constexpr std::size_t demand_slots = 4096;
constexpr std::size_t traces_per_task = 64;

/// Turns the path that a field gives into a few straight legs that cost no more.
class Tracer {
 public:
  Tracer(const WalkMap& map, const CostMap& costs, const CostField& field, const CostedTrip& trip)
      : map_(map), costs_(costs), field_(field), trip_(trip) {}

  void trace(Cell start, Route& route) {
    const bool arrives = find_bends(start) && trip_.stop_short == 0;
    const auto stop = [&](std::size_t i) {
      return i < count_ ? map_.shape().centre(bends_[i]) : trip_.to;
    };
    const std::size_t last = arrives ? count_ : count_ - 1;
    Point here = route.count == 0 ? trip_.from : route.waypoints[0];
    route.outcome = Outcome::partial;
    for (std::size_t next = 0, from = 0; next <= last && route.count < Route::capacity;
         from = next++) {
      while (next < last && saves(from, std::min(next + 1, count_ - 1)) &&
             map_.line_is_open(here, stop(next + 1)))
        ++next;
      here = route.waypoints[route.count++] = stop(next);
      if (arrives && here == trip_.to) {
        route.outcome = Outcome::complete;
        return;
      }
    }
  }

 private:
  /// Returns whether they end at the goal.
  bool find_bends(Cell cell) {
    Move last;
    for (int moves = 0; moves < CostRouter::horizon && field_.cost_from(cell) > 0; ++moves) {
      const Point centre = map_.shape().centre(cell);
      if (moves > 0 && squared_length(centre - trip_.to) < trip_.stop_short * trip_.stop_short &&
          map_.line_is_open(centre, trip_.to))
        break;
      const Move move = field_.move_from(cell, last);
      if (std::exchange(last, move) != move) bends_[count_++] = cell;
      cell = moved(cell, move);
    }
    bends_[count_++] = cell;
    return field_.cost_from(cell) == 0;
  }

  bool saves(std::size_t from, std::size_t to) const {
    if (to <= from + 1) return true;
    const Cell a = bends_[from];
    const Cell b = bends_[to];
    const double cells = std::sqrt(
        static_cast<double>((b.col - a.col) * (b.col - a.col) + (b.row - a.row) * (b.row - a.row)));
    return costs_.mean_along(a, b) * cells * 2 * CostField::straight <=
           static_cast<double>(field_.cost_from(a) - field_.cost_from(b));
  }

  const WalkMap& map_;
  const CostMap& costs_;
  const CostField& field_;
  const CostedTrip& trip_;
  std::array<Cell, CostRouter::horizon + 1> bends_;
  std::size_t count_ = 0;
};

/// Settles a trip that needs no search, and returns the start of any other.
std::optional<Cell> try_direct(const WalkMap& map, const CostMap& costs, const CostedTrip& trip,
                               Route& route) {
  const std::optional<Cell> start = begin_route(map, {trip.from, trip.to}, route);
  if (!start || trip.stop_short > 0) return start;
  const Cell goal = map.shape().cell_at(trip.to);
  const bool is_cheapest =
      octile_cost(*start, goal) <= diagonal_cost || costs.mean_along(*start, goal) == costs.least();
  if (!is_cheapest || !map.line_is_open(route.count == 0 ? trip.from : route.waypoints[0], trip.to))
    return start;
  route.waypoints[route.count++] = trip.to;
  route.outcome = Outcome::complete;
  return std::nullopt;
}

}  // namespace

CostField* CostRouter::field_for(const WalkMap& map, const CostMap& costs, Cell goal,
                                 std::size_t trips) {
  auto kept =
      std::find_if(kept_.begin(), kept_.end(), [&](const Kept& each) { return each.goal == goal; });
  if (kept == kept_.end()) {
    if (++demand_total_ % demand_slots == 0) demand_.assign(demand_slots, 0);
    std::uint16_t& demand = demand_[(static_cast<std::size_t>(goal.row) * 2654435761U +
                                     static_cast<std::size_t>(goal.col)) %
                                    demand_slots];
    demand = static_cast<std::uint16_t>(std::min(demand + trips, trips_worth_a_field));
    if (demand < trips_worth_a_field) return nullptr;
    demand = 0;
    std::size_t cells = 0;
    for (const Kept& each : kept_) cells += each.field.cells_held();
    kept = std::min_element(kept_.begin(), kept_.end(),
                            [](const Kept& a, const Kept& b) { return a.last_used < b.last_used; });
    const bool has_room = kept_.size() < most_fields && cells < most_cells_kept;
    if (kept == kept_.end() || (kept->goal && has_room)) kept = kept_.emplace(kept_.end());
    kept->goal = goal;
    kept->field.open(map.open_cells(), costs, goal, std::nullopt);
  }
  kept->last_used = ++uses_;
  return &kept->field;
}

void CostRouter::route(const WalkMap& map, const CostMap& costs, std::span<const CostedTrip> trips,
                       std::span<Route> routes, Workers& workers) {
  const std::pair revisions(map.revision(), costs.revision());
  if (std::exchange(revisions_, revisions) != revisions || demand_.empty()) {
    demand_.assign(demand_slots, 0);
    for (Kept& kept : kept_) {
      kept.goal.reset();
      kept.last_used = 0;
    }
  }
  searches_.clear();
  for (std::size_t i = 0; i < trips.size(); ++i) {
    if (const auto start = try_direct(map, costs, trips[i], routes[i]))
      searches_.push_back({*start, map.shape().cell_at(trips[i].to), i});
  }
  std::sort(searches_.begin(), searches_.end(), [](const Search& a, const Search& b) {
    return std::tie(a.goal.row, a.goal.col, a.trip) < std::tie(b.goal.row, b.goal.col, b.trip);
  });
  const auto trace = [&](const CostField& field, const Search& search) {
    Tracer(map, costs, field, trips[search.trip]).trace(search.start, routes[search.trip]);
  };

  alone_.clear();
  for (auto first = searches_.begin(); first != searches_.end();) {
    const auto last = std::find_if(first, searches_.end(),
                                   [&](const Search& other) { return other.goal != first->goal; });
    CostField* field = field_for(map, costs, first->goal, static_cast<std::size_t>(last - first));
    shared_.clear();
    for (; first != last; ++first)
      (field != nullptr && field->reach(first->start) ? shared_ : alone_).push_back(*first);
    for_each_in_tasks(workers, shared_.size(), traces_per_task,
                      [&](std::size_t i, unsigned) { trace(*field, shared_[i]); });
  }
  aimed_.resize(workers.count());
  for_each_in_tasks(workers, alone_.size(), 4, [&](std::size_t i, unsigned worker) {
    const Search& search = alone_[i];
    aimed_[worker].open(map.open_cells(), costs, search.goal, search.start);
    if (aimed_[worker].reach(search.start)) return trace(aimed_[worker], search);
    routes[search.trip] = Route{.outcome = Outcome::gave_up};
  });
}

}  // namespace fuzzysim::nav
