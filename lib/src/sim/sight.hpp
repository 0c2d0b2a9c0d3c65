// Entities as bodies in space: upright cylinders that stand on the ground, or above it.
#pragma once

#include <optional>

#include "nav/rays.hpp"
#include "sim/run.hpp"

namespace fuzzysim::sim {

/// A place, and the entity that stands there or else none.
struct Target {
  Point at;
  Handle entity = Handle::none;
};

/// Anticlockwise from east, from 0 to 360.
float degrees_of(Point direction);
Point direction_of(float degrees);

nav::Cylinder body_of(const Run& run, Address who);
/// A share of the way up an entity; or for a place, the ground.
Spot spot_of(const Run& run, Target target, float share_of_height);

struct Impact {
  float share = 0;
  Address victim;
};

/// The first body that a ball meets along a line, of those that `counts`. A tie goes to the lowest
/// id.
std::optional<Impact> first_body(Run& run, Spot from, Spot to, float ball_radius, bool solids_only,
                                 FunctionRef<bool(Address)> counts);

/// Whether no ground, obstacle or solid but these two lies on the line.
bool is_clear(Run& run, Spot from, Spot to, Handle one, Handle other);
/// The same, between the tops of the two.
bool is_visible(Run& run, Target from, Target to);

}  // namespace fuzzysim::sim
