#include "nav/area.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "nav/sample_maps.hpp"
#include "support/catch.hpp"

namespace fuzzysim::nav {
namespace {

using Cells = std::set<std::pair<std::int32_t, std::int32_t>>;

Cells cells_of(const Area& area, const GridShape& shape = {10, 10, 1}) {
  Cells cells;
  for_each_cell(area, shape, [&](Cell cell) { cells.emplace(cell.col, cell.row); });
  return cells;
}

bool joined(Cells left) {
  std::vector reached{*left.begin()};
  left.erase(left.begin());
  while (!reached.empty()) {
    const auto [col, row] = reached.back();
    reached.pop_back();
    for (const Cell step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
      const std::pair next{col + step.col, row + step.row};
      if (left.erase(next) > 0) reached.push_back(next);
    }
  }
  return left.empty();
}

float distance_to(const Line& line, Point point) {
  float least = length(point - line.points[0]);
  for (std::size_t i = 1; i < line.points.size(); ++i) {
    const Point span = line.points[i] - line.points[i - 1];
    const Point offset = point - line.points[i - 1];
    const float share = (offset.x * span.x + offset.y * span.y) / squared_length(span);
    least = std::min(least, length(offset - span * std::clamp(share, 0.0F, 1.0F)));
  }
  return least;
}

}  // namespace

TEST_CASE("a circle covers the centres in it, and its own centre") {
  CHECK(cells_of(Circle{{4.5F, 4.5F}, 1}) == Cells{{4, 3}, {3, 4}, {4, 4}, {5, 4}, {4, 5}});
  CHECK(cells_of(Circle{{4.1F, 2.1F}, 0}) == Cells{{4, 2}});
  CHECK(cells_of(Circle{{-1, 0.5F}, 1.5F}) == Cells{{0, 0}});
}

TEST_CASE("a box covers the centres in it, whichever corners name it") {
  CHECK(cells_of(Box{{1, 1}, {3, 2}}) == Cells{{1, 1}, {2, 1}});
  CHECK(cells_of(Box{{3, 1}, {1, 2}}) == Cells{{1, 1}, {2, 1}});
}

TEST_CASE("a box thinner than a cell still makes a wall") {
  CHECK(cells_of(Box{{3.1F, 0}, {3.2F, 3}}) == Cells{{3, 0}, {3, 1}, {3, 2}});
}

TEST_CASE("a line through the corners of cells leaves no gap") {
  CHECK(joined(cells_of(Line{{{0, 0}, {9, 9}}, 0})));
  CHECK(joined(cells_of(Line{{{0, 9}, {9, 0}}, 0})));
}

TEST_CASE("only the part of an area on the grid is visited") {
  CHECK(cells_of(Circle{{0, 0}, 1e30F}).size() == 100);
  CHECK(cells_of(Box{{-1e30F, -1e30F}, {1e30F, 1e30F}}).size() == 100);
  CHECK(cells_of(Line{{{-1e9F, 2.5F}, {1e9F, 2.5F}}, 1}).size() == 10);
  CHECK(cells_of(Box{{10, 0}, {20, 5}}).empty());
  CHECK(cells_of(Line{{}, 3}).empty());
  CHECK(cells_of(Circle{{0, 0}, 5}, {}).empty());
}

TEST_CASE("a random line covers the centres in it, keeps near its path and is joined") {
  test::Dice dice(GENERATE(range(0U, 100U)));
  const GridShape shape{30, 20, dice.between(0.5F, 3)};
  Line line{{}, dice.below(2) == 0 ? 0 : dice.between(0, 10)};
  for (int left = dice.below(4); left >= 0; --left) line.points.push_back(dice.point(shape));

  const Cells cells = cells_of(line, shape);
  int wrong = 0;
  for (Cell cell; cell.row < shape.rows; ++cell.row) {
    for (cell.col = 0; cell.col < shape.cols; ++cell.col) {
      const float distance = distance_to(line, shape.centre(cell));
      const bool right = cells.contains({cell.col, cell.row})
                             ? distance < std::max(line.width / 2, shape.cell * 0.708F) + 1e-3F
                             : distance > line.width / 2 - 1e-3F;
      wrong += right ? 0 : 1;
    }
  }
  CHECK(wrong == 0);
  CHECK(joined(cells));
}

}  // namespace fuzzysim::nav
