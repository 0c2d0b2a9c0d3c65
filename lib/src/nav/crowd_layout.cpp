#include <algorithm>
#include <cmath>

#include "nav/crowd_cells.hpp"

namespace fuzzysim::nav {

CrowdLayout::CrowdLayout(std::size_t bodies, float largest_radius, Point world_size)
    : reach(largest_radius * 2.002F) {
  int exponent = 0;
  std::frexp(std::max(largest_radius, 1e-6F), &exponent);
  unit = std::ldexp(1.0F, exponent - unit_bits);

  // About a cell a body. Narrow cells sort a knot finely, and tall ones have few bodies by an edge.
  constexpr double most_aspect = 128;
  const auto cells = static_cast<double>(bodies);
  const double cell_area = static_cast<double>(world_size.x) * world_size.y / cells;
  const double width = std::max(reach * 1.02, std::sqrt(cell_area / most_aspect));
  cols = BucketAxis(0, world_size.x, std::min(world_size.x / width, cells));
  rows = BucketAxis(0, world_size.y, std::min(cells / cols.count(), world_size.y / (2 * width)));
}

void CrowdCells::resize(std::size_t places) {
  starts.resize(std::size_t{layout.stride()} * layout.rows.count());
  x.resize(places);
  y.resize(places);
  radius.resize(places);
  body.resize(places);
}

}  // namespace fuzzysim::nav
