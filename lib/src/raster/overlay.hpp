#pragma once

#include <memory>

#include "core/function_ref.hpp"
#include "raster/raster.hpp"

namespace fuzzysim::raster {

/// A raster laid over the world. Off its edge, the nearest cell counts.
struct Overlay {
  /// Of the cell that holds the point.
  float at(Point point) const;
  /// Bilinear between the centres of cells, but as `at` beside a cell without data.
  float smooth_at(Point point) const;
  /// Visits, perhaps more than once, each cell of `shape` whose centre is in a chosen cell of the
  /// raster or that holds the centre of one. So a thin wall stays whole on a coarser grid.
  void for_each_cell(const GridShape& shape, FunctionRef<bool(float)> chosen,
                     FunctionRef<void(Cell)> visit) const;

  std::shared_ptr<const Raster> raster;
  Extent extent;  ///< In the world's coordinates.
};

}  // namespace fuzzysim::raster
