#include "nav/block.hpp"

#include <algorithm>
#include <numeric>

#include "nav/disjoint_sets.hpp"

namespace fuzzysim::nav {
namespace {

Cell first_child(Cell place) { return {place.col * Block::side, place.row * Block::side}; }

template <class Body>
void for_each_child(const Outlines& children, Cell place, Body body) {
  const Cell first = first_child(place);
  const std::int32_t end_col = std::min(first.col + Block::side, children.places.cols);
  const std::int32_t end_row = std::min(first.row + Block::side, children.places.rows);
  for (std::int32_t row = first.row; row < end_row; ++row) {
    for (std::int32_t col = first.col; col < end_col; ++col) body(Cell{col, row});
  }
}

/// The edges of a child across which there is another block.
Edges outer_edges(const GridShape& places, Cell child) {
  const auto is_outside = [&](Cell other) {
    return places.contains(other) && Block::parent_of(other) != Block::parent_of(child);
  };
  return make_edges(is_outside({child.col - 1, child.row}), is_outside({child.col + 1, child.row}),
                    is_outside({child.col, child.row - 1}), is_outside({child.col, child.row + 1}));
}

}  // namespace

void Block::assign(const Outlines& children, Cell place, Outline& outline, Scratch& scratch) {
  count_pieces(children, place);
  join_pieces(children, place, scratch);

  outline.largest_enclosed = {};
  for_each_child(children, place, [&](Cell child) {
    outline.largest_enclosed = larger(outline.largest_enclosed, children[child].largest_enclosed);
    const Edges outer = outer_edges(children.places, child);
    std::size_t index = member(child, 0);
    for (Piece piece : children[child].pieces) {
      piece.edges &= outer;
      scratch.sets[scratch.set_of_piece[index++]].absorb(piece);
    }
  });

  outline.pieces.clear();
  scratch.fates.clear();
  for (const Piece& set : scratch.sets) {
    if (set.edges == 0) {
      scratch.fates.push_back({.region = set.name});
      outline.largest_enclosed = larger(outline.largest_enclosed, set);
    } else {
      scratch.fates.push_back({.piece = static_cast<PieceIndex>(outline.pieces.size())});
      outline.pieces.push_back(set);
    }
  }
  fates_.clear();
  for (const std::uint32_t set : scratch.set_of_piece) fates_.push_back(scratch.fates[set]);
  find_common_fates();
}

void Block::count_pieces(const Outlines& children, Cell place) {
  first_piece_.fill(0);
  for_each_child(children, place, [&](Cell child) {
    first_piece_[slot_of(child) + 1] = static_cast<std::uint32_t>(children[child].pieces.size());
  });
  std::partial_sum(first_piece_.begin(), first_piece_.end(), first_piece_.begin());
}

/// Finds the set of each piece, and makes an empty piece for each set.
void Block::join_pieces(const Outlines& children, Cell place, Scratch& scratch) const {
  scratch.set_of_piece.resize(first_piece_.back());
  DisjointSets<std::uint32_t> sets(scratch.set_of_piece);
  for_each_child(children, place, [&](Cell child) {
    for (const Towards edge : {Towards::east, Towards::north}) {
      const Cell next = neighbour(child, edge);
      if (parent_of(next) != place) continue;
      for (const Link link : children[child].links(edge)) {
        sets.join(member(child, link.here), member(next, link.there));
      }
    }
  });
  scratch.sets.assign(sets.number(), Piece{});
}

void Block::find_common_fates() {
  for (std::size_t slot = 0; slot < slots; ++slot) {
    const auto first = fates_.begin() + first_piece_[slot];
    const auto last = fates_.begin() + first_piece_[slot + 1];
    const bool common = first != last && std::equal(first + 1, last, first);
    common_fates_[slot] = common ? std::optional(*first) : std::nullopt;
  }
}

void Block::find_links(const Outlines& children, Cell place, Towards edge, const Block& next,
                       std::vector<Link>& links) const {
  links.clear();
  const Towards along = edge == Towards::east ? Towards::north : Towards::east;
  Cell child = neighbour(first_child(place), edge, side - 1);
  for (std::int32_t i = 0; i < side && children.places.contains(child); ++i) {
    for (const Link link : children[child].links(edge)) {
      add_link(links,
               {fate(child, link.here).piece, next.fate(neighbour(child, edge), link.there).piece});
    }
    child = neighbour(child, along);
  }
}

}  // namespace fuzzysim::nav
