#include "inspect/combs.hpp"

#include <cmath>

#include "inspect/fitting.hpp"
#include "inspect/rows.hpp"
#include "support/catch.hpp"
#include "systems.hpp"

namespace fuzzysim::test {
namespace {

inspect::Combs combs_of(const System& system) {
  return inspect::combs({fuzzy::Engine(system), {}});
}

/// The first output on an even grid of two inputs from 0 to `high`.
std::vector<float> surface(const System& system, double high) {
  std::vector<std::vector<double>> values(2);
  for (int k = 0; k < 40; ++k) values[0].push_back(high * (k + 0.5) / 40);
  values[1] = values[0];
  return inspect::evaluate({fuzzy::Engine(system), {}}, inspect::grid(values)).columns[0];
}

double mean_power(const std::vector<float>& a, const std::vector<float>& b, int power) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += std::pow(std::abs(a[i] - b[i]), power);
  return sum / static_cast<double>(a.size());
}

TEST_CASE("no other conclusions come closer than those chosen") {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    System system = matrix(2, 3);
    system.outputs[0].variable = partition("y", 3);
    for (std::size_t r = 0; r < 9; ++r) {
      system.blocks[0].rules[r].conclusions[0].term =
          static_cast<std::uint32_t>(inspect::scatter_below(3, seed, r));
    }
    const inspect::Combs result = combs_of(system);
    REQUIRE(result.system.blocks[0].rules.size() == 6);
    const std::vector<float> wanted = surface(system, 20);
    const std::vector<float> found = surface(result.system, 20);
    CHECK(result.errors[0].mean == Approx(mean_power(wanted, found, 1)).epsilon(0.03));

    System other = result.system;
    double least = fuzzy::infinity;
    for (std::uint32_t code = 0; code < 729; ++code) {
      std::uint32_t rest = code;
      for (fuzzy::Rule& each : other.blocks[0].rules) {
        each.conclusions[0].term = rest % 3;
        rest /= 3;
      }
      least = std::min(least, mean_power(wanted, surface(other, 20), 2));
    }
    CHECK(mean_power(wanted, found, 2) <= least * 1.01);
  }
}

TEST_CASE("the largest error is the one at the inputs that are reported") {
  const System system = matrix(2, 3);
  const inspect::Combs result = combs_of(system);
  const auto at_worst = [&](const System& which) {
    return inspect::explain({fuzzy::Engine(which), {}}, result.errors[0].worst_inputs)
        .outputs[0]
        .value;
  };
  CHECK(std::abs(at_worst(system) - at_worst(result.system)) ==
        Approx(result.errors[0].largest).margin(1e-3));
  CHECK(result.points > 10'000);
}

TEST_CASE("a separable matrix comes out with little error") {
  const inspect::Combs sugeno = combs_of(as_sugeno(matrix(3, 4)));
  CHECK(sugeno.system.blocks[0].rules.size() == 12);
  CHECK(sugeno.errors[0].largest < 0.01);

  System mamdani = matrix(2, 5);
  mamdani.outputs[0].defuzzifier = fuzzy::Defuzzifier::maxav;
  CHECK(combs_of(mamdani).errors[0].mean < 0.03 * 80);
}

TEST_CASE("a system that already has one rule a term is kept") {
  System system = matrix(1, 7);
  SECTION("Mamdani") {}
  SECTION("Sugeno with a slope") {
    system = as_sugeno(system);
    system.outputs[0].variable.terms[2] = {"slope", Shape::linear, {-3, 1}};
  }
  const inspect::Combs result = combs_of(system);
  CHECK(result.errors[0].largest == 0);
  CHECK(result.notes.empty());
}

TEST_CASE("each output gets its own conclusions, and holes in the original do not count") {
  System system = as_sugeno(matrix(2, 3));
  system.outputs.push_back({partition("z", 3)});
  auto& rules = system.blocks[0].rules;
  for (auto& each : rules) each.conclusions.push_back({1, each.condition.parts[0].term});
  rules.pop_back();
  const inspect::Combs result = combs_of(system);
  for (const auto& each : result.system.blocks[0].rules) CHECK(each.conclusions.size() == 2);
  for (const auto& error : result.errors) CHECK(error.mean < 3);
}

TEST_CASE("Combs' method refuses a system without rules") {
  System system = matrix(2, 3);
  system.blocks.clear();
  CHECK_THROWS_AS(combs_of(system), fuzzy::Unsound);
}

TEST_CASE("the local search finds what trying everything finds, though picks interact") {
  int found = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const auto error = [&](std::span<const std::uint32_t> picks) {
      double sum = 0;
      for (std::size_t i = 1; i < picks.size(); ++i)
        sum += inspect::scatter(seed, 16 * i + (4 * picks[i - 1] + picks[i]));
      return sum;
    };
    const std::vector<std::uint32_t> start(8);
    const double least = inspect::least_error_choice(start, 4, 65'536, error).error;
    if (inspect::least_error_choice(start, 4, 3000, error).error == least) ++found;
  }
  CHECK(found >= 18);
}

}  // namespace
}  // namespace fuzzysim::test
