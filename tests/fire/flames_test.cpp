#include <cmath>
#include <limits>
#include <random>
#include <vector>

#include "fire/grid.hpp"
#include "fire/plain_grid.hpp"
#include "support/catch.hpp"
#include "support/simd.hpp"

namespace fuzzysim::fire {
namespace {

using test::between;

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float no_number = std::numeric_limits<float>::quiet_NaN();
constexpr Point nowhere{-1, -1};

Point nearest(const Grid& grid, Point from, float within) {
  Point found;
  grid.nearest_burning(&from.x, &from.y, &within, &found.x, &found.y, nowhere.x, 1);
  return found;
}

float burning_at(const Grid& grid, Point point) {
  float answer = -1;
  grid.burning_at(&point.x, &point.y, &answer, 1);
  return answer;
}

void check_queries(const Grid& grid, const test::PlainGrid& plain, std::mt19937& random) {
  constexpr std::size_t count = 301;
  const GridShape& shape = grid.shape();
  const float longest = between(random, 0, 1) * between(random, 0, 100);
  std::vector<float> x;
  std::vector<float> y;
  std::vector<float> within;
  std::vector<float> expected_burning;
  std::vector<float> expected_x;
  std::vector<float> expected_y;
  for (std::size_t i = 0; i < count; ++i) {
    Point point = test::point_near(random, shape, 10);
    if (i % 2 == 0) point = {std::floor(point.x), std::floor(point.y)};  // These make ties.
    x.push_back(point.x);
    y.push_back(point.y);
    within.push_back(i % 3 == 0 ? between(random, -1, longest) : longest);
    const Point found = plain.nearest_burning(point, within.back()).value_or(nowhere);
    expected_burning.push_back(plain.state(shape.cell_at(point)) == CellState::burning ? 1 : 0);
    expected_x.push_back(found.x);
    expected_y.push_back(found.y);
  }
  test::for_each_simd_target([&](const char* target) {
    CAPTURE(target);
    std::vector<float> burning(count, 7);
    std::vector<float> found_x(count);
    std::vector<float> found_y(count);
    grid.burning_at(x.data(), y.data(), burning.data(), count);
    grid.nearest_burning(x.data(), y.data(), within.data(), found_x.data(), found_y.data(),
                         nowhere.x, count);
    REQUIRE(burning == expected_burning);
    REQUIRE(found_x == expected_x);
    REQUIRE(found_y == expected_y);
  });
}

}  // namespace

TEST_CASE("queries match a scan of the whole grid as fires come and go") {
  const std::uint32_t seed = GENERATE(range(0U, 16U));
  CAPTURE(seed);
  std::mt19937 random(seed);
  const GridShape shape{static_cast<std::int32_t>(between(random, 1, 150)),
                        static_cast<std::int32_t>(between(random, 1, 150)),
                        seed % 2 == 0 ? 1 : between(random, 0.3F, 3)};
  Grid grid(shape, {100, 40, -300});
  test::PlainGrid plain(shape, {100, 40, -300});
  for (int round = 0; round < 6; ++round) {
    check_queries(grid, plain, random);
    const Point lit = test::point_near(random, shape, 0);
    const Point wet = test::point_near(random, shape, 0);
    grid.douse(wet, 30);
    plain.douse(wet, 30);
    grid.ignite(lit, 2);
    plain.ignite(lit, 2);
    for (int tick = 0; tick < 6; ++tick) {
      grid.step();
      plain.step();
    }
  }
}

TEST_CASE("of equally near burning cells the lowest index wins") {
  Grid grid({32, 32, 1}, {});
  grid.ignite({16, 16}, 1);
  CHECK(nearest(grid, {16, 16}, 5) == Point{15.5F, 15.5F});
}

TEST_CASE("a burning cell exactly at the limit is found") {
  Grid grid({64, 64, 1}, {});
  grid.ignite({7.5F, 7.5F}, 0);
  CHECK(nearest(grid, {10.5F, 11.5F}, 5) == Point{7.5F, 7.5F});
  CHECK(nearest(grid, {10.5F, 11.5F}, 4.999F) == nowhere);
}

TEST_CASE("one cell is found from the far end of the longest grid") {
  Grid grid({GridShape::max_side, 300, 2}, {});
  grid.ignite({32767, 599}, 0);
  CHECK(nearest(grid, {0, 0}, infinity) == Point{32767, 599});
  CHECK(nearest(grid, {-1e6F, 0}, 2e6F) == Point{32767, 599});
  CHECK(burning_at(grid, {32766, 598}) == 1);
  CHECK(burning_at(grid, {32768, 598}) == 0);
}

TEST_CASE("a place or a limit that is no number finds no fire") {
  Grid grid({20, 20, 1}, {});
  grid.ignite({0, 0}, 50);
  CHECK(burning_at(grid, {no_number, 1}) == 0);
  CHECK(nearest(grid, {1, no_number}, 50) == nowhere);
  CHECK(nearest(grid, {1, 1}, no_number) == nowhere);
  CHECK(nearest(Grid(), {1, 1}, infinity) == nowhere);
}

}  // namespace fuzzysim::fire
