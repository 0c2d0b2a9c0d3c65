// Searches that no cache serves: 12 actions over truths and counts, whose cheapest plans have 6
// steps.
#include <benchmark/benchmark.h>

#include <random>

#include "plan/planner.hpp"

namespace fuzzysim::plan {
namespace {

enum Fact : std::uint8_t { axe, wood, fire, spear, meat, fish, cooked, fed, fact_count };

Domain camp() {
  std::vector<Range> facts(fact_count, {0, 1});
  facts[wood] = {0, 4};
  const auto has = [](Fact fact, Level least = 1) { return Condition{fact, {least}}; };
  const auto gets = [](Fact fact) { return Effect{fact, 1}; };
  const auto loses = [](Fact fact) { return Effect{fact, 0}; };
  const auto adds = [](Fact fact, Level amount) { return Effect{fact, amount, true}; };
  const std::vector<Operator> actions = {{{}, {gets(axe)}},
                                         {{has(axe)}, {adds(wood, 3)}},
                                         {{}, {adds(wood, 1)}},
                                         {{has(wood, 2)}, {adds(wood, -2), gets(fire)}},
                                         {{has(axe), has(wood)}, {adds(wood, -1), gets(spear)}},
                                         {{has(spear)}, {gets(meat)}},
                                         {{has(wood)}, {adds(wood, -1), gets(meat)}},
                                         {{has(spear)}, {gets(fish)}},
                                         {{}, {gets(fish)}},
                                         {{has(fire), has(meat)}, {loses(meat), gets(cooked)}},
                                         {{has(fire), has(fish)}, {loses(fish), gets(cooked)}},
                                         {{has(cooked)}, {loses(cooked), gets(fed)}}};
  return {facts, actions, std::vector{has(fed)}};
}

void uncached_plans(benchmark::State& state) {
  constexpr std::size_t budget = 5000;
  const Domain domain = camp();
  const std::vector<Level> facts(domain.facts.size());
  Planner planner;
  std::mt19937 random(1);
  std::vector<std::vector<float>> situations;
  while (situations.size() < 4096) {
    std::vector<float> costs(domain.actions.size());
    for (float& cost : costs) cost = static_cast<float>(100 + random() % 900) / 100;
    if (planner.find(domain, {facts, costs}, budget).actions.size() == 6)
      situations.push_back(costs);
  }
  std::size_t next = 0;
  for ([[maybe_unused]] auto _ : state) {
    double cost =
        planner.find(domain, {facts, situations[next++ % situations.size()]}, budget).cost;
    benchmark::DoNotOptimize(cost);
  }
  state.counters["actions"] = static_cast<double>(domain.actions.size());
  state.counters["plans_per_s"] = {1, benchmark::Counter::kIsIterationInvariantRate};
}
BENCHMARK(uncached_plans);

}  // namespace
}  // namespace fuzzysim::plan

BENCHMARK_MAIN();
