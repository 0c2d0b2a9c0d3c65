// Fire works on tiles of 8 x 8 cells, so that a set of a tile's cells is one word.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "core/geometry.hpp"

namespace fuzzysim::fire {

inline constexpr std::int32_t tile_side = 8;
inline constexpr std::size_t tile_cells = 64;

using TileId = std::uint32_t;

/// Bit 8 * row + column stands for a cell of a tile.
using CellMask = std::uint64_t;
inline constexpr CellMask west_edge = 0x0101010101010101;
inline constexpr CellMask east_edge = west_edge << 7;
inline constexpr CellMask south_edge = 0xFF;
inline constexpr CellMask north_edge = south_edge << 56;

/// The cells of a tile whose neighbour on that side is in its own set or that of the next tile.
constexpr CellMask from_west(CellMask own, CellMask west) {
  return ((own << 1) & ~west_edge) | ((west & east_edge) >> 7);
}
constexpr CellMask from_east(CellMask own, CellMask east) {
  return ((own >> 1) & ~east_edge) | ((east & west_edge) << 7);
}
constexpr CellMask from_south(CellMask own, CellMask south) { return (own << 8) | (south >> 56); }
constexpr CellMask from_north(CellMask own, CellMask north) { return (own >> 8) | (north << 56); }

struct alignas(64) TileHealth {
  std::array<float, tile_cells> cells;
};

constexpr bool has_bit(CellMask cells, std::uint32_t bit) { return ((cells >> bit) & 1) != 0; }

/// std::popcount would call a library on the oldest x86-64, which is the one compiled for.
constexpr int count_cells(CellMask cells) {
  const CellMask pairs = cells - ((cells >> 1) & 0x5555555555555555);
  const CellMask fours = (pairs & 0x3333333333333333) + ((pairs >> 2) & 0x3333333333333333);
  const CellMask rows = (fours + (fours >> 4)) & 0x0F0F0F0F0F0F0F0F;
  return static_cast<int>((rows * west_edge) >> 56);
}

/// Calls `visit(position)` for each set bit, from the lowest.
template <class Visit>
void for_each_bit(std::uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::uint32_t>(std::countr_zero(bits)));
}

/// Numbers the tiles of a grid in row order. A ring of tiles without cells surrounds them, so that
/// every real tile has eight neighbours.
class Tiling {
 public:
  Tiling() = default;
  explicit Tiling(GridShape shape)
      : cols_((shape.cols + tile_side - 1) / tile_side),
        rows_((shape.rows + tile_side - 1) / tile_side) {}

  std::int32_t cols() const { return cols_; }
  std::int32_t rows() const { return rows_; }
  /// From a tile to the one north of it.
  TileId stride() const { return cols_ + 2; }
  std::size_t size() const { return std::size_t{stride()} * (rows_ + 2); }

  /// A place is a column and a row of tiles.
  TileId id(Cell place) const { return (place.row + 1) * stride() + place.col + 1; }
  Cell place(TileId tile) const {
    return {static_cast<std::int32_t>(tile % stride()) - 1,
            static_cast<std::int32_t>(tile / stride()) - 1};
  }

  static Cell place_of(Cell cell) { return {cell.col / tile_side, cell.row / tile_side}; }
  static std::uint32_t bit_of(Cell cell) {
    return cell.row % tile_side * tile_side + cell.col % tile_side;
  }
  static Cell cell(Cell place, std::uint32_t bit) {
    return {place.col * tile_side + static_cast<std::int32_t>(bit % tile_side),
            place.row * tile_side + static_cast<std::int32_t>(bit / tile_side)};
  }

 private:
  std::int32_t cols_ = 0;
  std::int32_t rows_ = 0;
};

}  // namespace fuzzysim::fire
