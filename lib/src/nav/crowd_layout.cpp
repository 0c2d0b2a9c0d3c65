#include "nav/crowd_layout.hpp"

#include <algorithm>
#include <cmath>

namespace fuzzysim::nav {

CrowdLayout::CrowdLayout(std::size_t bodies, float largest_radius, Point world_size)
    : reach(largest_radius * 2.002F) {
  int exponent = 0;
  std::frexp(std::max(largest_radius, 1e-6F), &exponent);
  unit = std::ldexp(1.0F, exponent - unit_bits);

  // About a cell a body. Narrow cells sort a knot finely, and tall ones have few bodies by an edge.
  constexpr double least_aspect = 4;
  constexpr double most_aspect = 256;
  const auto cells = static_cast<double>(bodies);
  const double cell_area = static_cast<double>(world_size.x) * world_size.y / cells;
  const double width = std::max(reach * 1.02, std::sqrt(cell_area / most_aspect));
  cols = BucketAxis(0, world_size.x, std::min(world_size.x / width, cells));
  rows = BucketAxis(0, world_size.y,
                    std::min({cells / cols.count(), world_size.y / (least_aspect * width),
                              static_cast<double>(max_rows)}));
}

}  // namespace fuzzysim::nav
