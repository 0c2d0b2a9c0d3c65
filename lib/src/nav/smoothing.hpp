#pragma once

#include "nav/route.hpp"
#include "nav/search_tree.hpp"
#include "nav/walk_map.hpp"

namespace fuzzysim::nav {

/// Adds to a route the few points of a path that must be visited, and sets its outcome. The path
/// leads from the cell of the trip's start to the cell of its end.
void follow_path(const WalkMap& map, const Path& path, Trip trip, Route& route);

}  // namespace fuzzysim::nav
