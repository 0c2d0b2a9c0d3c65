#pragma once

#include <array>
#include <cstddef>

namespace fuzzysim::fuzzy {

/// How many rows are evaluated together: enough to hide the cost of decoding a step, and few
/// enough for a system's columns to stay in the nearest cache.
inline constexpr std::size_t tile_rows = 64;

/// One intermediate value, for each row of a tile.
struct alignas(64) Column {
  std::array<float, tile_rows> rows;
};

}  // namespace fuzzysim::fuzzy
