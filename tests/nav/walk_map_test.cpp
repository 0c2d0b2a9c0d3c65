#include "nav/walk_map.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "core/hash.hpp"
#include "nav/path_oracles.hpp"
#include "nav/sample_maps.hpp"
#include "support/catch.hpp"

namespace fuzzysim::nav {
namespace {

using test::Dice;
using test::drawn_map;
using test::open_map;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

std::vector<Cell> blocked_cells(const WalkMap& map) {
  std::vector<Cell> cells = test::all_cells(map.shape());
  std::erase_if(cells, [&](Cell cell) { return map.is_open(cell); });
  return cells;
}

std::uint64_t hash_of(const WalkMap& map) {
  Hasher hasher;
  hasher(map);
  return hasher.value();
}

TEST_CASE("A map without cells answers every question") {
  for (WalkMap map : {WalkMap(), open_map({0, 0})}) {
    map.add_solid({0, 0}, 3);
    map.add_hazard({0, 0});
    map.commit(1);
    CHECK_FALSE(map.is_open(Point{0, 0}));
    CHECK_FALSE(map.way_out({0, 0}));
    CHECK_FALSE(map.line_is_open({0, 0}, {0, 0}));
    CHECK_FALSE(map.changed_since(0, {0, 0}, {1, 1}));
    CHECK(map.region(Cell{0, 0}) == Region::none);
    CHECK(map.main_region() == Region::none);
  }
}

TEST_CASE("Nothing off the map is open") {
  const WalkMap map = open_map({4, 4, 2});
  for (const Point point : {Point{-0.1F, 1}, {8, 1}, {1, 8}, {1e30F, -1e30F}, {not_a_number, 1}}) {
    CHECK_FALSE(map.is_open(point));
    CHECK_FALSE(map.line_is_open({1, 1}, point));
    CHECK(map.region(point) == Region::none);
  }
}

TEST_CASE("A solid blocks its own cell and those whose centres it covers") {
  WalkMap map = open_map({5, 5, 2});
  SECTION("however small") {
    map.add_solid({4.1F, 4.1F}, 0);
    CHECK(blocked_cells(map) == std::vector<Cell>{{2, 2}});
  }
  SECTION("up to the radius itself") {
    map.add_solid({5, 5}, 2);
    CHECK(blocked_cells(map) == std::vector<Cell>{{2, 1}, {1, 2}, {2, 2}, {3, 2}, {2, 3}});
  }
  SECTION("from off the map") {
    map.add_solid({-1, 1}, 2.5F);
    CHECK(blocked_cells(map) == std::vector<Cell>{{0, 0}});
  }
}

TEST_CASE("A cell opens when the last thing on it goes, unless the ground blocks it") {
  WalkMap map = drawn_map({".#."});
  const std::uint64_t bare = hash_of(map);
  map.remove_hazard({0, 0});
  map.add_solid({0.5F, 0.5F}, 1);
  for (int i = 0; i < 300; ++i) map.add_hazard({0, 0});
  CHECK(hash_of(map) != bare);
  for (int i = 0; i < 300; ++i) map.remove_hazard({0, 0});
  CHECK(blocked_cells(map) == std::vector<Cell>{{0, 0}, {1, 0}});
  map.remove_solid({0.5F, 0.5F}, 1);
  CHECK(blocked_cells(map) == std::vector<Cell>{{1, 0}});
  CHECK(hash_of(map) == bare);
}

TEST_CASE("A line may not graze a corner") {
  const WalkMap map = drawn_map({
      "...",
      "#..",
      "...",
  });
  CHECK_FALSE(map.line_is_open({0.5F, 0.5F}, {2.5F, 2.5F}));
  CHECK_FALSE(map.line_is_open({2.5F, 0.5F}, {0.5F, 2.5F}));
  CHECK(map.line_is_open({0.6F, 0.5F}, {2.5F, 2.5F}));
  CHECK(map.line_is_open({1, 0}, {1, 2.5F}));
  CHECK(map.line_is_open({1.5F, 1.5F}, {1.5F, 1.5F}));
  CHECK_FALSE(map.line_is_open({0.5F, 1.5F}, {0.5F, 1.5F}));
}

TEST_CASE("Lines agree with clipping against every blocked cell") {
  Dice dice(1);
  const GridShape shape =
      GENERATE(GridShape{150, 140, 2}, GridShape{64, 64, 0.3F}, GridShape{16384, 3, 1.7F});
  const WalkMap map = test::speckled_map(shape, 2, dice);
  int open = 0;
  int wrong = 0;
  for (int i = 0; i < 20'000; ++i) {
    Point from = dice.point(shape);
    const Point reach = Point{70, static_cast<float>(std::min(shape.rows, 70))} * shape.cell;
    Point to = from + Point{dice.between(-reach.x, reach.x), dice.between(-reach.y, reach.y)};
    if (i % 2 == 0) {
      from = shape.centre(shape.cell_at(from));
      to = shape.centre(shape.cell_at(to));
    }
    if (!shape.contains(shape.cell_at(to))) continue;
    const bool is_open = map.line_is_open(from, to);
    open += is_open ? 1 : 0;
    // Far from the origin a float places a point no better than a thousandth of a cell.
    const double leeway = shape.cols > 1000 ? 0.002 : 0.00002;
    const double margin = is_open ? -leeway : 0.001 + leeway;
    wrong += test::meets_blocked_cell(map, from, to, margin) == is_open ? 1 : 0;
    wrong += map.line_is_open(to, from) != is_open ? 1 : 0;
  }
  CHECK(wrong == 0);
  CHECK(open > 1000);
}

TEST_CASE("The way out keeps to the ground if it can") {
  CHECK(drawn_map({"..."}).way_out({1.2F, 0.5F}) == Cell{1, 0});
  CHECK(drawn_map({".*."}).way_out({1.6F, 0.5F}) == Cell{2, 0});
  CHECK(drawn_map({".#****."}).way_out({2.5F, 0.5F}) == Cell{6, 0});
  CHECK(drawn_map({".#*##."}).way_out({2.5F, 0.5F}) == Cell{0, 0});
  CHECK(drawn_map({".###."}).way_out({3.5F, 0.5F}) == Cell{4, 0});
  CHECK(drawn_map({"..."}).way_out({90, 0.5F}) == Cell{2, 0});
  CHECK_FALSE(drawn_map({"*#*"}).way_out({0.5F, 0.5F}));
}

TEST_CASE("The way out has a limited reach") {
  WalkMap map = open_map({100, 1});
  for (std::int32_t col = 0; col <= WalkMap::way_out_reach; ++col) map.add_hazard({col, 0});
  CHECK(map.way_out({1.5F, 0.5F}) == Cell{WalkMap::way_out_reach + 1, 0});
  CHECK_FALSE(map.way_out({0.5F, 0.5F}));
}

TEST_CASE("The way out of solids is the nearest open cell") {
  Dice dice(2);
  WalkMap map = open_map({40, 40, 2});
  for (int i = 0; i < 25; ++i) map.add_solid(dice.point(map.shape()), 12);
  const std::vector<Cell> cells = test::all_cells(map.shape());
  for (const Cell inside : blocked_cells(map)) {
    const Point point = map.shape().centre(inside) + Point{dice.between(-0.9F, 0.9F), 0.3F};
    const auto distance = [&](Cell cell) {
      return map.is_open(cell) ? length(map.shape().centre(cell) - point) : test::unreachable;
    };
    double least = test::unreachable;
    for (const Cell cell : cells) least = std::min(least, distance(cell));
    REQUIRE(distance(map.way_out(point).value_or(inside)) == Approx(least));
  }
}

TEST_CASE("Only a committed difference counts as a change") {
  WalkMap map = open_map({8, 8});
  const auto changed_since = [&](Tick tick) { return map.changed_since(tick, {0, 0}, {8, 8}); };
  map.add_hazard({1, 1});
  CHECK_FALSE(changed_since(0));
  map.commit(5);
  CHECK(changed_since(4));
  CHECK_FALSE(changed_since(5));

  map.add_hazard({1, 1});
  map.add_hazard({2, 2});
  map.remove_hazard({2, 2});
  map.commit(6);
  CHECK_FALSE(changed_since(5));

  map.remove_hazard({1, 1});
  map.remove_hazard({1, 1});
  map.commit(7);
  CHECK(changed_since(6));
}

TEST_CASE("A change counts beside a box and not far from it") {
  Dice dice(3);
  WalkMap map = open_map({90, 70, 2});
  const GridShape& shape = map.shape();
  for (Tick now = 1; now < 2000; ++now) {
    const Cell cell = dice.cell(shape);
    if (map.is_open(cell)) {
      map.add_hazard(cell);
    } else {
      map.remove_hazard(cell);
    }
    map.commit(now);
    const Point a = dice.point(shape);
    const Point b = a + Point{dice.between(-60, 60), dice.between(-60, 60)};
    const auto outside = [](std::int32_t x, std::int32_t one_end, std::int32_t other_end) {
      return std::max(std::min(one_end, other_end) - x, x - std::max(one_end, other_end));
    };
    const std::int32_t gap =
        std::max(outside(cell.col, shape.cell_at(a).col, shape.cell_at(b).col),
                 outside(cell.row, shape.cell_at(a).row, shape.cell_at(b).row));
    REQUIRE((map.changed_since(now - 1, a, b) ? gap <= ChangeStamps::patch_side : gap > 1));
  }
}

}  // namespace
}  // namespace fuzzysim::nav
