#include "sim/steering.hpp"

#include <algorithm>
#include <cmath>

#include "sim/places.hpp"
#include "sim/sight.hpp"

namespace fuzzysim::sim {
namespace {

using Gait = Stride::Gait;

// As shares of a step. Together they ensure that a walker more than two steps from its waypoint
// gets nearer in every tick, however it is pushed.
constexpr float least_forward = 0.15F;
constexpr float most_sideways = 0.7F;
constexpr float steps_of_right_of_way = 2;

Point at_most(Point vector, float longest) {
  const float size = length(vector);
  return size > longest ? vector * (longest / size) : vector;
}

/// A push from ahead also turns the walker right, so that two who meet head on pass each other.
Point jostled_step(Point heading, float step, Point push) {
  const Point right{heading.y, -heading.x};
  const float along = dot(push, heading);
  const float across = dot(push, right);
  const float dodge = across < 0.2F * along ? std::min(along, 0.0F) : -std::min(along, 0.0F);
  const float sideways = std::clamp(across + dodge, -most_sideways * step, most_sideways * step);
  const float most_forward = std::sqrt(step * step - sideways * sideways);
  return heading * std::min(std::max(step + along, least_forward * step), most_forward) +
         right * sideways;
}

class Steerer {
 public:
  Steerer(Run& run, KindId kind)
      : population_(run.state[kind]),
        map_(run.map_of(kind)),
        size_(run.model.size),
        now_(run.state.tick) {}

  Point stand(Point from, float step, Point push) const {
    const Point to = from + at_most(push, step);
    return can_be_pushed(from, to) ? to : from;
  }

  Point walk(Row row, Point from, float step, Point push) {
    Stride& stride = population_.strides[row];
    const float full_step = step;
    float distance = length(stride.next - from);
    while (distance <= step) {
      if (!can_walk(from, stride.next)) return stall(stride, from, step);
      from = stride.next;
      step -= distance;
      if (!next_leg(row)) return from;
      distance = length(stride.next - from);
    }
    const Point heading = (stride.next - from) * (1 / distance);
    if (push != Point{} && distance > steps_of_right_of_way * step) {
      const Point to = from + jostled_step(heading, step, push);
      if (can_be_pushed(from, to)) return to;
    }
    const Point to = from + heading * step;
    // Far from the origin, a float may be too coarse for a short step.
    const bool moves = to != from || step < full_step;
    return moves && can_walk(from, to) ? to : stall(stride, from, step);
  }

  /// Moves `at`, and returns the step that the walker meant to take.
  Point walk_pulled(Row row, Point& at, float step, Point push, Point drift) {
    const Point from = at;
    if (length(drift) > 0) cut_corner(row, from, drift);
    const Point onward = at_most(population_.strides[row].next - from, step);
    at = walk(row, from, step, push);
    // A pull can keep it grazing a wall, and a new route would not help with that.
    if (at == from && drift != Point{}) at = slide(from, onward);
    return onward;
  }

  /// Whoever is pulled off a route need not go back to its next corner.
  void cut_corner(Row row, Point from, Point drift) {
    Journey& journey = population_.journeys[row];
    if (journey.next + 1 >= journey.count) return;
    const Point after_next = journey.waypoints[journey.next + 1];
    const Point pulled = from + drift * (map_.shape().cell / length(drift));
    if (map_.line_is_open(from, after_next) && map_.line_is_open(pulled, after_next))
      population_.strides[row].next = journey.waypoints[++journey.next];
  }

  /// Whether a move would put a corner between a walker and a waypoint that it has nearly reached.
  bool spoils_leg(Row row, Point from, Point to) const {
    const Stride& stride = population_.strides[row];
    return stride.gait == Gait::walking && length(stride.next - from) < 4 * map_.shape().cell &&
           !map_.line_is_open(to, stride.next) && map_.line_is_open(from, stride.next);
  }

  /// What cannot go straight goes along whatever is in its way.
  Point slide(Point from, Point by) const {
    if (!map_.is_open(from)) {
      const auto exit = map_.way_out(from);
      return exit ? within_world(from + at_most(map_.shape().centre(*exit) - from, length(by)))
                  : from;
    }
    const Point east{by.x, 0};
    const Point north{0, by.y};
    const bool mainly_east = std::fabs(by.x) > std::fabs(by.y);
    for (const float share : {1.0F, 0.5F, 0.25F}) {
      for (const Point part : {by, mainly_east ? east : north, mainly_east ? north : east}) {
        if (part != Point{} && can_be_pushed(from, from + part * share)) return from + part * share;
      }
    }
    return from;
  }

  Point within_world(Point point) const {
    return off_the_edge({std::clamp(point.x, 0.0F, size_.x), std::clamp(point.y, 0.0F, size_.y)},
                        size_);
  }

 private:
  bool can_be_pushed(Point from, Point to) const {
    if (!is_on_map(to, size_)) return false;
    const Cell cell = map_.shape().cell_at(from);
    return cell == map_.shape().cell_at(to) ? map_.is_open(cell) : map_.line_is_open(from, to);
  }

  /// Whoever stands on blocked ground is on the way out, and may cross more of it.
  bool can_walk(Point from, Point to) const {
    const Cell cell = map_.shape().cell_at(from);
    return cell == map_.shape().cell_at(to) || !map_.is_open(cell) || map_.line_is_open(from, to);
  }

  /// Returns whether there is another leg to walk.
  bool next_leg(Row row) {
    Stride& stride = population_.strides[row];
    Journey& journey = population_.journeys[row];
    stride.stalls = 0;
    if (journey.next + 1 < journey.count) {
      stride.next = journey.waypoints[++journey.next];
      return true;
    }
    // A quarry is caught only by a route that was aimed in this tick, at where it then stood.
    if (journey.complete && (!stride.chasing || journey.checked_at == now_)) {
      arrive(population_, row);
    } else {
      stride.ask_for_route();
    }
    return false;
  }

  // Rounding can make a line that grazes a corner fail again and again, but never from a centre.
  Point stall(Stride& stride, Point from, float step) const {
    stride.ask_for_route();
    if (++stride.stalls == 1) return from;
    const Point to = from + at_most(map_.shape().centre(map_.shape().cell_at(from)) - from, step);
    return is_on_map(to, size_) ? to : from;
  }

  Population& population_;
  const nav::WalkMap& map_;
  Point size_;
  Tick now_;
};

void turn_towards(float& heading, Point direction, float most) {
  const float wanted = degrees_of(direction);
  const float difference = wanted - heading;
  const float turn = difference - 360 * std::floor(difference / 360 + 0.5F);
  if (std::fabs(turn) <= most) {
    heading = wanted;
    return;
  }
  heading += turn < 0 ? -most : most;
  heading -= 360 * std::floor(heading / 360);
}

/// A flight keeps its z but for its climb and for rising ground.
Point fly(const nav::Terrain& terrain, Spot from, Point to, float climb, float& altitude) {
  if (nav::bars_flight(terrain, from.at, to)) to = from.at;
  altitude = std::clamp(from.z + climb - terrain.height(to), 0.0F, 1e6F);
  return to;
}

void steer_with_urges(Run& run, const nav::Crowd& crowd, Chunk chunk) {
  const model::Kind& kind = run.kind(chunk.kind);
  Population& population = run.state[chunk.kind];
  float* x = population[FieldId::x].data();
  float* y = population[FieldId::y].data();
  const float* speed = population[FieldId::speed].data();
  const auto seconds = static_cast<float>(run.model.run.step.seconds(1));
  Steerer steerer(run, chunk.kind);
  for (Row row = chunk.first; row < chunk.first + chunk.count; ++row) {
    const Urge& urge = run.urges[index(chunk.kind)][row];
    const Stride& stride = population.strides[row];
    const Point push = kind.radius > 0 ? crowd.push(index(chunk.kind), row) : Point{};
    const Point drift = urge.drift * seconds;
    const Point from{x[row], y[row]};
    const float own_step = std::min(speed[row] * seconds, model::nowhere);
    const float step = stride.guided ? urge.guided_speed * seconds : own_step * urge.share;
    Point to = from;
    Point willed = drift;
    if (stride.gait == Gait::walking && step > 0) {
      willed = willed + steerer.walk_pulled(row, to, step, push, drift);
    } else if (push != Point{} && own_step > 0) {
      to = steerer.stand(from, own_step, push);
    }
    if (urge.flies) {
      float& altitude = population[*kind.altitude][row];
      to = fly(run.model.terrain, {to, run.model.terrain.height(from) + altitude},
               steerer.within_world(to + drift), urge.climb * seconds, altitude);
    } else if (drift != Point{}) {
      const Point pulled = steerer.slide(to, drift);
      if (length(drift) >= step || !steerer.spoils_leg(row, to, pulled)) to = pulled;
    }
    x[row] = to.x;
    y[row] = to.y;
    if (urge.look != Point{}) willed = urge.look;
    if (kind.heading && urge.turns && willed != Point{})
      turn_towards(population[kind.heading->field][row], willed, kind.heading->most_per_tick);
  }
}

}  // namespace

void steer(Run& run, const nav::Crowd& crowd, Chunk chunk) {
  if (run.kind(chunk.kind).has_urges()) return steer_with_urges(run, crowd, chunk);
  Population& population = run.state[chunk.kind];
  float* x = population[FieldId::x].data();
  float* y = population[FieldId::y].data();
  const float* speed = population[FieldId::speed].data();
  const auto seconds = static_cast<float>(run.model.run.step.seconds(1));
  const bool has_body = run.kind(chunk.kind).radius > 0;
  Steerer steerer(run, chunk.kind);
  for (Row row = chunk.first; row < chunk.first + chunk.count; ++row) {
    const Point push = has_body ? crowd.push(index(chunk.kind), row) : Point{};
    const bool walking = population.strides[row].gait == Gait::walking;
    if ((!walking && push == Point{}) || !(speed[row] > 0)) continue;
    const Point from{x[row], y[row]};
    const float step = std::min(speed[row] * seconds, model::nowhere);
    const Point to =
        walking ? steerer.walk(row, from, step, push) : steerer.stand(from, step, push);
    x[row] = to.x;
    y[row] = to.y;
  }
}

}  // namespace fuzzysim::sim
