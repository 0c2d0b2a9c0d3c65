// Where a straight line through space first meets something, as a share of its length.
#pragma once

#include <optional>

#include "core/geometry.hpp"
#include "nav/terrain.hpp"

namespace fuzzysim::nav {

struct Contact {
  float share = 0;
  bool is_wall = false;  ///< Or else the ground.
};

/// Obstacles and the edge of the map are walls of any height.
std::optional<Contact> first_contact(const Terrain& terrain, Spot from, Spot to);

/// Only walls do.
inline bool bars_flight(const Terrain& terrain, Point from, Point to) {
  constexpr float above_all = 1e9F;
  return first_contact(terrain, {from, above_all}, {to, above_all}).has_value();
}

struct Cylinder {
  Spot foot;
  float radius = 0;
  float height = 0;
};

/// 0 if the line starts inside.
std::optional<float> first_contact(const Cylinder& body, Spot from, Spot to);

}  // namespace fuzzysim::nav
