#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "nav/router.hpp"
#include "nav/sample_maps.hpp"

namespace fuzzysim::nav {
namespace {

using test::Dice;

// Map sides, in cells, that give 200 m2 to each of this many walkers.
constexpr std::int32_t ten_thousand = 707;
constexpr std::int32_t million = 7071;

WalkMap countryside(const benchmark::State& state, Dice& dice) {
  return test::countryside_map(static_cast<std::int32_t>(state.range(0)), dice);
}

Point open_point_near(const WalkMap& map, Point centre, float least, float most, Dice& dice) {
  while (true) {
    const Point offset{dice.between(-most, most), dice.between(-most, most)};
    const bool in_range = length(offset) >= least && length(offset) <= most;
    if (in_range && map.is_open(centre + offset)) return centre + offset;
  }
}

/// An open point within a cell of something that blocks the way.
Point slot(const WalkMap& map, Dice& dice) {
  while (true) {
    const Point point = dice.open_point(map);
    if (!map.is_open(point + Point{dice.between(-2, 2), dice.between(-2, 2)})) return point;
  }
}

/// 20 to 40 m, to a slot.
Trip errand(const WalkMap& map, Dice& dice) {
  const Point to = slot(map, dice);
  return {open_point_near(map, to, 20, 40, dice), to};
}

/// To anywhere within 120 m.
Trip stroll(const WalkMap& map, Dice& dice) {
  const Point from = dice.open_point(map);
  return {from, open_point_near(map, from, 0, 120, dice)};
}

Trip errand_or_stroll(const WalkMap& map, Dice& dice) {
  return dice.below(2) == 0 ? errand(map, dice) : stroll(map, dice);
}

void time_batches(benchmark::State& state, const WalkMap& map, std::span<const Trip> trips,
                  std::size_t batch) {
  Router router;
  Workers workers;
  std::vector<Route> routes(batch);
  std::size_t next = 0;
  for ([[maybe_unused]] auto iteration : state) {
    if (next + batch > trips.size()) next = 0;
    router.route(map, trips.subspan(next, batch), routes, workers);
    next += batch;
  }
  state.counters["per_route"] =
      benchmark::Counter(static_cast<double>(batch), benchmark::Counter::kIsIterationInvariantRate |
                                                         benchmark::Counter::kInvert);
}

/// A tick's trips, when each walker asks once in 150 ticks.
void route(benchmark::State& state, Trip (*make_trip)(const WalkMap&, Dice&)) {
  Dice dice(1);
  const WalkMap map = countryside(state, dice);
  std::vector<Trip> trips(100'000);
  std::generate(trips.begin(), trips.end(), [&] { return make_trip(map, dice); });
  time_batches(state, map, trips, map.shape().size() / 50 / 150);
}
BENCHMARK_CAPTURE(route, errands, errand)->Arg(ten_thousand);
BENCHMARK_CAPTURE(route, strolls, stroll)->Arg(ten_thousand);
BENCHMARK_CAPTURE(route, both, errand_or_stroll)->Arg(ten_thousand)->Arg(million);

void route_to_one_goal(benchmark::State& state) {
  Dice dice(2);
  const WalkMap map = countryside(state, dice);
  const Point goal = dice.open_point(map);
  std::vector<Trip> trips(state.range(1));
  std::generate(trips.begin(), trips.end(), [&] { return Trip{dice.open_point(map), goal}; });
  time_batches(state, map, trips, trips.size());
}
BENCHMARK(route_to_one_goal)->Args({1581, 15})->Args({1581, 500})->Args({1581, 50'000});

void route_across_map(benchmark::State& state) {
  Dice dice(8);
  const WalkMap map = countryside(state, dice);
  std::vector<Trip> trips(200);
  for (Trip& trip : trips) trip = {dice.open_point(map), dice.open_point(map)};
  time_batches(state, map, trips, 10);
}
BENCHMARK(route_across_map)->Arg(ten_thousand)->Arg(million);

void route_through_maze(benchmark::State& state) {
  Dice dice(3);
  const WalkMap map = test::maze_map(1024, dice);
  const Trip trip{{0.5F, 0.5F}, {1022.5F, 1022.5F}};
  time_batches(state, map, {&trip, 1}, 1);
}
BENCHMARK(route_through_maze);

/// A ring of fire, 3 cells deep, that grows by a cell a tick from 10 to 60 cells in radius. A tick
/// has about 220 cells catch and as many go out, and the inside is a region of its own.
void commit_fire(benchmark::State& state) {
  constexpr std::int32_t least = 10;
  constexpr std::int32_t most = 60;
  Dice dice(4);
  WalkMap map = countryside(state, dice);
  std::vector<std::vector<Cell>> rings(most - least);
  for (std::int32_t row = -most; row <= most; ++row) {
    for (std::int32_t col = -most; col <= most; ++col) {
      const auto radius = static_cast<std::int32_t>(std::sqrt(col * col + row * row));
      if (radius >= least && radius < most) rings[radius - least].push_back({300 + col, 300 + row});
    }
  }
  Tick now = 0;
  for ([[maybe_unused]] auto iteration : state) {
    for (const Cell cell : rings[now % rings.size()]) map.remove_hazard(cell);
    for (const Cell cell : rings[(now + 3) % rings.size()]) map.add_hazard(cell);
    map.commit(++now);
  }
}
BENCHMARK(commit_fire)->Arg(ten_thousand)->Arg(million);

/// Each tick 200 cells catch and 200 go out, all over the map, so that few share a tile.
void commit_scattered(benchmark::State& state) {
  Dice dice(6);
  WalkMap map = countryside(state, dice);
  std::vector<Cell> burning(200, Cell{-1, -1});
  Tick now = 0;
  for ([[maybe_unused]] auto iteration : state) {
    for (Cell& cell : burning) {
      map.remove_hazard(cell);
      map.add_hazard(cell = dice.cell(map.shape()));
    }
    map.commit(++now);
  }
}
BENCHMARK(commit_scattered)->Arg(ten_thousand)->Arg(million)->Unit(benchmark::kMicrosecond);

void look_up_region(benchmark::State& state) {
  Dice dice(7);
  const WalkMap map = countryside(state, dice);
  std::vector<Point> points(1 << 16);
  std::generate(points.begin(), points.end(), [&] { return dice.open_point(map); });
  std::size_t next = 0;
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(map.region(points[next++ % points.size()]));
  }
}
BENCHMARK(look_up_region)->Arg(ten_thousand)->Arg(million);

void build_map(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) {
    Dice dice(5);
    benchmark::DoNotOptimize(countryside(state, dice).main_region());
  }
}
BENCHMARK(build_map)->Arg(ten_thousand)->Arg(million)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace fuzzysim::nav

BENCHMARK_MAIN();
