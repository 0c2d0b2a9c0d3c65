#pragma once

#include <vector>

#include "nav/bit_grid.hpp"

namespace fuzzysim::nav {

/// A set of cells that takes a bit for each cell of the map, but empties in the time it took to
/// fill.
class CellSet {
 public:
  /// Empties the set, and makes room for the cells of `grid`.
  void reset(const BitGrid& grid) {
    if (grid.cols() == bits_.cols() && grid.rows() == bits_.rows()) {
      for (const Cell cell : first_in_word_) bits_.clear_word_at(cell);
    } else {
      bits_ = BitGrid(grid.cols(), grid.rows());
    }
    first_in_word_.clear();
  }

  bool contains(Cell cell) const { return bits_.test(cell); }

  /// Returns whether the cell is new.
  bool insert(Cell cell) {
    if (contains(cell)) return false;
    if (*bits_.word_at(cell) == 0) first_in_word_.push_back(cell);
    bits_.set(cell);
    return true;
  }

 private:
  BitGrid bits_;
  std::vector<Cell> first_in_word_;
};

}  // namespace fuzzysim::nav
