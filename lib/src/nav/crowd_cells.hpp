#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry.hpp"
#include "nav/point_index_axis.hpp"

namespace fuzzysim::nav {

/// Cells that are tall and narrow, yet wider than two bodies can reach. A body's neighbours are
/// then in its own cell and the two beside it, unless it is one of the few by the edge of a row.
struct CrowdLayout {
  /// The largest radius is under 2 to this power in units.
  static constexpr int unit_bits = 16;

  CrowdLayout() = default;
  CrowdLayout(std::size_t bodies, float largest_radius, Point world_size);

  /// A row has an empty cell before its first, and two after its last.
  std::uint32_t stride() const { return cols.count() + 3; }
  std::uint32_t cell(float x, std::int32_t row) const { return row * stride() + cols(x) + 1; }
  std::int32_t lowest_row(float y) const { return rows(y - reach); }
  std::int32_t highest_row(float y) const { return rows(y + reach); }

  float reach = 0;  ///< A little more than the greatest distance at which two bodies overlap.
  float unit = 1;   ///< Pushes are summed as whole numbers of these metres; a power of two.
  BucketAxis cols;
  BucketAxis rows;
};

/// Bodies in the order of their cells. A place is an index into the columns.
struct CrowdCells {
  static constexpr std::uint32_t max_lanes = 16;
  /// How many places either side of a body find_suspects looks at.
  static constexpr std::uint32_t glance = 5;
  /// How many places may be read past either end of a row. What they hold changes no push.
  static constexpr std::uint32_t overrun = max_lanes + glance;

  /// Makes room for the cells of `layout` too.
  void resize(std::size_t places);

  /// Lists the places from `first` on, `count` of them, that may overlap another body, and returns
  /// how many. `suspects` needs room for max_lanes more than `count`.
  std::size_t find_suspects(std::uint32_t first, std::uint32_t count,
                            std::uint32_t* suspects) const;
  /// Reads the rows within reach of the body.
  Point push(std::uint32_t place) const;

  CrowdLayout layout;
  std::vector<std::uint32_t> starts;  ///< The first place of each cell.
  std::vector<float> x;
  std::vector<float> y;
  std::vector<float> radius;
  std::vector<std::uint32_t> body;
};

}  // namespace fuzzysim::nav
