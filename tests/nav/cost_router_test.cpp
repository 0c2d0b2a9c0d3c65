#include "nav/cost_router.hpp"
#include <cmath>
#include "nav/sample_maps.hpp"
#include "support/catch.hpp"

namespace fuzzysim::test {
namespace {

using nav::Cost;

nav::CostMap patchy_costs(const GridShape& shape, Dice& dice) {
  std::vector<nav::CostMap::Level> levels(shape.size(), nav::CostMap::level_of(2));
  for (int patch = 0; patch < 12; ++patch) {
    const Cell corner = dice.cell(shape);
    const Cell size{1 + dice.below(30), 1 + dice.below(30)};
    const auto level = nav::CostMap::level_of(dice.between(0.5F, 9));
    for (std::int32_t i = 0; i < size.col * size.row; ++i) {
      const Cell cell{corner.col + i % size.col, corner.row + i / size.col};
      if (shape.contains(cell)) levels[shape.index(cell)] = level;
    }
  }
  nav::CostMap costs(shape);
  costs.replace(levels, 0);
  return costs;
}

/// Bellman and Ford's method.
std::vector<Cost> plain_costs_to(const nav::WalkMap& map, const nav::CostMap& costs, Cell goal) {
  const GridShape& shape = map.shape();
  std::vector<Cost> best(shape.size(), Cost{1} << 60);
  best[shape.index(goal)] = 0;
  std::vector<Cell> changed = {goal};
  for (std::size_t i = 0; i < changed.size(); ++i) {
    const Cell from = changed[i];
    for (int way = 0; way < 9; ++way) {
      const Cell to{from.col + way % 3 - 1, from.row + way / 3 - 1};
      if (!map.is_open(to) || !map.is_open(Cell{from.col, to.row}) ||
          !map.is_open(Cell{to.col, from.row}))
        continue;
      const Cost cost = best[shape.index(from)] +
                        (Cost{costs.at(from)} + costs.at(to)) * (way % 2 == 0 ? 99 : 70);
      if (cost >= best[shape.index(to)]) continue;
      best[shape.index(to)] = cost;
      changed.push_back(to);
    }
  }
  return best;
}

TEST_CASE("a cost field, aimed or not, has the costs that plain relaxation finds") {
  nav::CostField whole;
  nav::CostField aimed;
  for (std::uint32_t seed = 0; seed < 18; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    const nav::WalkMap map = varied_map(seed, dice);
    const nav::CostMap costs = patchy_costs(map.shape(), dice);
    const Cell goal = map.shape().cell_at(dice.open_point(map));
    const std::vector<Cost> plain = plain_costs_to(map, costs, goal);
    whole.open(map.open_cells(), costs, goal, std::nullopt);
    for (int i = 0; i < 10; ++i) {
      const Cell start = map.shape().cell_at(dice.open_point(map));
      aimed.open(map.open_cells(), costs, goal, start);
      const bool connected = map.region(start) == map.region(goal);
      for (nav::CostField* field : {&whole, &aimed}) {
        REQUIRE(field->reach(start) == connected);
        if (connected) REQUIRE(field->cost_from(start) == plain[map.shape().index(start)]);
      }
    }
  }
}

/// Walks a whole trip, and returns what it cost by fine steps along its legs.
double walk(const nav::WalkMap& map, const nav::CostMap& costs, nav::CostedTrip trip) {
  Workers workers;
  nav::CostRouter router;
  double total = 0;
  for (int asked = 0; trip.from != trip.to; ++asked) {
    REQUIRE(asked < 2000);
    nav::Route route;
    router.route(map, costs, {&trip, 1}, {&route, 1}, workers);
    REQUIRE(route.count > 0);
    for (const Point to : std::span(route.waypoints).first(route.count)) {
      REQUIRE(map.line_is_open(trip.from, to));
      const Point leg = to - trip.from;
      for (int i = 0; i < 500; ++i)
        total += costs.at(map.shape().cell_at(trip.from +
                                              leg * ((static_cast<float>(i) + 0.5F) / 500))) *
                 length(leg) / 500;
      trip.from = to;
    }
  }
  return total / map.shape().cell * 140;
}

TEST_CASE(
    "cheapest routes are open, arrive, cost no more than their paths, and ignore their company") {
  for (std::uint32_t seed = 0; seed < 18; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    const nav::WalkMap map = varied_map(seed, dice);
    const nav::CostMap costs = patchy_costs(map.shape(), dice);
    const Point goal = dice.open_point(map);
    const std::vector<Cost> plain = plain_costs_to(map, costs, map.shape().cell_at(goal));
    std::vector<nav::CostedTrip> trips(20);
    for (nav::CostedTrip& trip : trips) trip = {{dice.open_point(map), goal}};
    std::vector<nav::Route> together(trips.size());
    Workers workers(2);
    nav::CostRouter().route(map, costs, trips, together, workers);
    for (std::size_t i = 0; i < trips.size(); ++i) {
      nav::Route alone;
      nav::CostRouter().route(map, costs, {&trips[i], 1}, {&alone, 1}, workers);
      REQUIRE(alone == together[i]);
      REQUIRE((alone.count > 0) == (map.region(trips[i].from) == map.region(goal)));
      if (alone.count == 0) continue;
      // The ends are off their cells' centres, which may add most of two of the dearest cells.
      const auto path =
          static_cast<double>(plain[map.shape().index(map.shape().cell_at(trips[i].from))]);
      CHECK(walk(map, costs, trips[i]) < 1.03 * path + 2 * 9 * 64 * 140);
    }
  }
}

TEST_CASE("a kept field is dropped when the map or the costs change") {
  nav::WalkMap map = open_map({40, 40});
  nav::CostMap costs(map.shape());
  std::vector<nav::CostMap::Level> levels(map.shape().size(), 640);
  levels[0] = 64;
  costs.replace(levels, 0);
  const std::vector<nav::CostedTrip> trips(10, {{{5.5F, 20.5F}, {35.5F, 20.5F}}});
  std::vector<nav::Route> routes(trips.size());
  Workers workers;
  nav::CostRouter router;
  const auto legs = [&] {
    router.route(map, costs, trips, routes, workers);
    return routes[0].count;
  };
  CHECK(legs() == 1);
  map.add_hazard({20, 20});
  map.commit(1);
  CHECK(legs() > 1);
  map.remove_hazard({20, 20});
  map.commit(2);
  CHECK(legs() == 1);
  levels.assign(levels.size(), 640);
  std::fill_n(levels.begin() + std::ptrdiff_t{25} * 40, 40, 64);
  costs.replace(levels, 3);
  CHECK(legs() > 1);
  CHECK(routes[0].waypoints[0].y == 25.5F);
}

}  // namespace
}  // namespace fuzzysim::test
