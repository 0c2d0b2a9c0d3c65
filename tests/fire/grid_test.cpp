#include "fire/grid.hpp"

#include <algorithm>
#include <limits>
#include <random>
#include <vector>

#include "core/hash.hpp"
#include "fire/plain_grid.hpp"
#include "support/catch.hpp"
#include "support/simd.hpp"

namespace fuzzysim::fire {
namespace {

using test::between;
using test::PlainGrid;

constexpr float endless = std::numeric_limits<float>::infinity();

void run(Grid& grid, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) grid.step();
}

std::uint64_t hash_of(const Grid& grid) {
  Hasher hasher;
  hasher(grid);
  return hasher.value();
}

bool agree(const Grid& grid, const PlainGrid& plain) {
  bool same = true;
  std::uint64_t burning = 0;
  std::uint64_t burnt = 0;
  test::for_each_cell(grid.shape(), [&](Cell cell) {
    same &= grid.state(cell) == plain.state(cell) && grid.health(cell) == plain.health(cell);
    burning += plain.state(cell) == CellState::burning ? 1 : 0;
    burnt += plain.state(cell) == CellState::burnt ? 1 : 0;
  });
  return same && grid.burning() == burning && grid.burnt() == burnt;
}

/// Brings `states` up to date from the changes alone, and tells whether that worked.
bool changes_tell_all(Grid& grid, std::vector<CellState>& states) {
  bool right = true;
  for (const Change& change : grid.changes()) {
    CellState& state = states[grid.shape().index(change.cell)];
    right &= state == change.from && change.from != change.to;
    state = change.to;
  }
  grid.clear_changes();
  test::for_each_cell(grid.shape(), [&](Cell cell) {
    right &= states[grid.shape().index(cell)] == grid.state(cell);
  });
  return right;
}

std::vector<std::uint8_t> random_fireproof(std::size_t size, std::mt19937& random) {
  std::vector<std::uint8_t> cells(size);
  for (std::uint8_t& cell : cells)
    cell = static_cast<std::uint8_t>(random() % 5 == 0 ? 1 << (random() % 8) : 0);
  return cells;
}

void add_options(Rule& rule, const GridShape& shape, std::mt19937& random) {
  const auto sometimes = [&] { return random() % 2 == 0; };
  if (sometimes()) rule.neighbours = random() % 5 == 0 ? 0 : 8;
  if (sometimes()) rule.budget = 1 + random() % (shape.size() + 9);
  if (sometimes()) rule.slope = between(random, 0, 5);
  if (sometimes()) rule.variation = between(random, 0, 0.99F);
  if (sometimes()) rule.regrow_after = static_cast<Tick>(1 + random() % 30);
}

/// Runs a random fire beside the oracle, and returns its hash.
std::uint64_t check_random_fire(std::uint32_t seed, bool with_options = false) {
  CAPTURE(seed);
  std::mt19937 random(seed);
  const GridShape shape{static_cast<std::int32_t>(between(random, 1, 70)),
                        static_cast<std::int32_t>(between(random, 1, 70)),
                        between(random, 0.3F, 3)};
  Rule rule{between(random, 1, 100), between(random, 0, seed % 5 == 0 ? 500 : 50),
            between(random, -300, -1)};
  const std::vector<std::uint8_t> fireproof =
      random_fireproof(seed % 2 == 0 ? shape.size() : 0, random);
  const auto sometimes = [&] { return with_options && random() % 2 == 0; };
  if (with_options) add_options(rule, shape, random);
  std::vector<std::uint8_t> classes(sometimes() ? shape.size() : 0);
  for (std::uint8_t& cell : classes) cell = static_cast<std::uint8_t>(random() % 3);
  const std::array<float, 3> healths = {5, 40.5F, 130};
  const auto hills = [](std::span<const float> xs, std::span<const float> ys, float* out) {
    for (const float y : ys) {
      for (const float x : xs) *out++ = std::fabs(x - 9) - y * y / 50;
    }
  };
  const Land land{classes, healths, hills, Seed{seed}};
  const bool windy = sometimes();
  Grid grid(shape, rule, fireproof, land);
  PlainGrid plain(shape, rule, fireproof, land);
  std::vector<CellState> states(shape.size());
  grid.track_changes(true);

  for (int tick = 0; tick < 80; ++tick) {
    const Point centre = test::point_near(random, shape, 4);
    if (tick % 8 == 1) {
      const float radius = between(random, 0, 5);
      grid.ignite(centre, radius);
      plain.ignite(centre, radius);
    } else if (random() % 10 == 0) {
      const float radius = between(random, 0, random() % 4 == 0 ? 80 : 10);
      grid.douse(centre, radius);
      plain.douse(centre, radius);
    }
    const Wind wind =
        windy && sometimes() ? Wind{between(random, -2, 2), between(random, -2, 2)} : Wind{};
    if (!grid.is_at_rest()) grid.step(tick, wind);
    plain.step(tick, wind);
    CAPTURE(tick);
    REQUIRE(agree(grid, plain));
    REQUIRE(changes_tell_all(grid, states));
  }
  return hash_of(grid);
}

}  // namespace

TEST_CASE("with any options, the grid equals the plain rule on every SIMD target") {
  std::vector<std::uint64_t> hashes;
  test::for_each_simd_target([&](const char* target) {
    CAPTURE(target);
    Hasher all;
    for (std::uint32_t seed = 0; seed < 40; ++seed) all(check_random_fire(seed, true));
    hashes.push_back(all.value());
  });
  CHECK(std::equal(hashes.begin() + 1, hashes.end(), hashes.begin()));
}

TEST_CASE("a fire in the middle of nine by nine cells gives the worked counts") {
  const auto [tick, burning, burnt] = GENERATE(table<int, unsigned, unsigned>({{0, 1, 0},
                                                                               {9, 1, 0},
                                                                               {10, 5, 0},
                                                                               {14, 4, 1},
                                                                               {15, 8, 1},
                                                                               {20, 12, 1},
                                                                               {30, 20, 9},
                                                                               {40, 28, 25},
                                                                               {50, 32, 45},
                                                                               {60, 4, 77},
                                                                               {68, 0, 81}}));
  Grid grid({9, 9, 1}, {100, 10, -300});
  grid.ignite({4.5F, 4.5F}, 0);
  run(grid, tick);
  CHECK(grid.burning() == burning);
  CHECK(grid.burnt() == burnt);
}

TEST_CASE("random fires match a scan of the whole grid, with one hash on every SIMD target") {
  std::vector<std::uint64_t> first;
  test::for_each_simd_target([&](const char* target) {
    CAPTURE(target);
    std::vector<std::uint64_t> hashes;
    for (std::uint32_t seed = 0; seed < 20; ++seed) hashes.push_back(check_random_fire(seed));
    if (first.empty()) first = hashes;
    CHECK(hashes == first);
  });
}

TEST_CASE("igniting a burning cell gives it no health back") {
  Grid grid({9, 9, 1}, {});
  grid.ignite({4.5F, 4.5F}, 0);
  run(grid, 3);
  grid.ignite({4.5F, 4.5F}, 0);
  CHECK(grid.health({4, 4}) == -30);
}

TEST_CASE("dousing restores full health but leaves burnt cells burnt") {
  Grid grid({9, 9, 1}, {});
  grid.ignite({4.5F, 4.5F}, 0);
  run(grid, 14);
  grid.douse({0, 0}, endless);
  run(grid, 50);
  CHECK(grid.burning() == 0);
  CHECK(grid.state({4, 4}) == CellState::burnt);
  CHECK(grid.health({4, 5}) == 100);
}

TEST_CASE("a doused fire leaves no trace in the hash") {
  Grid here({40, 40, 1}, {});
  Grid there = here;
  here.ignite({7, 7}, 2);
  there.ignite({30, 30}, 2);
  run(here, 2);
  CHECK(hash_of(here) != hash_of(there));
  here.douse({0, 0}, 100);
  there.douse({0, 0}, 100);
  CHECK(hash_of(here) == hash_of(there));
}

TEST_CASE("a copy burns on as the original does") {
  Grid grid({40, 40, 1}, {});
  grid.ignite({20, 20}, 3);
  run(grid, 25);
  Grid copy = grid;
  run(grid, 25);
  CHECK(hash_of(copy) != hash_of(grid));
  run(copy, 25);
  CHECK(hash_of(copy) == hash_of(grid));
}

TEST_CASE("a fireproof line stops a fire") {
  const GridShape shape{20, 10, 1};
  std::vector<std::uint8_t> fireproof(shape.size());
  for (std::int32_t row = 0; row < shape.rows; ++row) fireproof[shape.index({8, row})] = 1;
  Grid grid(shape, {}, fireproof);
  grid.ignite({1, 1}, 0);
  run(grid, 300);
  CHECK(grid.burnt() == 80);
}

TEST_CASE("endless damage burns cells out before they can pass the fire on") {
  Grid grid({9, 9, 1}, {100, endless, -300});
  grid.ignite({4.5F, 4.5F}, 0);
  run(grid, 2);
  CHECK(grid.burnt() == 5);
  CHECK(grid.health({0, 0}) == 100);
}

TEST_CASE("commands that miss the grid do nothing") {
  Grid grid = GENERATE(Grid(), Grid({9, 9, 1}, {}));
  grid.douse({1, 1}, 5);
  grid.ignite({-3, 4}, 1);
  grid.ignite({endless, 4}, 1);
  grid.ignite({std::numeric_limits<float>::quiet_NaN(), 4}, 100);
  grid.step();
  CHECK(grid.burning() == 0);
  CHECK(grid.state({-1, 4}) == CellState::unburnt);
  CHECK(grid.health({0, 4}) == 100);
}

TEST_CASE("changes gather only while they are tracked") {
  Grid grid({9, 9, 1}, {});
  grid.ignite({1, 1}, 0);
  grid.track_changes(true);
  grid.ignite({8, 3}, 0);
  REQUIRE(grid.changes().size() == 1);
  CHECK(grid.changes()[0] == Change{{8, 3}, CellState::unburnt, CellState::burning});
}

TEST_CASE("the largest grid holds nothing until it is lit") {
  Grid grid({GridShape::max_side, GridShape::max_side, 1}, {});
  grid.step();
  grid.douse({0, 0}, endless);
  CHECK(hash_of(grid) == hash_of(Grid()));
}

}  // namespace fuzzysim::fire
