#include "sim/sight.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"
#include "sim/places.hpp"

namespace fuzzysim::sim {

float degrees_of(Point direction) {
  const auto degrees = static_cast<float>(maths::atan2(direction.y, direction.x) * 180 / maths::pi);
  return degrees < 0 ? degrees + 360 : degrees;
}

Point direction_of(float degrees) {
  const double angle = degrees * maths::pi / 180;
  return {static_cast<float>(maths::cos(angle)), static_cast<float>(maths::sin(angle))};
}

nav::Cylinder body_of(const Run& run, Address who) {
  const model::Kind& kind = run.kind(who.kind);
  const Point at = run.state.position(who);
  const float altitude = kind.altitude ? run.seen(who.kind, *kind.altitude)[who.row] : 0;
  return {{at, run.model.terrain.height(at) + altitude}, kind.radius, kind.height};
}

Spot spot_of(const Run& run, Target target, float share_of_height) {
  if (const Address who = run.state.find(target.entity); who.alive()) {
    const nav::Cylinder body = body_of(run, who);
    return {body.foot.at, body.foot.z + body.height * share_of_height};
  }
  const Point at = off_the_edge(target.at, run.model.size);
  return {at, run.model.terrain.height(at)};
}

std::optional<Impact> first_body(Run& run, Spot from, Spot to, float ball_radius, bool solids_only,
                                 FunctionRef<bool(Address)> counts) {
  constexpr float most_pieces = 4096;
  const float distance = length(to.at - from.at);
  std::optional<Impact> first;
  const auto offer = [&](Address who) {
    nav::Cylinder body = body_of(run, who);
    body = {{body.foot.at, body.foot.z - ball_radius},
            body.radius + ball_radius,
            body.height + 2 * ball_radius};
    const std::optional<float> share = nav::first_contact(body, from, to);
    if (!share || !counts(who)) return;
    if (!first ||
        std::pair(*share, run.state.id(who)) < std::pair(first->share, run.state.id(first->victim)))
      first = {*share, who};
  };
  for (std::size_t i = 1; i < run.model.kinds.size(); ++i) {
    const auto id = static_cast<KindId>(i);
    const model::Kind& kind = run.kind(id);
    if (kind.radius == 0 || kind.height == 0 || (solids_only && !kind.solid) ||
        run.state[id].size() == 0)
      continue;
    // A long line goes in pieces, so that the search follows it and can stop early.
    const nav::PointIndex& points = run.index_of(id);
    const float reach = kind.radius + ball_radius;
    const float piece = 2 * std::max(points.typical_spacing(), reach);
    const float pieces = std::clamp(std::ceil(distance / piece), 1.0F, most_pieces);
    for (int number = 0; number < static_cast<int>(pieces); ++number) {
      const float start = static_cast<float>(number) / pieces;
      if (first && first->share < start) break;
      points.for_each_within(part_way(from, to, start + 0.5F / pieces).at,
                             1.01F * (distance / pieces / 2 + reach) + 0.01F, [&](Row row, float) {
                               offer({id, row});
                             });
    }
  }
  return first;
}

bool is_clear(Run& run, Spot from, Spot to, Handle one, Handle other) {
  const auto is_between = [&](Address who) {
    const Handle handle = run.state[who.kind].handle(who.row);
    return handle != one && handle != other;
  };
  return !nav::first_contact(run.model.terrain, from, to) &&
         !first_body(run, from, to, 0, true, is_between);
}

bool is_visible(Run& run, Target from, Target to) {
  return !model::is_nowhere(from.at) && !model::is_nowhere(to.at) &&
         is_clear(run, spot_of(run, from, 1), spot_of(run, to, 1), from.entity, to.entity);
}

}  // namespace fuzzysim::sim
