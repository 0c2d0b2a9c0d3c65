// Nathan Sturtevant's Moving AI grid benchmarks, which state the length of each shortest path.
// Each NAME.map and NAME.map.scen in the folder $FUZZYSIM_TEST_DATA/maps is tried.
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "core/os.hpp"
#include "nav/goal_flood.hpp"
#include "nav/jump_search.hpp"
#include "nav/path_oracles.hpp"
#include "nav/router.hpp"
#include "raster/raster.hpp"
#include "support/catch.hpp"

namespace fuzzysim::nav {
namespace {

struct Problem {
  Cell start;
  Cell goal;
  double length = 0;
};

WalkMap read_map(const std::filesystem::path& path) {
  raster::Raster grid = raster::read(os::read_file(path, SIZE_MAX));
  grid.turn_south_first();  // The problems count rows from the north.
  const GridShape shape{grid.cols, grid.rows};
  const std::vector<std::uint8_t> blocked(grid.values.begin(), grid.values.end());
  return {shape, blocked};
}

std::vector<Problem> read_problems(const std::filesystem::path& path) {
  std::ifstream file(path);
  std::string word;
  std::getline(file, word);
  std::vector<Problem> problems;
  Problem next;
  while (file >> word >> word >> word >> word >> next.start.col >> next.start.row >>
         next.goal.col >> next.goal.row >> next.length) {
    problems.push_back(next);
  }
  REQUIRE_FALSE(problems.empty());
  return problems;
}

double routed_length(Router& router, const WalkMap& map, Trip trip) {
  Workers workers;
  double total = 0;
  Route route{.outcome = Outcome::partial};
  while (route.outcome == Outcome::partial) {
    router.route(map, {&trip, 1}, {&route, 1}, workers);
    for (const Point next : std::span(route.waypoints).first(route.count)) {
      if (test::meets_blocked_cell(map, trip.from, next, 0)) return test::unreachable;
      total += length(next - trip.from);
      trip.from = next;
    }
  }
  return trip.from == trip.to ? total : test::unreachable;
}

void solve_all(const WalkMap& map, const std::vector<Problem>& problems) {
  JumpSearch search;
  GoalFlood flood;
  Router router;
  Path path;
  for (const Problem& problem : problems) {
    const Approx published = Approx(problem.length).margin(1e-3);
    REQUIRE(search.find(map, problem.start, problem.goal, path) == Outcome::complete);
    REQUIRE(test::walked_length(map, path) == published);
    flood.spread(map.open_cells(), problem.goal, {&problem.start, 1}, map.shape().size());
    REQUIRE(flood.trace(problem.start, path));
    REQUIRE(test::walked_length(map, path) == published);
    const Trip trip{map.shape().centre(problem.start), map.shape().centre(problem.goal)};
    REQUIRE(routed_length(router, map, trip) <= published);
  }
}

TEST_CASE("Paths on the Moving AI maps have the published lengths") {
  const char* data = std::getenv("FUZZYSIM_TEST_DATA");
  if (data == nullptr) {
    WARN("skipped: FUZZYSIM_TEST_DATA is not set");
    return;
  }
  int maps = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(std::filesystem::path(data) / "maps")) {
    if (entry.path().extension() != ".scen") continue;
    CAPTURE(entry.path());
    solve_all(read_map(entry.path().parent_path() / entry.path().stem()),
              read_problems(entry.path()));
    ++maps;
  }
  CHECK(maps > 0);
}

}  // namespace
}  // namespace fuzzysim::nav
