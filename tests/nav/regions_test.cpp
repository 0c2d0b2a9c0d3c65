#include <vector>

#include "nav/path_oracles.hpp"
#include "nav/sample_maps.hpp"
#include "nav/walk_map.hpp"
#include "support/catch.hpp"

namespace fuzzysim::nav {
namespace {

using test::Dice;

void require_flooded_regions(const WalkMap& map) {
  const test::FloodedRegions expected = test::flood_regions(map);
  std::size_t wrong = 0;
  for (const Cell cell : test::all_cells(map.shape())) {
    wrong += map.region(cell) != expected.by_cell[map.shape().index(cell)] ? 1 : 0;
  }
  REQUIRE(wrong == 0);
  REQUIRE(map.main_region() == expected.largest);
}

TEST_CASE("Cells that touch only at a corner are in different regions") {
  const WalkMap map = test::drawn_map({
      "#..",
      ".*.",
  });
  CHECK(map.region(Cell{0, 0}) != map.region(Cell{1, 1}));
  CHECK(map.region(Cell{2, 0}) == map.region(Cell{1, 1}));
  CHECK(map.region(Cell{1, 0}) == Region::none);
  CHECK(map.main_region() == map.region(Cell{2, 0}));
}

TEST_CASE("The first of equal regions is the main one") {
  const WalkMap map = test::drawn_map({".#..#.."});
  CHECK(map.main_region() == map.region(Cell{2, 0}));
  CHECK(test::drawn_map({"#*"}).main_region() == Region::none);
}

TEST_CASE("One cell can cut a map in two and join it again") {
  WalkMap map = test::open_map({1100, 300});
  const Cell west{0, 299};
  const Cell east{1099, 0};
  const std::int32_t wall = GENERATE(255, 256, 700, 1024);
  for (std::int32_t row = 1; row < 300; ++row) map.add_hazard({wall, row});
  map.commit(1);
  CHECK(map.region(west) == map.region(east));

  map.add_hazard({wall, 0});
  map.commit(2);
  CHECK(map.region(west) != map.region(east));
  CHECK(map.main_region() == map.region(wall > 550 ? west : east));

  map.remove_hazard({wall, 280});
  map.commit(3);
  CHECK(map.region(west) == map.region(east));
}

TEST_CASE("Regions match a flood fill while solids and hazards come and go") {
  const GridShape shape = GENERATE(GridShape{1, 1}, GridShape{64, 64}, GridShape{65, 129},
                                   GridShape{290, 270}, GridShape{4200, 9}, GridShape{7, 1100});
  // Near 40% the open cells only just hold together, so that small changes have wide effects.
  const std::int32_t percent_blocked = GENERATE(3, 39);
  CAPTURE(shape.cols, shape.rows, percent_blocked);
  Dice dice(shape.cols);
  WalkMap map = test::speckled_map(shape, percent_blocked, dice);
  require_flooded_regions(map);
  std::vector<Cell> hazards;
  for (Tick now = 1; now <= 30; ++now) {
    Cell cell = dice.cell(shape);
    const std::int32_t heading = dice.below(9);
    const Move move = make_move(heading % 3 - 1, heading / 3 - 1);
    for (std::int32_t left = dice.below(200); left > 0; --left, cell = moved(cell, move)) {
      map.add_hazard(hazards.emplace_back(cell));
    }
    for (std::int32_t left = dice.below(100); left > 0 && !hazards.empty(); --left) {
      std::swap(hazards[dice.below(static_cast<std::int32_t>(hazards.size()))], hazards.back());
      map.remove_hazard(hazards.back());
      hazards.pop_back();
    }
    if (now % 3 == 0) map.add_solid(dice.point(shape), 6);
    map.commit(now);
    require_flooded_regions(map);
  }
}

TEST_CASE("Each cell that is shut in a maze adds to its regions") {
  Dice dice(1);
  WalkMap map = test::maze_map(330, dice);
  for (Tick now = 1; now <= 12; ++now) {
    map.add_hazard(map.shape().cell_at(dice.open_point(map)));
    map.commit(now);
    require_flooded_regions(map);
  }
}

TEST_CASE("A chessboard has a region for each open cell") {
  const GridShape shape{300, 300};
  std::vector<std::uint8_t> blocked;
  for (const Cell cell : test::all_cells(shape))
    blocked.push_back((cell.col + cell.row) % 2 == 0 ? 1 : 0);
  require_flooded_regions(WalkMap(shape, blocked));
}

}  // namespace
}  // namespace fuzzysim::nav
