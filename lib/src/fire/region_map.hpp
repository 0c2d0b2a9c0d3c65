#pragma once

#include <cstddef>
#include <cstdint>

namespace fuzzysim::fire {

/// A byte for each square region of the ground, in row order.
struct RegionMap {
  static constexpr std::size_t max_points = 64;

  /// A bit for each of at most max_points points, set where its region's byte is not 0. A point off
  /// the map counts as on the nearest edge.
  std::uint64_t marked(const float* x, const float* y, std::size_t n) const;

  const std::uint8_t* bytes = nullptr;
  std::int32_t cols = 0;
  std::int32_t rows = 0;
  float per_metre = 0;
};

/// The greatest of `reaches`, but at least 0. It may be no number if one of them is not.
float longest_reach(const float* reaches, std::size_t n);

}  // namespace fuzzysim::fire
