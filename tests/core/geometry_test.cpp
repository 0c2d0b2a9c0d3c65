#include "core/geometry.hpp"

#include <limits>

#include "support/catch.hpp"

namespace fuzzysim {

TEST_CASE("points add, scale and have a length") {
  CHECK(Point{1, 2} + Point{1, 1} * 2 == Point{3, 4});
  CHECK(length(Point{4, 6} - Point{1, 2}) == 5);
}

TEST_CASE("a cell owns its south and west edges") {
  const GridShape grid{4, 3, 2};
  CHECK(grid.cell_at({0, -0.0F}) == Cell{0, 0});
  CHECK(grid.cell_at({1.999F, 2}) == Cell{0, 1});
  CHECK(grid.cell_at({7.999F, 5.999F}) == Cell{3, 2});
  CHECK_FALSE(grid.contains(grid.cell_at({8, 0})));
  CHECK_FALSE(grid.contains(grid.cell_at({0, 6})));
}

TEST_CASE("any point off the grid gives a cell just outside it") {
  const GridShape grid{4, 3, 2};
  CHECK(grid.cell_at({-0.001F, 1e30F}) == Cell{-1, 3});
  CHECK(grid.cell_at({std::numeric_limits<float>::infinity(),
                      std::numeric_limits<float>::quiet_NaN()}) == Cell{4, -1});
}

TEST_CASE("cells are numbered row by row, and each holds its centre even on the largest grid") {
  const GridShape grid{GridShape::max_side, GridShape::max_side, GENERATE(0.1F, 1.0F, 30.0F)};
  CHECK(grid.index({2, 1}) == 16'386);
  CHECK(grid.index({grid.cols - 1, grid.rows - 1}) == grid.size() - 1);
  for (std::int32_t col = 0; col < grid.cols; ++col) {
    const Cell cell{col, grid.rows - 1 - col};
    REQUIRE(grid.cell_at(grid.centre(cell)) == cell);
  }
}

}  // namespace fuzzysim
