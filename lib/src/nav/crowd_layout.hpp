#pragma once

#include <cstddef>
#include <cstdint>

#include "core/geometry.hpp"
#include "nav/point_index_axis.hpp"

namespace fuzzysim::nav {

/// Cells that are tall and narrow, yet wider than two bodies can reach. So a body reaches only the
/// columns beside its own, and at most one other row; most reach no other row.
struct CrowdLayout {
  static constexpr std::size_t max_rows = 256;
  /// The largest radius is under 2 to this power in units.
  static constexpr int unit_bits = 16;

  CrowdLayout() = default;
  CrowdLayout(std::size_t bodies, float largest_radius, Point world_size);

  float reach = 0;  ///< A little more than the greatest distance at which two bodies overlap.
  float unit = 1;   ///< Pushes are summed as whole numbers of these metres; a power of two.
  BucketAxis cols;
  BucketAxis rows;
};

}  // namespace fuzzysim::nav
