// A fuzzy machine of 10 states and 20 transitions, stepped for 10,000 agents on changing inputs.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <random>

#include "model/machine_batch.hpp"

namespace fuzzysim {
namespace {

constexpr std::size_t agents = 10'000;
constexpr std::size_t inputs = 4;

/// A ring of two-way transitions and ten one-way chords, each with a term of its own.
std::string machine_text() {
  std::string states;
  std::string transitions;
  for (int s = 0; s < 10; ++s) {
    states += fmt::format("s{}: {{}}, ", s);
    for (const int hop : {1, 3}) {
      transitions +=
          fmt::format("{{from: s{}, to: s{}, two_way: {}, when: 'i{} is middle({}, 0.3)'}}, ", s,
                      (s + hop) % 10, hop == 1, (s + hop) % inputs, (2 * s + hop) / 21.0);
    }
  }
  return fmt::format(
      "fuzzysim: 1\nmachines: {{m: {{kind: fuzzy, inputs: [i0, i1, i2, i3], states: {{{}}}, "
      "transitions: [{}]}}}}",
      states, transitions);
}

void fuzzy_machine_in_batch(benchmark::State& state) {
  const model::Model model = model::bind(spec::parse("bench.yaml", machine_text()));
  model::MachineBatch batch(model, model.lone_machines[0], agents, Seed{1});
  std::mt19937 random(1);
  std::vector<float> pool(2 * agents);
  for (float& value : pool) value = unit_float(static_cast<std::uint32_t>(random()));
  for ([[maybe_unused]] auto _ : state) {
    for (std::size_t i = 0; i < inputs; ++i)
      std::copy_n(&pool[random() % agents], agents, batch.input(i).begin());
    batch.step();
  }
  state.counters["steps_per_s"] = {agents, benchmark::Counter::kIsIterationInvariantRate};
}
BENCHMARK(fuzzy_machine_in_batch);

}  // namespace
}  // namespace fuzzysim

BENCHMARK_MAIN();
