#include "nav/router.hpp"

#include <algorithm>
#include <cassert>
#include <optional>
#include <tuple>
#include <vector>

#include "nav/goal_flood.hpp"
#include "nav/jump_search.hpp"
#include "nav/smoothing.hpp"

namespace fuzzysim::nav {
namespace {

// A task should take some tens of microseconds to be worth waking a thread for.
constexpr std::size_t lines_per_task = 256;
constexpr std::size_t searches_per_task = 16;

/// Fewer trips to one cell than this are never worth a flood.
constexpr std::size_t smallest_crowd = 16;
/// A flood covers about this many cells in the time that a jump search takes for a node.
constexpr std::size_t flood_cells_per_node = 6;
/// Bounds a flood's memory, at 8 bytes for each corner that it meets.
constexpr std::size_t largest_flood = std::size_t{1} << 23;

/// A trip that has a path, but not a straight one.
struct Detour {
  Cell start;
  Cell goal;
  std::size_t trip = 0;
};

/// Brings trips to the same goal together, the farthest first.
bool by_goal(const Detour& a, const Detour& b) {
  if (a.goal != b.goal) return std::tie(a.goal.row, a.goal.col) < std::tie(b.goal.row, b.goal.col);
  return std::tuple(octile_cost(b.start, b.goal), a.start.row, a.start.col, a.trip) <
         std::tuple(octile_cost(a.start, a.goal), b.start.row, b.start.col, b.trip);
}

/// About how many cells are no farther from the path's end than its start is.
std::size_t cells_within(const Path& path, const GridShape& shape) {
  Cost cost = 0;
  for (std::size_t i = 1; i < path.size(); ++i) cost += octile_cost(path[i - 1], path[i]);
  const auto radius = static_cast<std::size_t>(cost / straight_cost);
  return std::min(3 * radius * radius, shape.size());
}

}  // namespace

struct Router::Scratch {
  struct alignas(64) ForWorker {
    std::vector<Detour> detours;
    JumpSearch search;
    Path path;
  };

  std::vector<ForWorker> for_worker;
  std::vector<Detour> detours;
  std::vector<Detour> alone;
  std::vector<Cell> starts;
  GoalFlood flood;
};

/// The work of one call.
class Router::Batch {
 public:
  Batch(const WalkMap& map, std::span<const Trip> trips, std::span<Route> routes, Workers& workers,
        Scratch& scratch)
      : map_(map), trips_(trips), routes_(routes), workers_(workers), scratch_(scratch) {}

  void run() {
    gather_detours();
    scratch_.alone.clear();
    for (auto first = scratch_.detours.begin(); first != scratch_.detours.end();) {
      const auto last = std::find_if(first, scratch_.detours.end(), [&](const Detour& other) {
        return other.goal != first->goal;
      });
      const std::span<const Detour> crowd(first, last);
      if (!share_flood(crowd)) scratch_.alone.insert(scratch_.alone.end(), first, last);
      first = last;
    }
    for_each_in_tasks(workers_, scratch_.alone.size(), searches_per_task,
                      [&](std::size_t i, unsigned worker) { search(scratch_.alone[i], worker); });
  }

 private:
  void gather_detours() {
    for (Scratch::ForWorker& own : scratch_.for_worker) own.detours.clear();
    for_each_in_tasks(workers_, trips_.size(), lines_per_task, [&](std::size_t i, unsigned worker) {
      if (const auto detour = try_straight(i))
        scratch_.for_worker[worker].detours.push_back(*detour);
    });
    scratch_.detours.clear();
    for (const Scratch::ForWorker& own : scratch_.for_worker) {
      scratch_.detours.insert(scratch_.detours.end(), own.detours.begin(), own.detours.end());
    }
    std::sort(scratch_.detours.begin(), scratch_.detours.end(), by_goal);
  }

  /// Settles a trip that needs no search. Otherwise its route holds the way out, if it needs one.
  std::optional<Detour> try_straight(std::size_t trip) {
    Route& route = routes_[trip];
    const std::optional<Cell> start = begin_route(map_, trips_[trip], route);
    if (!start) return std::nullopt;
    const Trip rest = rest_of(trip);
    if (!map_.line_is_open(rest.from, rest.to))
      return Detour{*start, map_.shape().cell_at(rest.to), trip};
    route.waypoints[route.count++] = rest.to;
    route.outcome = Outcome::complete;
    return std::nullopt;
  }

  Trip rest_of(std::size_t trip) const {
    const Route& route = routes_[trip];
    return {route.count == 0 ? trips_[trip].from : route.waypoints.front(), trips_[trip].to};
  }

  /// Routes trips to one goal from one flood if that looks cheaper than a search each. It judges by
  /// counting the work of a trial search, never by the clock, so the choice is repeatable.
  bool share_flood(std::span<const Detour> crowd) {
    if (crowd.size() < smallest_crowd) return false;
    Scratch::ForWorker& own = scratch_.for_worker.front();
    const Detour& farthest = crowd.front();
    if (own.search.find(map_, farthest.start, farthest.goal, own.path) != Outcome::complete) {
      return false;
    }
    const std::size_t cell_budget =
        std::min(crowd.size() * own.search.nodes() * flood_cells_per_node, largest_flood);
    // The typical trip is easier than the farthest, so ask for a margin.
    if (2 * cells_within(own.path, map_.shape()) > cell_budget) return false;

    scratch_.starts.clear();
    for (const Detour& detour : crowd) scratch_.starts.push_back(detour.start);
    scratch_.flood.spread(map_.open_cells(), farthest.goal, scratch_.starts, cell_budget);
    for_each_in_tasks(workers_, crowd.size(), searches_per_task,
                      [&](std::size_t i, unsigned worker) { follow_flood(crowd[i], worker); });
    return true;
  }

  void follow_flood(const Detour& detour, unsigned worker) {
    Path& path = scratch_.for_worker[worker].path;
    if (scratch_.flood.trace(detour.start, path)) {
      follow_path(map_, path, rest_of(detour.trip), routes_[detour.trip]);
    } else {
      search(detour, worker);
    }
  }

  void search(const Detour& detour, unsigned worker) {
    Scratch::ForWorker& own = scratch_.for_worker[worker];
    const Outcome outcome = own.search.find(map_, detour.start, detour.goal, own.path);
    if (outcome == Outcome::complete) {
      follow_path(map_, own.path, rest_of(detour.trip), routes_[detour.trip]);
    } else {
      routes_[detour.trip] = Route{.outcome = outcome};
    }
  }

  const WalkMap& map_;
  std::span<const Trip> trips_;
  std::span<Route> routes_;
  Workers& workers_;
  Scratch& scratch_;
};

Router::Router() : scratch_(std::make_unique<Scratch>()) {}
Router::Router(Router&&) noexcept = default;
Router& Router::operator=(Router&&) noexcept = default;
Router::~Router() = default;

void Router::route(const WalkMap& map, std::span<const Trip> trips, std::span<Route> routes,
                   Workers& workers) {
  assert(routes.size() == trips.size());
  scratch_->for_worker.resize(workers.count());
  Batch(map, trips, routes, workers, *scratch_).run();
}

}  // namespace fuzzysim::nav
