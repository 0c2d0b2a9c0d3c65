#include "nav/bit_grid.hpp"

#include <algorithm>
#include <utility>

namespace fuzzysim::nav {
namespace {

std::size_t words_for(std::int32_t bits) {
  return static_cast<std::size_t>((bits + BitGrid::word_bits - 1) / BitGrid::word_bits);
}

// Columns in fixed point, so that stepping along a segment gathers next to no error.
constexpr int fraction_bits = 32;
constexpr std::int64_t one_cell = std::int64_t{1} << fraction_bits;
constexpr std::int64_t graze = one_cell / 1024;

std::int64_t to_fixed(double cols) { return static_cast<std::int64_t>(cols * one_cell); }
std::int32_t to_col(std::int64_t fixed) {
  return static_cast<std::int32_t>(fixed >> fraction_bits);
}

}  // namespace

BitGrid::BitGrid(std::int32_t cols, std::int32_t rows)
    : cols_(cols),
      rows_(rows),
      stride_(words_for(rows) * word_bits + 2),
      words_((words_for(cols) + 2) * stride_) {}

bool BitGrid::any() const {
  return std::any_of(words_.begin(), words_.end(), [](Word word) { return word != 0; });
}

inline bool BitGrid::covers_span(std::int32_t row, std::int32_t first_col,
                                 std::int32_t last_col) const {
  std::size_t word = index({first_col, row});
  Word wanted = ~Word{0} << bit_of(first_col);
  for (const std::size_t last = index({last_col, row}); word != last; word += stride_) {
    if ((wanted & ~words_[word]) != 0) return false;
    wanted = ~Word{0};
  }
  wanted &= ~Word{0} >> (word_bits - 1 - bit_of(last_col));
  return (wanted & ~words_[word]) == 0;
}

bool BitGrid::covers_segment(Point from, Point to) const {
  if (to.x < from.x) std::swap(from, to);
  const Cell first{static_cast<std::int32_t>(from.x), static_cast<std::int32_t>(from.y)};
  const Cell last{static_cast<std::int32_t>(to.x), static_cast<std::int32_t>(to.y)};
  if (first.row == last.row) return covers_span(first.row, first.col, last.col);

  const bool rising = last.row > first.row;
  const double cols_per_row = (double{to.x} - from.x) / std::abs(double{to.y} - from.y);
  const double to_next_row = rising ? first.row + 1.0 - from.y : double{from.y} - first.row;
  // Only a segment that crosses no whole row can exceed the bound, and it takes no second step.
  const std::int64_t step = to_fixed(std::min<double>(cols_per_row, GridShape::max_side));
  std::int64_t crossing = to_fixed(from.x + to_next_row * cols_per_row);

  std::int32_t entry = first.col;
  for (std::int32_t row = first.row; row != last.row; row += rising ? 1 : -1) {
    if (!covers_span(row, entry, std::min(to_col(crossing + graze), last.col))) return false;
    entry = std::max(to_col(crossing - graze), first.col);
    crossing += step;
  }
  return covers_span(last.row, entry, last.col);
}

}  // namespace fuzzysim::nav
