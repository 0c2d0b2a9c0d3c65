#include <vector>

#include "nav/goal_flood.hpp"
#include "nav/jump_search.hpp"
#include "nav/path_oracles.hpp"
#include "nav/sample_maps.hpp"
#include "support/catch.hpp"

namespace fuzzysim::nav {
namespace {

using test::Dice;

Cell open_cell(const WalkMap& map, Dice& dice) { return map.shape().cell_at(dice.open_point(map)); }

void require_shortest(const WalkMap& map, const Path& path, Cell start, Cell goal, double least) {
  CAPTURE(start.col, start.row, goal.col, goal.row);
  REQUIRE((path.front() == start && path.back() == goal));
  REQUIRE(test::walked_length(map, path) == Approx(least).epsilon(1e-9));
}

TEST_CASE("A path lists only its ends and turns") {
  const WalkMap map = test::drawn_map({
      ".....",
      ".###.",
      ".###.",
  });
  JumpSearch search;
  Path path;
  REQUIRE(search.find(map, {0, 0}, {4, 0}, path) == Outcome::complete);
  CHECK(path == Path{{0, 0}, {0, 2}, {4, 2}, {4, 0}});
  REQUIRE(search.find(map, {0, 0}, {0, 0}, path) == Outcome::complete);
  CHECK(path == Path{{0, 0}});
}

TEST_CASE("A search tells no path from a spent budget") {
  Dice dice(1);
  const WalkMap maze = test::maze_map(41, dice);
  Path path;
  CHECK(JumpSearch(10).find(maze, {0, 0}, {40, 40}, path) == Outcome::gave_up);
  CHECK(JumpSearch().find(maze, {0, 0}, {40, 40}, path) == Outcome::complete);
  CHECK(JumpSearch().find(test::drawn_map({"#.", ".#"}), {0, 0}, {1, 1}, path) == Outcome::no_path);
}

TEST_CASE("Jump searches and floods find paths as short as Dijkstra's") {
  JumpSearch search;
  GoalFlood flood;
  Path path;
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    const WalkMap map = test::varied_map(seed, dice);
    const Cell goal = open_cell(map, dice);
    const std::vector<double> distances = test::distances_from(map, goal);
    std::vector<Cell> starts{goal};
    while (starts.size() < 60) starts.push_back(open_cell(map, dice));
    flood.spread(map.open_cells(), goal, starts, map.shape().size());
    for (const Cell start : starts) {
      const double least = distances[map.shape().index(start)];
      const bool reachable = least != test::unreachable;
      REQUIRE(search.find(map, start, goal, path) ==
              (reachable ? Outcome::complete : Outcome::no_path));
      if (reachable) require_shortest(map, path, start, goal, least);
      REQUIRE(flood.trace(start, path) == reachable);
      if (reachable) require_shortest(map, path, start, goal, least);
    }
  }
}

TEST_CASE("A flood stops at its budget") {
  const WalkMap map = test::open_map({100, 1});
  const std::vector<Cell> starts{{9, 0}, {10, 0}};
  GoalFlood flood;
  flood.spread(map.open_cells(), {0, 0}, starts, 10);
  Path path;
  CHECK(flood.trace(starts[0], path));
  CHECK_FALSE(flood.trace(starts[1], path));
}

}  // namespace
}  // namespace fuzzysim::nav
