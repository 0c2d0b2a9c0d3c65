#pragma once

#include "nav/route.hpp"
#include "nav/search_tree.hpp"
#include "nav/walk_map.hpp"

namespace fuzzysim::nav {

/// Empties a route, and adds the way out if it starts on blocked ground. Returns the cell to search
/// from, or nothing if there is no path.
std::optional<Cell> begin_route(const WalkMap& map, Trip trip, Route& route);

/// Adds to a route the few points of a path that must be visited, and sets its outcome. The path
/// leads from the cell of the trip's start to the cell of its end.
void follow_path(const WalkMap& map, const Path& path, Trip trip, Route& route);

}  // namespace fuzzysim::nav
