#include "nav/smoothing.hpp"

namespace fuzzysim::nav {

std::optional<Cell> begin_route(const WalkMap& map, Trip trip, Route& route) {
  route = Route{};
  if (!map.is_open(trip.to)) return std::nullopt;
  const std::optional<Cell> start = map.way_out(trip.from);
  if (!start || map.region(*start) != map.region(trip.to)) return std::nullopt;
  if (!map.is_open(trip.from)) route.waypoints[route.count++] = map.shape().centre(*start);
  return start;
}

void follow_path(const WalkMap& map, const Path& path, Trip trip, Route& route) {
  // Each stop can be seen from the one before it, and the first from the start.
  const auto stop = [&](std::size_t i) {
    return i < path.size() ? map.shape().centre(path[i]) : trip.to;
  };
  Point here = trip.from;
  for (std::size_t next = 0; route.count < Route::capacity; ++next) {
    while (next < path.size() && map.line_is_open(here, stop(next + 1))) ++next;
    here = stop(next);
    route.waypoints[route.count++] = here;
    if (here == trip.to) {
      route.outcome = Outcome::complete;
      return;
    }
  }
  route.outcome = Outcome::partial;
}

}  // namespace fuzzysim::nav
