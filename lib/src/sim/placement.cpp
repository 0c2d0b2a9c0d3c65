#include "sim/placement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"

namespace fuzzysim::sim {
namespace {

using model::step::Spawn;

/// Points of the unit square that stay well spread however many are taken: steps of the inverse
/// powers of the plastic number, from a start that the purpose decides.
Point spread_point(std::uint32_t index, Point start) {
  constexpr double first_step = 0.7548776662466927;
  constexpr double second_step = 0.5698402909980532;
  const double x = start.x + first_step * index;
  const double y = start.y + second_step * index;
  return {static_cast<float>(x - std::floor(x)), static_cast<float>(y - std::floor(y))};
}

Point in_circle(Point unit, Point centre, float radius) {
  const double angle = 2 * maths::pi * unit.y;
  const Point direction{static_cast<float>(maths::cos(angle)),
                        static_cast<float>(maths::sin(angle))};
  return centre + direction * (radius * std::sqrt(unit.x));
}

}  // namespace

Placer::Placer(const Run& run, const model::Kind& kind)
    : run_(run),
      kind_(kind),
      stream_(run.state.seed, purpose_of("placement")),
      main_region_(run.state.map.main_region()) {}

Point Placer::candidate(const Birth& birth, std::uint32_t attempt) const {
  constexpr std::uint32_t nudges = 100;
  const auto& spawn = std::get<Spawn>(birth.step->what);
  const Point size = run_.model.size;
  const auto in_area = [&](Point unit) {
    return spawn.anywhere ? Point{unit.x * size.x, unit.y * size.y}
                          : in_circle(unit, birth.at, std::min(birth.within, size.x + size.y));
  };
  const Point drawn = Dice{stream_, birth.key, 0}.point(attempt);
  if (!spawn.even || attempt >= nudges) return in_area(drawn);

  const Point start =
      Dice{stream_, EntityKey{static_cast<std::uint64_t>(spawn.purpose)}, 0}.point(0);
  const Point spread = in_area(spread_point(birth.index, start));
  const Point nudged =
      in_circle(drawn, spread, static_cast<float>(attempt) * run_.state.map.shape().cell);
  return spawn.anywhere || length(nudged - birth.at) <= birth.within ? nudged : spread;
}

bool Placer::has_elbow_room(Point point) const {
  const nav::WalkMap& map = run_.state.map;
  const float side = kind_.radius + map.shape().cell;
  for (const float dx : {-side, 0.0F, side}) {
    for (const float dy : {-side, 0.0F, side}) {
      if (!map.is_open(point + Point{dx, dy})) return false;
    }
  }
  return true;
}

Point Placer::place(const Birth& birth) const {
  constexpr std::uint32_t choosy_attempts = 200;
  constexpr std::uint32_t attempts = 2000;
  const nav::WalkMap& map = run_.state.map;
  const Point size = run_.model.size;
  const bool anywhere = std::get<Spawn>(birth.step->what).anywhere;
  for (std::uint32_t attempt = 0; (anywhere || birth.within > 0) && attempt < attempts; ++attempt) {
    const Point point = candidate(birth, attempt);
    if (!is_on_map(point, size) || !map.is_open(point)) continue;
    if (attempt >= choosy_attempts) return point;
    if ((!anywhere || map.region(point) == main_region_) && (!kind_.solid || has_elbow_room(point)))
      return point;
  }
  const Point at = off_the_edge(birth.at, size);
  if (!is_on_map(at, size)) {
    run_.stop(birth.step->site,
              fmt::format("[{}, {}] is outside the world, so no {} can appear there", at.x, at.y,
                          kind_.name));
  }
  if (map.is_open(at)) return at;
  if (const auto open = map.way_out(at)) return map.shape().centre(*open);
  run_.stop(birth.step->site, fmt::format("there is no open ground for this {} near [{}, {}]",
                                          kind_.name, at.x, at.y));
}

}  // namespace fuzzysim::sim
