#pragma once

#include <array>
#include <cstddef>

namespace fuzzysim::fuzzy {

/// How many rows are evaluated together: enough to hide the cost of decoding a step, and few
/// enough for a system's columns to stay in the nearest cache.
inline constexpr std::size_t tile_rows = 64;

/// The widest vector that a kernel uses. Kernels work on whole vectors, so they read and write a
/// column beyond the rows that are in use; no lane ever affects another.
inline constexpr std::size_t max_lanes = 16;
static_assert(tile_rows % max_lanes == 0);

/// One intermediate value, for each row of a tile.
struct alignas(max_lanes * sizeof(float)) Column {
  std::array<float, tile_rows> rows;
};

}  // namespace fuzzysim::fuzzy
