#include "fuzzy/plain.hpp"

#include <cstddef>
#include <cstdint>

#include "core/hash.hpp"
#include "fuzzy/compile.hpp"
#include "fuzzy/random_systems.hpp"
#include "fuzzy/varied_systems.hpp"
#include "support/catch.hpp"
#include "support/simd.hpp"

namespace fuzzysim::fuzzy {
namespace {

void compare_with_plain(const System& system, const std::vector<Row>& rows, double within) {
  const Plan plan = plan_of(system);
  REQUIRE(compile(system, plan).has_value());
  const std::vector<Row> results = evaluate_rows(Engine(system), rows);
  Working working{.previous = std::vector<double>(system.outputs.size(), no_value)};
  for (std::size_t r = 0; r < rows.size(); ++r) {
    working.inputs.assign(rows[r].begin(), rows[r].end());
    infer(system, plan, working);
    for (std::size_t i = 0; i < system.outputs.size(); ++i) {
      CAPTURE(rows[r], i, results[r][i], working.results[i]);
      CHECK(agree(results[r][i], working.results[i], within));
    }
  }
}

std::vector<Row> rows_of(VariedSystems& random, std::size_t count) {
  std::vector<Row> rows(count);
  for (Row& row : rows) {
    const std::vector<double> numbers = random.row();
    row.assign(numbers.begin(), numbers.end());
  }
  return rows;
}

TEST_CASE("The kernels agree with the plain evaluator on straight terms") {
  for (std::uint32_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    RandomSystems random(seed);
    const System system = random.system(seed % 2 == 0);
    compare_with_plain(system, random.rows(system, 8), seed % 2 == 0 ? 2e-3 : 1e-4);
  }
}

TEST_CASE("The kernels agree with the plain evaluator on the usual imports") {
  for (std::uint32_t seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    VariedSystems random(seed, true);
    System system = random.system();
    if (seed % 2 == 0) system.blocks[0].habits = Habits::fuzzysim;
    for (Output& output : system.outputs) {
      output.sample_at = static_cast<SampleAt>(random.below(4));
      output.merge = static_cast<Merge>(random.below(2));
    }
    compare_with_plain(system, rows_of(random, 20), 1e-4);
  }
}

TEST_CASE("Every kind of system has the same bits alone, in a batch, and on every CPU") {
  Hasher hasher;
  Scratch shared;
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    VariedSystems random(seed, seed % 2 == 0);
    const Engine engine(random.system());
    const std::vector<Row> rows = rows_of(random, 75);
    std::vector<Row> alone(rows.size());
    for (std::size_t r = 0; r < rows.size(); ++r) {
      alone[r] = evaluate_rows(engine, {rows[r]}, shared).front();
    }
    test::for_each_simd_target([&](const char* target) {
      CAPTURE(seed, target);
      CHECK(bits_of(evaluate_rows(engine, rows, shared)) == bits_of(alone));
    });
    hasher(bits_of(alone));
  }
  CHECK(hasher.value() == 0x87e60ba34ce9152cU);
}

}  // namespace
}  // namespace fuzzysim::fuzzy
