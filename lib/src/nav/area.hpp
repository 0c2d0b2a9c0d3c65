#pragma once

#include <functional>
#include <optional>
#include <variant>
#include <vector>

#include "core/function_ref.hpp"
#include "core/geometry.hpp"

namespace fuzzysim::nav {

struct Circle {
  Point centre;
  float radius = 0;
};

struct Box {
  Point low;
  Point high;
};

/// All within half of `width` of the path through `points`.
struct Line {
  std::vector<Point> points;
  float width = 0;
};

/// Any cells at all: it visits them on the grid that it is given.
using Stencil = std::function<void(const GridShape&, FunctionRef<void(Cell)>)>;

using Area = std::variant<Circle, Box, Line, Stencil>;

/// None for a stencil.
std::optional<Box> bounds_of(const Area& area);

/// Visits the cells of the grid that an area covers, some perhaps more than once: those whose
/// centre is in it, and those that hold a circle's centre or a line's path. A box too thin to cover
/// a centre takes the row or column of its middle. So a shape's cells are joined edge to edge.
void for_each_cell(const Area& area, const GridShape& shape, FunctionRef<void(Cell)> visit);

}  // namespace fuzzysim::nav
