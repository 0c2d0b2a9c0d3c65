#pragma once

#include <array>
#include <optional>
#include <vector>
#include "nav/cost_map.hpp"
#include "nav/moves.hpp"

namespace fuzzysim::nav {

/// The cost of the cheapest path from cells to one goal, found outwards from it as far as is asked.
/// Paths are the same however far it has spread, and whether or not it was aimed.
class CostField {
 public:
  /// A straight move costs this many times the sum of its two cells' levels.
  static constexpr Cost straight = 70;
  static constexpr Cost diagonal = 99;

  /// The maps must not change while it is in use. A field aimed at one start is far smaller, but
  /// serves no other.
  void open(const BitGrid& open_cells, const CostMap& costs, Cell goal, std::optional<Cell> aim);
  /// Returns false if there is no path, or none was found within the budget.
  bool reach(Cell start);

  // These are for a cell that was reached, or lies on the path from one. Threads may share them.
  Cost cost_from(Cell cell) const { return entry(cell) >> 1; }
  /// Not from the goal. Among equals it keeps to `last`.
  Move move_from(Cell cell, Move last) const;

  std::size_t cells_held() const { return used_.size() * page_side * page_side; }

 private:
  static constexpr std::int32_t page_side = 32;
  /// Twice a cost, and 1 more once that is final.
  using Page = std::array<Cost, std::size_t{page_side} * page_side>;
  struct Candidate {
    Cost estimate;
    Cell cell;
  };

  std::size_t page_of(Cell cell) const {
    return page_grid_.index({cell.col / page_side, cell.row / page_side});
  }
  Cost entry(Cell cell) const;
  void offer(Cell cell, Cost cost);
  Cost& own_entry(Cell cell);
  void expand_cheapest();
  bool can_move(Cell from, Move move) const;
  Cost cost_of(Cell from, Move move) const;

  const BitGrid* open_ = nullptr;
  const CostMap* costs_ = nullptr;
  std::optional<Cell> aim_;
  GridShape page_grid_;
  std::vector<std::uint32_t>
      numbers_;  ///< By page of the grid: its place in `pages_` from 1, or 0.
  std::vector<std::size_t> used_;
  std::vector<Page> pages_;
  std::vector<Candidate> heap_;
  std::size_t settled_ = 0;
};

}  // namespace fuzzysim::nav
