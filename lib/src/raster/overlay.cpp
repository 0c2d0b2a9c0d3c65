#include "raster/overlay.hpp"

#include <algorithm>
#include <cmath>

namespace fuzzysim::raster {
namespace {

std::int32_t index_near(double cells, std::int32_t count) {
  return static_cast<std::int32_t>(std::clamp(cells, 0.0, count - 1.0));
}

/// Where a place falls between two centres on one axis.
struct Straddle {
  Straddle(double cells, std::int32_t count) {
    // A centre that rounding has moved keeps its own value exactly.
    constexpr double fineness = 256;
    const double along =
        std::clamp(std::floor((cells - 0.5) * fineness + 0.5) / fineness, 0.0, count - 1.0);
    low = static_cast<std::int32_t>(along);
    share = along - low;
    high = share > 0 ? low + 1 : low;
  }
  double blend(double at_low, double at_high) const { return at_low + (at_high - at_low) * share; }

  std::int32_t low;
  std::int32_t high;
  double share;
};

}  // namespace

float Overlay::at(Point point) const {
  return (*raster)[{index_near((point.x - extent.west) / extent.cell_width, raster->cols),
                    index_near((point.y - extent.south) / extent.cell_height, raster->rows)}];
}

float Overlay::smooth_at(Point point) const {
  const Straddle cols((point.x - extent.west) / extent.cell_width, raster->cols);
  const Straddle rows((point.y - extent.south) / extent.cell_height, raster->rows);
  const auto across = [&](std::int32_t row) {
    return cols.blend((*raster)[{cols.low, row}], (*raster)[{cols.high, row}]);
  };
  const double value = rows.blend(across(rows.low), across(rows.high));
  return std::isnan(value) ? at(point) : static_cast<float>(value);
}

void Overlay::for_each_cell(const GridShape& shape, FunctionRef<bool(float)> chosen,
                            FunctionRef<void(Cell)> visit) const {
  for (Cell cell; cell.row < shape.rows; ++cell.row) {
    for (cell.col = 0; cell.col < shape.cols; ++cell.col) {
      if (chosen(at(shape.centre(cell)))) visit(cell);
    }
  }
  if (std::min(extent.cell_width, extent.cell_height) > 0.999 * shape.cell) return;
  for (Cell own; own.row < raster->rows; ++own.row) {
    for (own.col = 0; own.col < raster->cols; ++own.col) {
      const Cell cell =
          shape.cell_at({static_cast<float>(extent.west + (own.col + 0.5) * extent.cell_width),
                         static_cast<float>(extent.south + (own.row + 0.5) * extent.cell_height)});
      if (shape.contains(cell) && chosen((*raster)[own])) visit(cell);
    }
  }
}

}  // namespace fuzzysim::raster
