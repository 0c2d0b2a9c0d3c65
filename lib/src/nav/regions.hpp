#pragma once

#include <cstdint>
#include <vector>

#include "core/function_ref.hpp"
#include "nav/bit_grid.hpp"
#include "nav/tile.hpp"

namespace fuzzysim::nav {

/// A set of cells with paths between them all.
enum class Region : std::uint32_t { none = 0 };

/// The connected parts of a grid. No path cuts a corner, so cells connect through their sides.
///
/// An update reads the cells of touched tiles only. If their pieces still link up as before, that
/// is all; otherwise the links of all tiles are joined afresh. Either way regions are numbered by
/// position, so the numbers depend on the grid alone.
class Regions {
 public:
  Regions() = default;
  explicit Regions(const BitGrid& open);

  /// Notes that a cell may have changed.
  void touch(Cell cell);
  /// Catches up with the touched cells, and reports those that differ from the last update.
  void update(const BitGrid& open, FunctionRef<void(Cell)> on_change);

  /// Of an open cell.
  Region at(Cell cell) const {
    const std::size_t tile = tile_of(cell);
    const Region sole = sole_region_[tile];
    return sole != Region::none ? sole : look_up(tile, cell);
  }
  Region largest() const { return largest_; }

 private:
  struct LinkedTile {
    Tile tile;
    std::vector<Tile::Link> east;
    std::vector<Tile::Link> north;
    std::uint32_t first_piece = 0;  ///< Among the pieces of all tiles.
    bool touched = false;
  };

  std::size_t tile_of(Cell cell) const {
    return tiling_.index({cell.col / Tile::side, cell.row / Tile::side});
  }
  Region look_up(std::size_t tile, Cell cell) const;

  bool reread(Cell place, Tile::Rows rows);
  bool relink_east(Cell place);
  bool relink_north(Cell place);
  void count_cells(const LinkedTile& linked, int sign);
  void join_pieces();
  void summarise_tiles();
  void find_largest();

  GridShape tiling_;  ///< Its cells are tiles; a "place" is one of them.
  std::vector<LinkedTile> tiles_;
  std::vector<Cell> touched_;
  std::vector<Region> sole_region_;          ///< By tile; none where a tile has several.
  std::vector<std::uint32_t> set_of_piece_;  ///< A set's region is its number plus one.
  std::vector<std::int32_t> set_sizes_;
  std::vector<Tile::Link> fresh_links_;
  Region largest_ = Region::none;
};

}  // namespace fuzzysim::nav
