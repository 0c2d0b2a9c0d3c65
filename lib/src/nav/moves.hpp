// The eight moves between cells, their costs, and which may follow which.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "nav/bit_grid.hpp"

namespace fuzzysim::nav {

/// Lengths are whole numbers, so that equal paths tie exactly. The ratio of the two costs is a
/// convergent of sqrt 2, which ranks paths rightly unless they differ by 470,832 diagonals.
using Cost = std::uint64_t;
inline constexpr Cost straight_cost = 470'832;
inline constexpr Cost diagonal_cost = 665'857;

/// A step to a neighbouring cell, or none.
struct Move {
  std::int8_t east = 0;
  std::int8_t north = 0;

  constexpr bool is_diagonal() const { return east != 0 && north != 0; }
  friend constexpr bool operator==(Move, Move) = default;
};

constexpr Move make_move(int east, int north) {
  return {static_cast<std::int8_t>(east), static_cast<std::int8_t>(north)};
}

constexpr Cell moved(Cell cell, Move move, std::int32_t times = 1) {
  return {cell.col + move.east * times, cell.row + move.north * times};
}

// The direct path between two cells goes diagonally as far as it can, then straight.

constexpr Move first_move(Cell from, Cell to) {
  const auto sign = [](std::int32_t x) { return (x > 0 ? 1 : 0) - (x < 0 ? 1 : 0); };
  return make_move(sign(to.col - from.col), sign(to.row - from.row));
}

inline Move last_move(Cell from, Cell to) {
  const Move first = first_move(from, to);
  const std::int32_t across = std::abs(to.col - from.col);
  const std::int32_t along = std::abs(to.row - from.row);
  return make_move(across >= along ? first.east : 0, along >= across ? first.north : 0);
}

/// Where the direct path leaves its diagonal.
inline Cell bend(Cell from, Cell to) {
  const std::int32_t diagonals = std::min(std::abs(to.col - from.col), std::abs(to.row - from.row));
  return moved(from, first_move(from, to), diagonals);
}

/// The cost of the direct path, which no path beats.
inline Cost octile_cost(Cell a, Cell b) {
  const auto across = static_cast<Cost>(std::abs(a.col - b.col));
  const auto along = static_cast<Cost>(std::abs(a.row - b.row));
  return std::max(across, along) * straight_cost +
         std::min(across, along) * (diagonal_cost - straight_cost);
}

/// A diagonal may not cut the corner of a blocked cell.
inline bool can_step_diagonally(const BitGrid& open, Cell from, Move move) {
  const Cell to = moved(from, move);
  return open.test(to) && open.test({to.col, from.row}) && open.test({from.col, to.row});
}

/// Calls `body` with each move worth trying after `arrival`; some may be blocked. Among equal paths
/// only the one that takes its diagonals earliest is followed, so a straight run turns only round
/// the corner of an obstacle. This is the pruning of Harabor and Grastien's jump point search.
template <class Body>
void for_each_onward_move(const BitGrid& open, Cell cell, Move arrival, Body body) {
  if (arrival == Move{}) {
    constexpr std::array<Move, 8> all = {
        {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
    for (const Move move : all) body(move);
    return;
  }
  body(arrival);
  if (arrival.is_diagonal()) {
    body(Move{arrival.east, 0});
    body(Move{0, arrival.north});
    return;
  }
  for (const int hand : {1, -1}) {
    const Move aside = make_move(arrival.north * hand, arrival.east * hand);
    const Cell beside = moved(cell, aside);
    if (!open.test(moved(beside, arrival, -1)) && open.test(beside)) {
      body(aside);
      body(make_move(arrival.east + aside.east, arrival.north + aside.north));
    }
  }
}

}  // namespace fuzzysim::nav
