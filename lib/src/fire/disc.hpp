#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "core/geometry.hpp"
#include "fire/tile.hpp"

namespace fuzzysim::fire {

/// Places from `low` to `high`, both included.
struct Window {
  Cell low;
  Cell high;

  std::size_t size() const {
    return static_cast<std::size_t>(high.col - low.col + 1) * (high.row - low.row + 1);
  }
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::int32_t row = low.row; row <= high.row; ++row) {
      for (std::int32_t col = low.col; col <= high.col; ++col) visit(Cell{col, row});
    }
  }
};

/// More than `distance` by enough to cover all rounding.
inline float with_margin(float distance, const GridShape& shape) {
  return distance * 1.001F + shape.cell / 2;
}

/// At least one tile, and all that have a cell within `radius`, which is not negative.
inline Window tiles_around(Point centre, float radius, const GridShape& shape) {
  const auto place_at = [&](Point point) { return Tiling::place_of(shape.nearest_cell(point)); };
  const float reach = with_margin(radius, shape);
  return {place_at(centre - Point{reach, reach}), place_at(centre + Point{reach, reach})};
}

/// The cell that holds a point, and those whose centre is within a radius of it.
class Disc {
 public:
  Disc(Point centre, float radius, GridShape shape)
      : shape_(shape), centre_(centre), radius_(radius > 0 ? radius : 0) {}

  Window tiles() const { return tiles_around(centre_, radius_, shape_); }

  /// It may name cells of the tile that lie past the edge of the grid.
  CellMask cells(Cell place) const {
    CellMask cells = 0;
    for (std::uint32_t bit = 0; bit < tile_cells; bit += tile_side) {
      const Cell first = Tiling::cell(place, bit);
      if (!reaches({centre_.x, shape_.centre(first).y})) continue;
      for (std::int32_t col = 0; col < tile_side; ++col) {
        const bool inside = reaches(shape_.centre({first.col + col, first.row}));
        cells |= static_cast<CellMask>(inside) << (bit + col);
      }
    }
    const Cell middle = shape_.cell_at(centre_);
    if (shape_.contains(middle) && Tiling::place_of(middle) == place) {
      cells |= CellMask{1} << Tiling::bit_of(middle);
    }
    return cells;
  }

 private:
  bool reaches(Point point) const { return squared_length(point - centre_) <= radius_ * radius_; }

  GridShape shape_;
  Point centre_;
  float radius_;
};

}  // namespace fuzzysim::fire
