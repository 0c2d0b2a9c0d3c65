#include "nav/router.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "core/hash.hpp"
#include "nav/path_oracles.hpp"
#include "nav/sample_maps.hpp"
#include "support/catch.hpp"

namespace fuzzysim::nav {
namespace {

using test::Dice;
using test::drawn_map;

std::vector<Route> route_all(Router& router, const WalkMap& map, const std::vector<Trip>& trips,
                             unsigned threads = 1) {
  Workers workers(threads);
  std::vector<Route> routes(trips.size());
  router.route(map, trips, routes, workers);
  return routes;
}

Route route_one(const WalkMap& map, Trip trip) {
  Router router;
  return route_all(router, map, {trip}).front();
}

/// Walks a route, which must keep to open cells, and returns its length in metres.
double walk(const WalkMap& map, const Route& route, Point& here) {
  double metres = 0;
  bool open = true;
  for (const Point next : std::span(route.waypoints).first(route.count)) {
    open = open && map.line_is_open(here, next) && !test::meets_blocked_cell(map, here, next, 0);
    metres += length(next - here);
    here = next;
  }
  REQUIRE(open);
  return metres;
}

/// Follows a route and its sequels to the end of the trip. `distances` are from that end.
void require_arrival(Router& router, const WalkMap& map, Trip trip, Route route,
                     const std::vector<double>& distances) {
  const GridShape& shape = map.shape();
  const auto left = [&](Point point) { return distances[shape.index(shape.cell_at(point))]; };
  if (left(trip.from) == test::unreachable) {
    REQUIRE(route == Route{.outcome = Outcome::no_path});
    return;
  }
  Point here = trip.from;
  double metres = 0;
  while (route.outcome == Outcome::partial) {
    const double before = left(here);
    metres += walk(map, route, here);
    REQUIRE(left(here) < before);
    route = route_all(router, map, {{here, trip.to}}).front();
  }
  REQUIRE(route.outcome == Outcome::complete);
  metres += walk(map, route, here);
  REQUIRE(here == trip.to);
  // Each end may lie half a diagonal from the centre of its cell.
  REQUIRE(metres <= (left(trip.from) + 1.42) * shape.cell);
}

/// Scattered trips, then crowds large enough to share a flood and too small to.
std::vector<Trip> mixed_trips(const WalkMap& map, Dice& dice) {
  std::vector<Trip> trips(600);
  for (Trip& trip : trips) trip = {dice.point(map.shape()), dice.point(map.shape())};
  for (const int crowd : {600, 40, 5}) {
    const Point goal = dice.open_point(map);
    for (int i = 0; i < crowd; ++i) trips.push_back({dice.point(map.shape()), goal});
  }
  return trips;
}

TEST_CASE("An open line is the whole route") {
  const WalkMap map = test::open_map({10, 10});
  CHECK(route_one(map, {{1, 2}, {8.25F, 7}}) == Route{{{{8.25F, 7}}}, 1, Outcome::complete});
  CHECK(route_one(map, {{1, 2}, {1, 2}}) == Route{{{{1, 2}}}, 1, Outcome::complete});
}

TEST_CASE("A route goes round a corner, not across it") {
  const WalkMap map = drawn_map({
      "..",
      ".*",
  });
  CHECK(route_one(map, {{0.5F, 0.5F}, {1.5F, 1.5F}}) ==
        Route{{{{0.5F, 1.5F}, {1.5F, 1.5F}}}, 2, Outcome::complete});
}

TEST_CASE("A trip from a blocked cell starts with the way out") {
  const WalkMap map = drawn_map({
      "....",
      "*.#.",
      "**#.",
  });
  CHECK(route_one(map, {{1.5F, 0.5F}, {1.5F, 2.5F}}) ==
        Route{{{{1.5F, 1.5F}, {1.5F, 2.5F}}}, 2, Outcome::complete});
  CHECK(route_one(map, {{1.5F, 0.5F}, {3.5F, 0.5F}}) ==
        Route{{{{1.5F, 1.5F}, {1.5F, 2.5F}, {3.5F, 2.5F}, {3.5F, 0.5F}}}, 4, Outcome::complete});
}

TEST_CASE("There is no path to what is blocked, cut off or off the map") {
  const WalkMap map = drawn_map({".*#."});
  const Route none{.outcome = Outcome::no_path};
  for (const float x : {1.5F, 2.5F, 3.5F, 4.0F, -1.0F, std::numeric_limits<float>::quiet_NaN()}) {
    CHECK(route_one(map, {{0.5F, 0.5F}, {x, 0.5F}}) == none);
  }
  CHECK(route_one(WalkMap(), {}) == none);
}

TEST_CASE("Routes arrive by open legs no longer than the shortest path, as hazards come and go") {
  Router router;
  for (std::uint32_t seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    WalkMap map = test::varied_map(seed, dice);
    std::vector<Cell> hazards;
    for (const std::size_t crowd : {10, 150}) {
      for (const Cell cell : hazards) map.remove_hazard(cell);
      hazards.resize(map.shape().size() / 400);
      for (Cell& cell : hazards) map.add_hazard(cell = dice.cell(map.shape()));
      map.commit(1);

      const Point goal = dice.open_point(map);
      const std::vector<double> distances = test::distances_from(map, map.shape().cell_at(goal));
      std::vector<Trip> trips(crowd);
      for (Trip& trip : trips) trip = {dice.open_point(map), goal};
      const std::vector<Route> routes = route_all(router, map, trips);
      for (std::size_t i = 0; i < crowd; i += crowd / 10) {
        require_arrival(router, map, trips[i], routes[i], distances);
      }
    }
  }
}

TEST_CASE("A winding trip takes several partial routes") {
  Dice dice(1);
  const WalkMap map = test::maze_map(41, dice);
  const Trip trip{{0.2F, 0.7F}, {40.9F, 40.1F}};
  const Route route = route_one(map, trip);
  CHECK(route.outcome == Outcome::partial);
  CHECK(route.count == Route::capacity);
  Router router;
  require_arrival(router, map, trip, route, test::distances_from(map, {40, 40}));
}

TEST_CASE("A trip that its crowd's flood stops short of gets a search of its own") {
  WalkMap map = test::open_map({400, 400});
  for (std::int32_t row = 0; row < 399; ++row) map.add_hazard({14, row});
  map.add_hazard({10, 15});
  map.commit(1);
  const Point goal{10.5F, 10.5F};
  std::vector<Trip> trips(100, {{10.5F, 20.5F}, goal});
  trips.push_back({{16.5F, 10.5F}, goal});
  Router router;
  require_arrival(router, map, trips.back(), route_all(router, map, trips).back(),
                  test::distances_from(map, {10, 10}));
}

TEST_CASE("The router gives up on a detour among a million pillars") {
  const GridShape shape{2400, 2400};
  std::vector<std::uint8_t> blocked(shape.size());
  for (std::int32_t row = 0; row < shape.rows - 2; ++row) {
    for (std::int32_t col = 1; col < shape.cols; col += 2)
      blocked[shape.index({col, row})] = row % 2 == 0 ? 0 : 1;
    blocked[shape.index({2395, row})] = 1;
  }
  CHECK(route_one(WalkMap(shape, blocked), {{0.5F, 0.5F}, {2398.5F, 0.5F}}) ==
        Route{.outcome = Outcome::gave_up});
}

TEST_CASE("Routes do not depend on threads, the order of trips or earlier calls") {
  Router used;
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    const WalkMap map = test::varied_map(seed, dice);
    std::vector<Trip> trips = mixed_trips(map, dice);
    Router fresh;
    std::vector<Route> expected = route_all(fresh, map, trips);
    CHECK((route_all(used, map, trips, 7) == expected));
    std::reverse(trips.begin(), trips.end());
    std::reverse(expected.begin(), expected.end());
    CHECK((route_all(used, map, trips, 2) == expected));
    CHECK(route_all(used, map, {}).empty());
  }
}

TEST_CASE("Routes are the same on every platform") {
  Dice dice(1);
  const WalkMap map = test::countryside_map(200, dice);
  Router router;
  Hasher hasher;
  for (const Route& route : route_all(router, map, mixed_trips(map, dice))) {
    hasher(std::span<const Point>(route.waypoints));
    hasher(route.outcome);
  }
  CHECK(hasher.value() == 0xbc07fd11ee0366f7U);
}

}  // namespace
}  // namespace fuzzysim::nav
