#include "nav/tile.hpp"

#include <algorithm>
#include <bit>

#include "nav/disjoint_sets.hpp"

namespace fuzzysim::nav {
namespace {

using Word = BitGrid::Word;

Word run_starts(Word bits) { return bits & ~(bits << 1); }
Word run_ends(Word bits) { return bits & ~(bits >> 1); }

/// Calls `body(first bit, last bit)` for each run of set bits, from the lowest.
template <class Body>
void for_each_run(Word bits, Body body) {
  Word ends = run_ends(bits);
  for (Word starts = run_starts(bits); starts != 0; starts &= starts - 1, ends &= ends - 1) {
    body(std::countr_zero(starts), std::countr_zero(ends));
  }
}

}  // namespace

void Tile::assign(Rows open, Cell corner, std::vector<Piece>& pieces) {
  std::copy(open.begin(), open.end(), open_.begin());
  int runs = 0;
  for (std::int32_t row = 0; row < side; ++row) {
    first_run_[row] = static_cast<std::uint16_t>(runs);
    runs += std::popcount(run_starts(open_[row]));
  }
  piece_of_run_.resize(runs);
  DisjointSets<PieceIndex> sets(piece_of_run_);
  for (std::int32_t row = 1; row < side; ++row) {
    for_each_run(open_[row - 1] & open_[row], [&](int col, int /*last*/) {
      sets.join(run_at({col, row - 1}), run_at({col, row}));
    });
  }
  pieces.assign(sets.number(), Piece{});
  measure(corner, pieces);
}

void Tile::measure(Cell corner, std::span<Piece> pieces) const {
  auto piece = piece_of_run_.begin();
  for (std::int32_t row = 0; row < side; ++row) {
    for_each_run(open_[row], [&](int first, int last) {
      pieces[*piece++].absorb(
          {region_from({corner.col + first, corner.row + row}), last - first + 1,
           make_edges(first == 0, last == side - 1, row == 0, row == side - 1)});
    });
  }
}

std::size_t Tile::run_at(Cell cell) const {
  const Word starts_so_far = run_starts(open_[cell.row]) << (side - 1 - cell.col);
  return first_run_[cell.row] + std::popcount(starts_so_far) - 1;
}

PieceIndex Tile::piece_at(Cell cell) const { return piece_of_run_[run_at(cell)]; }

void Tile::find_links(Towards edge, const Tile& next, std::vector<Link>& links) const {
  links.clear();
  if (edge == Towards::north) {
    for_each_run(open_.back() & next.open_.front(), [&](int col, int /*last*/) {
      add_link(links, {piece_at({col, side - 1}), next.piece_at({col, 0})});
    });
    return;
  }
  Word passable = 0;
  for (std::int32_t row = 0; row < side; ++row) {
    passable |= ((open_[row] >> (side - 1)) & next.open_[row]) << row;
  }
  for_each_run(passable, [&](int row, int /*last*/) {
    add_link(links, {piece_at({side - 1, row}), next.piece_at({0, row})});
  });
}

}  // namespace fuzzysim::nav
