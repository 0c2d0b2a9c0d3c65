#include "fuzzy/oracle.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "fuzzy/random_systems.hpp"
#include "support/catch.hpp"

namespace fuzzysim::fuzzy {
namespace {

/// As a share of the output's range.
double worst_error(const System& system, const std::vector<Row>& rows) {
  const std::vector<Row> results = evaluate_rows(Engine(system), rows);
  double worst = 0;
  for (std::size_t r = 0; r < rows.size(); ++r) {
    const std::vector<double> expected = oracle::evaluate(system, rows[r]);
    for (std::size_t i = 0; i < expected.size(); ++i) {
      const Variable& variable = system.outputs[i].variable;
      const double error = std::abs(results[r][i] - expected[i]) / (variable.high - variable.low);
      if (std::isnan(error)) return error;
      worst = std::max(worst, error);
    }
  }
  return worst;
}

TEST_CASE("Random systems agree with the oracle") {
  for (std::uint32_t seed = 0; seed < 500; ++seed) {
    CAPTURE(seed);
    RandomSystems random(seed);
    const System system = random.system(false);
    CHECK(worst_error(system, random.rows(system, 10)) < 1e-5);
  }
}

TEST_CASE("Random systems with hedges in their conclusions agree with the oracle") {
  for (std::uint32_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    RandomSystems random(seed);
    const System system = random.system(true);
    CHECK(worst_error(system, random.rows(system, 6)) < 1e-4);
  }
}

TEST_CASE("A full matrix of 243 rules agrees with the oracle") {
  const std::uint32_t samples = GENERATE(0U, 100U);
  const System system = rule_matrix(5, {.variable = partition(5), .samples = samples});
  RandomSystems random(1);
  std::vector<Row> rows(70, Row(5));
  for (Row& row : rows) {
    for (float& x : row) x = static_cast<float>(random.below(1001)) / 1000;
  }
  CHECK(worst_error(system, rows) < 1e-6);
}

TEST_CASE("The exact centroid holds when many terms all cross one another") {
  Output output{.variable = {.low = 0, .high = 100}};
  for (int i = 0; i < 25; ++i) {
    const auto shift = static_cast<float>(i);
    output.variable.terms.push_back(triangle(shift, 30 + 1.5F * shift, 100 - shift));
  }
  RandomSystems random(2);
  std::vector<Row> rows(10, Row(25));
  for (Row& row : rows) {
    for (float& height : row) height = static_cast<float>(random.below(1001)) / 1000;
  }
  CHECK(worst_error(given_heights(output), rows) < 1e-5);
}

TEST_CASE("Terms that share a flank but not its ends are not hidden twice") {
  const Term flank = points({0, 0, 0.9, 0.9});
  const System system = given_heights(
      {{"y", 0, 1, {flank, points({0.1, 0.1, 0.7, 0.7}), points({0.3, 0.3, 1, 1}), flank}}});
  CHECK(worst_error(system, {{1, 1, 1, 1}, {0.2F, 0.6F, 0.4F, 0.5F}, {0.8F, 0, 0.5F, 0}}) < 1e-6);
}

TEST_CASE("A rule that barely fires still gives an accurate output") {
  const Defuzzifier defuzzifier = GENERATE(Defuzzifier::maxav, Defuzzifier::centroid);
  const System system =
      given_heights({.variable = {.high = 10, .terms = {triangle(1, 2, 7), triangle(4, 9, 10)}},
                     .defuzzifier = defuzzifier});
  CHECK(worst_error(system, {{1e-4F, 0}, {1e-10F, 3e-10F}, {0, 1e-30F}}) < 1e-6);
}

TEST_CASE("A million samples lose no precision") {
  const System system = given_heights({.variable = partition(3), .samples = max_samples});
  CHECK(worst_error(system, {{0.1F, 0.7F, 0.3F}}) < 1e-5);
}

}  // namespace
}  // namespace fuzzysim::fuzzy
