#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include "core/random.hpp"
#include "fuzzy/engine.hpp"
#include "fuzzy/membership.hpp"
#include "fuzzy/sample_systems.hpp"

namespace fuzzysim::fuzzy {
namespace {

/// Too many for the branch predictor to learn.
constexpr std::size_t row_count = 1 << 15;
constexpr std::size_t block = 256;

/// A share `varied` of the rows are random, and the others all alike.
std::vector<std::vector<float>> random_columns(std::size_t count, float varied) {
  std::mt19937 random(1);
  const auto fraction = [&] { return unit_float(static_cast<std::uint32_t>(random())); };
  std::vector<std::vector<float>> columns(count, std::vector<float>(row_count, 1));
  for (std::size_t row = 0; row < row_count; ++row) {
    if (fraction() >= varied) continue;
    for (std::vector<float>& column : columns) column[row] = fraction();
  }
  return columns;
}

void report_time_per_row(benchmark::State& state) {
  state.counters["row"] = benchmark::Counter(
      row_count, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert);
}

void infer(benchmark::State& state, const System& system, std::size_t rows_a_call, float varied) {
  const Engine engine(system);
  const auto columns = random_columns(system.inputs.size(), varied);
  std::vector<const float*> inputs(columns.size());
  std::vector<float> results(row_count);
  Scratch scratch;
  for ([[maybe_unused]] const auto iteration : state) {
    for (std::size_t row = 0; row < row_count; row += rows_a_call) {
      for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i] = &columns[i][row];
      float* const output = &results[row];
      engine.evaluate(inputs, {&output, 1}, rows_a_call, scratch);
    }
    benchmark::ClobberMemory();
  }
  report_time_per_row(state);
}

System sampled(std::uint32_t inputs) {
  return rule_matrix(inputs, {.variable = partition(3), .samples = 100});
}

System nine_rules(Defuzzifier defuzzifier, const std::vector<Hedge>& hedges = {}) {
  System system = rule_matrix(2, {partition(3), defuzzifier});
  system.rules.back().conclusions[0].hedges = hedges;
  return system;
}

BENCHMARK_CAPTURE(infer, 9_rules_100_samples, sampled(2), block, 1);
BENCHMARK_CAPTURE(infer, 9_rules_100_samples_singly, sampled(2), 1, 1);
BENCHMARK_CAPTURE(infer, 243_rules_100_samples, sampled(5), block, 1);
BENCHMARK_CAPTURE(infer, 243_rules_100_samples_singly, sampled(5), 1, 1);
BENCHMARK_CAPTURE(infer, 9_rules_maxav, nine_rules(Defuzzifier::maxav), block, 1);
BENCHMARK_CAPTURE(infer, 9_rules_exact, nine_rules(Defuzzifier::centroid), block, 1);
BENCHMARK_CAPTURE(infer, 9_rules_exact_singly, nine_rules(Defuzzifier::centroid), 1, 1);
BENCHMARK_CAPTURE(infer, 9_rules_exact_2_percent_vary, nine_rules(Defuzzifier::centroid), block,
                  0.02F);
BENCHMARK_CAPTURE(infer, 9_rules_exact_all_equal, nine_rules(Defuzzifier::centroid), block, 0);
BENCHMARK_CAPTURE(infer, 9_rules_exact_hedged, nine_rules(Defuzzifier::centroid, {Hedge::very}),
                  block, 1);

void triangle_membership(benchmark::State& state) {
  const Term term = middle(0.5F, 0.25F);
  const std::vector<float> xs = random_columns(1, 1).front();
  std::vector<float> ys(row_count);
  for ([[maybe_unused]] const auto iteration : state) {
    for (std::size_t row = 0; row < row_count; row += block) {
      membership(term, &xs[row], &ys[row], block);
    }
    benchmark::ClobberMemory();
  }
  report_time_per_row(state);
}
BENCHMARK(triangle_membership);

void compile_243_rules(benchmark::State& state) {
  const System system = sampled(5);
  for ([[maybe_unused]] const auto iteration : state) benchmark::DoNotOptimize(Engine(system));
}
BENCHMARK(compile_243_rules);

}  // namespace
}  // namespace fuzzysim::fuzzy

BENCHMARK_MAIN();
