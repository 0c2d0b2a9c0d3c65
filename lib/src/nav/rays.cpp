#include "nav/rays.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace fuzzysim::nav {
namespace {

/// The share of a line at which it leaves cell `number` along one axis.
double leaves_at(float from, float to, std::int32_t number, float cell) {
  if (from == to) return std::numeric_limits<double>::infinity();
  const double edge = static_cast<double>(number + (to > from ? 1 : 0)) * cell;
  return (edge - from) / (static_cast<double>(to) - from);
}

}  // namespace

std::optional<Contact> first_contact(const Terrain& terrain, Spot from, Spot to) {
  // A line along the ground is not in it.
  constexpr float grazing = 0.01F;
  const GridShape& shape = terrain.shape();
  const auto clearance = [&](double share) {
    const Spot spot = part_way(from, to, static_cast<float>(share));
    return spot.z - terrain.height(spot.at) + grazing;
  };
  Cell cell = shape.cell_at(from.at);
  double reached = 0;
  float above = std::max(clearance(0), 0.0F);
  while (terrain.ground(cell) != Ground::obstacle) {
    const double by_col = leaves_at(from.at.x, to.at.x, cell.col, shape.cell);
    const double by_row = leaves_at(from.at.y, to.at.y, cell.row, shape.cell);
    const double leaves = std::clamp(std::min(by_col, by_row), reached, 1.0);
    // Heights peak at the centres of cells, so look half way too.
    for (const double share : {(reached + leaves) / 2, leaves}) {
      const float next = clearance(share);
      if (next < 0)
        return Contact{static_cast<float>(reached + (share - reached) * above / (above - next))};
      reached = share;
      above = next;
    }
    if (leaves >= 1) return std::nullopt;
    if (by_col < by_row) {
      cell.col += to.at.x > from.at.x ? 1 : -1;
    } else {
      cell.row += to.at.y > from.at.y ? 1 : -1;
    }
  }
  return Contact{static_cast<float>(reached), true};
}

// In doubles, since a long line would lose a thin body in a float's rounding.
std::optional<float> first_contact(const Cylinder& body, Spot from, Spot to) {
  const double x = static_cast<double>(from.at.x) - body.foot.at.x;
  const double y = static_cast<double>(from.at.y) - body.foot.at.y;
  const double dx = static_cast<double>(to.at.x) - from.at.x;
  const double dy = static_cast<double>(to.at.y) - from.at.y;
  const double squared_radius = static_cast<double>(body.radius) * body.radius;
  double enters = 0;
  double leaves = 1;
  if (const double squared = dx * dx + dy * dy; squared > 0) {
    const double aside = x * dy - y * dx;
    const double room = squared_radius * squared - aside * aside;
    if (room < 0) return std::nullopt;
    const double nearest = -(x * dx + y * dy);
    enters = std::max(enters, (nearest - std::sqrt(room)) / squared);
    leaves = std::min(leaves, (nearest + std::sqrt(room)) / squared);
  } else if (x * x + y * y > squared_radius) {
    return std::nullopt;
  }
  const double z = static_cast<double>(from.z) - body.foot.z;
  if (const double dz = static_cast<double>(to.z) - from.z; dz != 0) {
    const double at_foot = -z / dz;
    const double at_top = (body.height - z) / dz;
    enters = std::max(enters, std::min(at_foot, at_top));
    leaves = std::min(leaves, std::max(at_foot, at_top));
  } else if (z < 0 || z > body.height) {
    return std::nullopt;
  }
  return enters <= leaves ? std::optional(static_cast<float>(enters)) : std::nullopt;
}

}  // namespace fuzzysim::nav
