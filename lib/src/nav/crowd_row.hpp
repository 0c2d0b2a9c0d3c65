#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry.hpp"
#include "nav/crowd_layout.hpp"

namespace fuzzysim::nav {

/// The bodies in or within reach of one row, in the order of their columns. A place is an index
/// into that order.
struct CrowdRow {
  /// In place of the number of a body that belongs to the next row: it pushes, but is not pushed.
  static constexpr std::uint32_t guest = ~std::uint32_t{0};
  static constexpr std::uint32_t max_lanes = 16;
  /// How many places either side of a body are searched before the columns are.
  static constexpr std::uint32_t glance = 4;
  /// Places before the first body and after the last. What they hold changes no push.
  static constexpr std::uint32_t margin = max_lanes + glance + 1;

  void make_room(const CrowdLayout& layout, std::size_t bodies) {
    starts.resize(layout.cols.count() + 3);
    const std::size_t places = margin + bodies + margin;
    if (places <= x.size()) return;
    for (std::vector<float>* column : {&x, &y, &radius}) column->resize(places);
    body.resize(places);
    col.resize(places);
  }

  /// Sets `pushes[body]` for at least those of the row's own bodies that overlap another.
  void push_apart(const CrowdLayout& layout, std::span<Point> pushes) const;

  /// The first place of each column, with an empty column before the first and two after the last.
  std::vector<std::uint32_t> starts;
  std::vector<float> x;
  std::vector<float> y;
  std::vector<float> radius;
  std::vector<std::uint32_t> body;
  std::vector<std::int32_t> col;
};

}  // namespace fuzzysim::nav
