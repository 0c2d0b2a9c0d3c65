#include "nav/tile.hpp"

#include <algorithm>
#include <bit>

#include "nav/disjoint_sets.hpp"

namespace fuzzysim::nav {
namespace {

using Word = BitGrid::Word;

Word run_starts(Word bits) { return bits & ~(bits << 1); }
Word run_ends(Word bits) { return bits & ~(bits >> 1); }

/// Calls `body(first bit, length)` for each run of set bits, from the lowest.
template <class Body>
void for_each_run(Word bits, Body body) {
  Word ends = run_ends(bits);
  for (Word starts = run_starts(bits); starts != 0; starts &= starts - 1, ends &= ends - 1) {
    const int first = std::countr_zero(starts);
    body(first, std::countr_zero(ends) - first + 1);
  }
}

/// Dropping repeats keeps the list the same when an obstacle merely interrupts an edge.
void add_link(std::vector<Tile::Link>& links, Tile::Link link) {
  if (links.empty() || links.back() != link) links.push_back(link);
}

}  // namespace

void Tile::assign(Rows open) {
  std::copy(open.begin(), open.end(), open_.begin());
  int runs = 0;
  for (std::int32_t row = 0; row < side; ++row) {
    first_run_[row] = static_cast<std::uint16_t>(runs);
    runs += std::popcount(run_starts(open_[row]));
  }
  piece_of_run_.resize(runs);
  DisjointSets<Piece> pieces(piece_of_run_);
  for (std::int32_t row = 1; row < side; ++row) {
    for_each_run(open_[row - 1] & open_[row], [&](int col, int /*length*/) {
      pieces.join(run_at({col, row - 1}), run_at({col, row}));
    });
  }
  count_piece_sizes(pieces.number());
}

void Tile::count_piece_sizes(Piece pieces) {
  piece_sizes_.assign(pieces, 0);
  auto piece = piece_of_run_.begin();
  for (const Word row : open_) {
    for_each_run(row, [&](int /*col*/, int length) {
      std::uint16_t& size = piece_sizes_[*piece++];
      size = static_cast<std::uint16_t>(size + length);
    });
  }
}

std::size_t Tile::run_at(Cell cell) const {
  const Word starts_so_far = run_starts(open_[cell.row]) << (side - 1 - cell.col);
  return first_run_[cell.row] + std::popcount(starts_so_far) - 1;
}

Tile::Piece Tile::piece_at(Cell cell) const { return piece_of_run_[run_at(cell)]; }

void Tile::find_links_east(const Tile& east, std::vector<Link>& links) const {
  Word passable = 0;
  for (std::int32_t row = 0; row < side; ++row) {
    passable |= ((open_[row] >> (side - 1)) & east.open_[row]) << row;
  }
  links.clear();
  for_each_run(passable, [&](int row, int /*length*/) {
    add_link(links, {piece_at({side - 1, row}), east.piece_at({0, row})});
  });
}

void Tile::find_links_north(const Tile& north, std::vector<Link>& links) const {
  links.clear();
  for_each_run(open_.back() & north.open_.front(), [&](int col, int /*length*/) {
    add_link(links, {piece_at({col, side - 1}), north.piece_at({col, 0})});
  });
}

}  // namespace fuzzysim::nav
