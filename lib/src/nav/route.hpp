#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/geometry.hpp"

namespace fuzzysim::nav {

struct Trip {
  Point from;
  Point to;
};

enum class Outcome : std::uint8_t {
  complete,  ///< The last waypoint is exactly the trip's end.
  partial,   ///< Ask again from the last waypoint, which is strictly nearer by the shortest path.
  no_path,   ///< The end is blocked, or cannot be reached.
  gave_up,   ///< A path exists, but the search ran out of budget.
};

/// Straight legs, each of which passes WalkMap::line_is_open, save the first from a blocked start.
struct Route {
  using Outcome = nav::Outcome;
  static constexpr std::size_t capacity = 8;

  std::array<Point, capacity> waypoints{};  ///< Without the start. Those not in use are zero.
  std::uint8_t count = 0;                   ///< Zero for no_path and gave_up.
  Outcome outcome = Outcome::no_path;

  friend bool operator==(const Route&, const Route&) = default;
};

}  // namespace fuzzysim::nav
