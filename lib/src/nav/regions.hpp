#pragma once

#include <cstdint>
#include <vector>

#include "core/function_ref.hpp"
#include "nav/bit_grid.hpp"
#include "nav/block.hpp"
#include "nav/outline.hpp"
#include "nav/tile.hpp"

namespace fuzzysim::nav {

/// The connected parts of a grid. No path cuts a corner, so cells connect through their sides.
///
/// Tiles are gathered into blocks, and those into larger blocks, until one covers the map. A change
/// redoes one tile and the few blocks above it, even when it cuts the map in two.
class Regions {
 public:
  Regions() = default;
  explicit Regions(const BitGrid& open);

  /// Notes that a cell may have changed.
  void touch(Cell cell);
  /// Catches up with the touched cells, and reports those that differ from the last update.
  void update(const BitGrid& open, FunctionRef<void(Cell)> on_change);

  /// Of an open cell. It may be none if the cell has opened since the last update.
  Region at(Cell cell) const;
  Region largest() const;

 private:
  struct Level {
    Outlines outlines;
    std::vector<Block> blocks;

    const Block& block(Cell place) const { return blocks[outlines.places.index(place)]; }
  };

  static Cell tile_of(Cell cell) { return {cell.col / Tile::side, cell.row / Tile::side}; }
  const Tile& tile(Cell place) const { return tiles_[tile_outlines_.places.index(place)]; }

  void read_tile(const BitGrid& open, Cell place);
  void pass_changes_up();

  std::vector<Tile> tiles_;
  Outlines tile_outlines_;
  std::vector<Level> levels_;  ///< From the smallest blocks to the one that covers the map.

  BitGrid is_touched_;
  std::vector<Cell> touched_;  ///< Places of tiles.
  std::vector<Cell> changed_;  ///< Places, on the level that an update has reached.
  Block::Scratch scratch_;
};

}  // namespace fuzzysim::nav
