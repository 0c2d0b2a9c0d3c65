#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "nav/outline.hpp"

namespace fuzzysim::nav {

/// A square of smaller squares, its children, whose pieces it joins into larger ones. Only those
/// that reach its own edges enter its outline, so an outline grows with a perimeter, not an area.
class Block {
 public:
  static constexpr std::int32_t side_bits = 2;
  static constexpr std::int32_t side = 1 << side_bits;

  /// What becomes of a child's piece: part of a whole region, or of a piece of the block.
  struct Fate {
    Region region = Region::none;
    PieceIndex piece = 0;
    friend bool operator==(Fate, Fate) = default;
  };

  struct Scratch {
    std::vector<std::uint32_t> set_of_piece;
    std::vector<Piece> sets;
    std::vector<Fate> fates;
  };

  static constexpr Cell parent_of(Cell child) {
    return {child.col >> side_bits, child.row >> side_bits};
  }

  /// Writes all of the outline but its links. The block that covers the map encloses everything.
  void assign(const Outlines& children, Cell place, Outline& outline, Scratch& scratch);
  void find_links(const Outlines& children, Cell place, Towards edge, const Block& next,
                  std::vector<Link>& links) const;

  /// The fate of all of a child's pieces, if it has some and they share one.
  const std::optional<Fate>& common_fate(Cell child) const { return common_fates_[slot_of(child)]; }
  Fate fate(Cell child, PieceIndex piece) const { return fates_[member(child, piece)]; }

 private:
  static constexpr std::size_t slots = std::size_t{side} * side;

  static constexpr std::size_t slot_of(Cell child) {
    return (child.row & (side - 1)) * side + (child.col & (side - 1));
  }
  std::size_t member(Cell child, PieceIndex piece) const {
    return first_piece_[slot_of(child)] + piece;
  }

  void count_pieces(const Outlines& children, Cell place);
  void join_pieces(const Outlines& children, Cell place, Scratch& scratch) const;
  void find_common_fates();

  std::array<std::uint32_t, slots + 1> first_piece_{};  ///< Of each child, among those of all.
  std::vector<Fate> fates_;
  std::array<std::optional<Fate>, slots> common_fates_;
};

}  // namespace fuzzysim::nav
