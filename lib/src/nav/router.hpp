#pragma once

#include <memory>
#include <span>

#include "core/workers.hpp"
#include "nav/route.hpp"
#include "nav/walk_map.hpp"

namespace fuzzysim::nav {

/// Finds routes: the straight line where that is open, and otherwise a shortest path of eight
/// moves, smoothed. A trip from a blocked cell first goes to WalkMap::way_out.
///
/// Routes depend only on the map and on which trips are asked for together: not on their order, the
/// number of workers or earlier calls. A router holds nothing but scratch space.
class Router {
 public:
  Router();
  Router(Router&&) noexcept;
  Router& operator=(Router&&) noexcept;
  ~Router();

  /// Writes a route for each trip. The map must have no edits waiting for a commit.
  void route(const WalkMap& map, std::span<const Trip> trips, std::span<Route> routes,
             Workers& workers);

 private:
  struct Scratch;
  class Batch;

  std::unique_ptr<Scratch> scratch_;
};

}  // namespace fuzzysim::nav
