#include <benchmark/benchmark.h>

#include <cmath>
#include <cstdint>
#include <vector>

#include "nav/crowd.hpp"
#include "nav/point_index.hpp"
#include "nav/sample_maps.hpp"
#include "nav/terrain.hpp"

namespace fuzzysim::nav {
namespace {

/// One body to 200 m2. `knotted` in each hundred stand in knots of 50, at one to a square metre.
struct Walkers {
  Walkers(std::int64_t count, std::int64_t knotted) {
    const float side = std::sqrt(200 * static_cast<float>(count));
    world = {side, side};
    test::Dice dice(1);
    const auto anywhere = [&] { return Point{dice.between(0, side), dice.between(0, side)}; };
    std::vector<Point> knots(count * knotted / 100 / 50);
    for (Point& knot : knots) knot = anywhere();
    for (std::int64_t i = 0; i < count; ++i) {
      Point point = anywhere();
      if (dice.below(100) < knotted) {
        point = knots[dice.below(static_cast<std::int32_t>(knots.size()))] +
                Point{dice.between(0, 7), dice.between(0, 7)};
      }
      points.push_back(point);
      x.push_back(point.x);
      y.push_back(point.y);
    }
  }

  Point world;
  std::vector<Point> points;
  std::vector<float> x;
  std::vector<float> y;
};

void keep_apart(benchmark::State& state) {
  const Walkers walkers(state.range(0), state.range(1));
  const std::vector<Bodies> groups{{walkers.x, walkers.y, 0.4F}};
  Workers workers(static_cast<unsigned>(state.range(2)));
  Crowd crowd;
  constexpr std::size_t block = 1000;
  for ([[maybe_unused]] auto iteration : state) {
    crowd.build(groups, walkers.world, workers);
    workers.for_each(walkers.x.size() / block, [&](std::size_t task, unsigned) {
      for (std::size_t i = task * block; i < (task + 1) * block; ++i) {
        benchmark::DoNotOptimize(crowd.push(0, i));
      }
    });
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(keep_apart)
    ->ArgNames({"bodies", "knotted", "threads"})
    ->ArgsProduct({{10'000, 100'000}, {0, 10, 100}, {1}})
    ->Args({100'000, 10, 2})
    ->Args({1'000'000, 10, 1});

void build_index(benchmark::State& state) {
  const Walkers walkers(state.range(0), 10);
  PointIndex index;
  for ([[maybe_unused]] auto iteration : state) index.build(walkers.points, walkers.world);
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(build_index)->Arg(100'000);

void nearest_other(benchmark::State& state) {
  const Walkers walkers(state.range(0), 10);
  PointIndex index;
  index.build(walkers.points, walkers.world);
  for ([[maybe_unused]] auto iteration : state) {
    for (std::uint32_t i = 0; i < walkers.points.size(); ++i) {
      benchmark::DoNotOptimize(
          index.nearest(walkers.points[i], 1e9F, [i](std::uint32_t other) { return other != i; }));
    }
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(nearest_other)->Arg(100'000);

void make_terrain(benchmark::State& state) {
  const auto side = static_cast<std::int32_t>(state.range(0));
  for ([[maybe_unused]] auto iteration : state) {
    const Terrain terrain({side, side, 2}, {.hills = 20, .water = 0.1F});
    benchmark::DoNotOptimize(terrain.height({0, 0}));
  }
}
BENCHMARK(make_terrain)->Arg(707)->Arg(7071)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace fuzzysim::nav

BENCHMARK_MAIN();
