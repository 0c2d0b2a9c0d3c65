// Marching squares, on a grid with a border of nothing around it so that every outline closes.
#include "inspect/contours.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

namespace fuzzysim::inspect {
namespace {

constexpr std::size_t no_edge = std::numeric_limits<std::size_t>::max();

/// Edge 2n leads from node n to the next across, and edge 2n + 1 to the next up.
struct Bordered {
  std::span<const float> values;
  std::size_t side;
  double level;

  std::size_t stride() const { return side + 2; }

  double value(std::size_t node) const {
    const std::size_t x = node % stride() - 1;
    const std::size_t y = node / stride() - 1;
    return x < side && y < side ? values[y * side + x] : std::numeric_limits<double>::quiet_NaN();
  }

  Pixel crossing(std::size_t edge) const {
    const std::size_t node = edge / 2;
    const bool upward = edge % 2 == 1;
    const double from = value(node);
    const double rise = value(node + (upward ? stride() : 1)) - from;
    const double t = std::isfinite(rise) ? (level - from) / rise : 0.5;
    const auto fraction = [&](std::size_t index, double more) {
      return std::clamp((static_cast<double>(index) - 1 + more) / static_cast<double>(side - 1),
                        0.0, 1.0);
    };
    return {fraction(node % stride(), upward ? 0 : t), fraction(node / stride(), upward ? t : 0)};
  }

  /// Leads each edge by which an outline enters the cell to the one by which it leaves.
  void link(std::size_t cell, std::vector<std::size_t>& next) const {
    const std::size_t above = cell + stride();
    const std::array inside = {value(cell) >= level, value(cell + 1) >= level,
                               value(above + 1) >= level, value(above) >= level};
    const std::array edges = {2 * cell, 2 * cell + 3, 2 * above, 2 * cell + 1};
    for (std::size_t entry = 0; entry < 4; ++entry) {
      if (inside[entry] || !inside[(entry + 1) % 4]) continue;
      std::size_t exit = entry + 1;
      while (inside[(exit + 1) % 4]) ++exit;
      next[edges[entry]] = edges[exit % 4];
    }
  }
};

}  // namespace

std::vector<std::vector<Pixel>> outlines(std::span<const float> values, std::size_t side,
                                         double level) {
  const Bordered grid{values, side, level};
  std::vector<std::size_t> next(2 * grid.stride() * grid.stride(), no_edge);
  for (std::size_t y = 0; y <= side; ++y) {
    for (std::size_t x = 0; x <= side; ++x) grid.link(y * grid.stride() + x, next);
  }
  std::vector<std::vector<Pixel>> loops;
  for (std::size_t start = 0; start < next.size(); ++start) {
    if (next[start] == no_edge) continue;
    std::vector<Pixel>& loop = loops.emplace_back();
    for (std::size_t edge = start; next[edge] != no_edge;
         edge = std::exchange(next[edge], no_edge)) {
      loop.push_back(grid.crossing(edge));
    }
  }
  return loops;
}

}  // namespace fuzzysim::inspect
