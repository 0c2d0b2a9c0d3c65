#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "nav/bit_grid.hpp"
#include "nav/outline.hpp"

namespace fuzzysim::nav {

/// A square of the map, with its open cells sorted into pieces that are connected within it.
/// Cells count from the tile's corner.
class Tile {
 public:
  static constexpr std::int32_t side = BitGrid::word_bits;
  using Rows = std::span<const BitGrid::Word, side>;

  /// Takes the cells of a tile whose south-west cell on the map is `corner`, and lists its pieces.
  void assign(Rows open, Cell corner, std::vector<Piece>& pieces);

  Rows rows() const { return open_; }
  bool is_open(Cell cell) const { return ((open_[cell.row] >> cell.col) & 1) != 0; }
  /// Of an open cell.
  PieceIndex piece_at(Cell cell) const;

  void find_links(Towards edge, const Tile& next, std::vector<Link>& links) const;

 private:
  /// A run is an unbroken stretch of open cells in a row. Runs are numbered row by row.
  std::size_t run_at(Cell cell) const;
  void measure(Cell corner, std::span<Piece> pieces) const;

  std::array<BitGrid::Word, side> open_{};
  std::array<std::uint16_t, side> first_run_{};
  std::vector<PieceIndex> piece_of_run_;
};

}  // namespace fuzzysim::nav
