// Neighbouring rows with the same bits are evaluated once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "fuzzy/column.hpp"

namespace fuzzysim::fuzzy {

/// As many runs of equal rows as a tile holds.
struct Runs {
  std::size_t count;
  /// Counted from the first row. Run i ends where run i + 1 starts, and so does the last.
  std::array<std::uint32_t, tile_rows + max_lanes + 1> starts;

  std::size_t rows() const { return starts[count]; }
};

/// Finds the next runs among the rows from `first` up to `end`, of which there is at least one, and
/// copies one row of each into `columns`. It reads no row before `first`.
void gather_runs(std::span<const float* const> inputs, std::size_t first, std::size_t end,
                 Runs& runs, Column* columns);

/// Writes each run's value to all its rows.
void spread_runs(const Runs& runs, const Column& values, float* out);

}  // namespace fuzzysim::fuzzy
