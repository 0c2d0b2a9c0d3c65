#include <cstddef>
#include <cstdint>
#include <limits>

#include "core/hash.hpp"
#include "fuzzy/random_systems.hpp"
#include "support/catch.hpp"
#include "support/simd.hpp"

namespace fuzzysim::fuzzy {
namespace {

/// Runs of equal rows up to `longest`, each differing from the last in one column at most.
std::vector<Row> rows_in_runs(RandomSystems& random, const System& system, std::size_t count,
                              std::size_t longest) {
  using Limits = std::numeric_limits<float>;
  const Row odd{0.0F, -0.0F, Limits::quiet_NaN(), Limits::infinity(), Limits::denorm_min()};
  Row row = random.rows(system, 1).front();
  std::vector<Row> rows;
  while (rows.size() < count) {
    const std::size_t column = random.below(row.size());
    row[column] = random.below(16) == 0 ? odd[random.below(odd.size())]
                                        : random.rows(system, 1).front()[column];
    rows.insert(rows.end(), 1 + random.below(longest), row);
  }
  rows.resize(count);
  return rows;
}

std::vector<Row> one_at_a_time(const Engine& engine, const std::vector<Row>& rows) {
  Scratch scratch;
  std::vector<Row> results(rows.size());
  for (std::size_t r = 0; r < rows.size(); ++r) {
    results[r] = evaluate_rows(engine, {rows[r]}, scratch).front();
  }
  return results;
}

TEST_CASE("A row has the same bits alone and anywhere in a batch, on every target") {
  Scratch shared;
  for (std::uint32_t seed = 0; seed < 120; ++seed) {
    RandomSystems random(seed);
    const Engine engine(random.system(seed % 5 == 0));
    const std::size_t longest = std::size_t{1} << (seed % 4 * 2);
    const std::vector<Row> rows = rows_in_runs(random, engine.system(), random.below(400), longest);
    const std::vector<std::uint32_t> expected = bits_of(one_at_a_time(engine, rows));
    test::for_each_simd_target([&](const char* target) {
      CAPTURE(seed, target);
      CHECK(bits_of(evaluate_rows(engine, rows, shared)) == expected);
    });
  }
}

TEST_CASE("Every batch size works, with all rows different, all equal, or the last apart") {
  const Engine engine(rule_matrix(1, {.variable = partition(3)}));
  const auto check = [&](const std::vector<Row>& rows) {
    const std::vector<std::uint32_t> expected = bits_of(one_at_a_time(engine, rows));
    test::for_each_simd_target([&](const char* target) {
      CAPTURE(rows.size(), target);
      CHECK(bits_of(evaluate_rows(engine, rows)) == expected);
    });
  };
  std::vector<Row> different;
  while (different.size() < 2 * tile_rows + max_lanes) {
    check(different);
    std::vector<Row> equal(different.size(), {0.3F});
    check(equal);
    equal.push_back({0.9F});
    check(equal);
    different.push_back({static_cast<float>(different.size()) / 150});
  }
}

TEST_CASE("A run may be longer than one scan") {
  const Engine engine(rule_matrix(1, {.variable = partition(3)}));
  std::vector<Row> rows(70'000, {0.3F});
  rows.back() = {0.9F};
  std::vector<Row> expected(rows.size(), {first_output(engine.system(), rows.front())});
  expected.back() = {first_output(engine.system(), rows.back())};
  CHECK((evaluate_rows(engine, rows) == expected));
}

TEST_CASE("An output may be the column of an input") {
  const Variable halves{"half", 0, 1, {trapezoid(0, 0, 0.4F, 0.4F), trapezoid(0.6F, 0.6F, 1, 1)}};
  const Engine engine({.inputs = {halves},
                       .outputs = {{halves}},
                       .blocks = {{.rules = {rule(is(0, 0), 1), rule(is(0, 1), 0)}}}});
  // Each row holds the output of the row before, so a look back at an overwritten row would take
  // the two for a run.
  std::vector<float> chain{0};
  while (chain.size() <= 3 * tile_rows) {
    chain.push_back(first_output(engine.system(), {chain.back()}));
  }
  test::for_each_simd_target([&](const char* target) {
    CAPTURE(target);
    std::vector<float> column(chain.begin(), chain.end() - 1);
    float* const data = column.data();
    Scratch scratch;
    engine.evaluate({&data, 1}, {&data, 1}, column.size(), scratch);
    CHECK(column == std::vector<float>(chain.begin() + 1, chain.end()));
  });
}

TEST_CASE("Results have the same bits with every compiler and CPU") {
  Hasher hasher;
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    RandomSystems random(seed);
    const Engine engine(random.system(true));
    hasher(bits_of(evaluate_rows(engine, rows_in_runs(random, engine.system(), 50, 1))));
  }
  CHECK(hasher.value() == 0xb6f9ed37095feb8eU);
}

}  // namespace
}  // namespace fuzzysim::fuzzy
