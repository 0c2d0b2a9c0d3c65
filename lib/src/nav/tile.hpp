#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "nav/bit_grid.hpp"

namespace fuzzysim::nav {

/// A square of the map, with its open cells sorted into pieces that are connected within it.
/// Pieces are numbered in the order of their first cells. Cells count from the tile's corner.
class Tile {
 public:
  static constexpr std::int32_t side = BitGrid::word_bits;
  using Rows = std::span<const BitGrid::Word, side>;
  using Piece = std::uint16_t;

  /// Two pieces that touch across the edge between two tiles.
  struct Link {
    Piece here;
    Piece there;
    friend bool operator==(Link, Link) = default;
  };

  void assign(Rows open);

  Rows rows() const { return open_; }
  bool is_open(Cell cell) const { return ((open_[cell.row] >> cell.col) & 1) != 0; }
  /// Of an open cell.
  Piece piece_at(Cell cell) const;
  /// In cells.
  std::span<const std::uint16_t> piece_sizes() const { return piece_sizes_; }

  void find_links_east(const Tile& east, std::vector<Link>& links) const;
  void find_links_north(const Tile& north, std::vector<Link>& links) const;

 private:
  /// A run is an unbroken stretch of open cells in a row. Runs are numbered row by row.
  std::size_t run_at(Cell cell) const;
  void count_piece_sizes(Piece pieces);

  std::array<BitGrid::Word, side> open_{};
  std::array<std::uint16_t, side> first_run_{};
  std::vector<Piece> piece_of_run_;
  std::vector<std::uint16_t> piece_sizes_;
};

}  // namespace fuzzysim::nav
