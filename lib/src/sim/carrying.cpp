#include "sim/carrying.hpp"

#include <algorithm>
#include <cmath>

#include "nav/rays.hpp"
#include "sim/conduct.hpp"
#include "sim/places.hpp"
#include "sim/sight.hpp"

namespace fuzzysim::sim {
namespace {

constexpr float gravity = 9.81F;
/// What the ground takes off a slide's speed in a second.
constexpr float braking = 6;
constexpr float speed_of_rest = 0.05F;
constexpr float fastest = 1e4F;
constexpr float highest = 1e6F;

bool take_hold(Run& run, Address thing) {
  if (!thing.alive() || !run.kind(thing.kind).carriage || run.kind(thing.kind).solid) return false;
  const model::Kind& kind = run.kind(thing.kind);
  if (kind.is_agent() && !run.is_held(thing))
    Conduct(run, run.main_worker(), thing.kind).suspend(thing.row);
  run.state.value(thing, kind.carriage->held) = 1;
  return true;
}

void set_motion(Run& run, Address thing, bool thrown, Spot velocity) {
  const model::Carriage& carriage = *run.kind(thing.kind).carriage;
  run.state.value(thing, carriage.thrown) = thrown ? 1 : 0;
  const std::array<float, 3> parts = {velocity.at.x, velocity.at.y, velocity.z};
  for (std::size_t i = 0; i < parts.size(); ++i)
    run.state.value(thing, carriage.velocity[i]) = std::clamp(parts[i], -fastest, fastest);
}

void put(Run& run, Address thing, Point at, float altitude) {
  const Point size = run.model.size;
  at = off_the_edge({std::clamp(at.x, 0.0F, size.x), std::clamp(at.y, 0.0F, size.y)}, size);
  run.state.value(thing, FieldId::x) = at.x;
  run.state.value(thing, FieldId::y) = at.y;
  run.state.value(thing, *run.kind(thing.kind).altitude) = std::clamp(altitude, 0.0F, highest);
  run.layout_changed(thing.kind);
}

bool meets_wall(Run& run, Spot from, Spot to) {
  return nav::first_contact(run.model.terrain, {from.at, 2 * highest}, {to.at, 2 * highest}) ||
         first_body(run, from, to, 0, true, [](Address) { return true; });
}

/// Fire is left by walking, if at all.
void put_on_open_ground(Run& run, Address thing) {
  const State& state = run.state;
  const Point at = state.position(thing);
  if (state.map.is_open(at) ||
      state.fire.state(state.fire.shape().cell_at(at)) == fire::CellState::burning)
    return;
  if (const auto open = state.map.way_out(at)) put(run, thing, state.map.shape().centre(*open), 0);
}

void fly_or_slide(Run& run, Address thing) {
  State& state = run.state;
  const nav::Terrain& terrain = run.model.terrain;
  const model::Kind& kind = run.kind(thing.kind);
  const auto [east, north, up] = kind.carriage->velocity;
  const auto seconds = static_cast<float>(run.model.run.step.seconds(1));
  const Point from = state.position(thing);
  const float altitude = state.value(thing, *kind.altitude);
  Spot velocity{{state.value(thing, east), state.value(thing, north)}, state.value(thing, up)};
  const float z = terrain.height(from) + altitude + (velocity.z - gravity * seconds / 2) * seconds;
  velocity.z -= gravity * seconds;

  // Walls stop a flight, and whatever stops a walker stops a slide.
  Point to = from + velocity.at * seconds;
  const bool slides = altitude == 0 && z <= terrain.height(to);
  if (slides ? !state.map.line_is_open(from, to)
             : meets_wall(run, {from, terrain.height(from) + altitude}, {to, z})) {
    to = from;
    velocity.at = {};
  }
  const bool on_ground = z <= terrain.height(to);
  if (on_ground) {
    const float speed = length(velocity.at);
    velocity = {speed > braking * seconds ? velocity.at * (1 - braking * seconds / speed)
                                          : Point{}};
  }
  put(run, thing, to, z - terrain.height(to));
  const bool rests = on_ground && std::fabs(velocity.at.x) < speed_of_rest &&
                     std::fabs(velocity.at.y) < speed_of_rest;
  set_motion(run, thing, !rests, rests ? Spot{} : velocity);
  if (!rests) return;
  put_on_open_ground(run, thing);
  state.value(thing, kind.carriage->held) = 0;
  run.emit(run.main_worker(), thing, {"land"});
  if (kind.is_agent()) Conduct(run, run.main_worker(), thing.kind).resume(thing.row);
}

}  // namespace

Failure grab(Run& run, Address by, Handle whom, Spot to) {
  const Address thing = run.state.find(whom);
  if (model::is_nowhere(to.at) || !take_hold(run, thing)) return failure::no_target;
  set_motion(run, thing, false, {});
  put(run, thing, to.at, to.z);
  run.emit({"grab", {}, to.z, run.state.id(thing), run.state.id(by), run.state.position(thing)});
  return std::nullopt;
}

Failure let_go(Run& run, Address by, Handle whom, Spot velocity) {
  const Address thing = run.state.find(whom);
  if (model::is_nowhere(velocity.at) || !take_hold(run, thing)) return failure::no_target;
  set_motion(run, thing, true, velocity);
  run.emit({"throw",
            {},
            Event::no_value,
            run.state.id(thing),
            run.state.id(by),
            run.state.position(thing)});
  return std::nullopt;
}

void move_the_thrown(Run& run) {
  for (std::size_t i = 0; i < run.model.kinds.size(); ++i) {
    const std::optional<model::Carriage>& carriage = run.model.kinds[i].carriage;
    if (!carriage) continue;
    const std::vector<float>& thrown = run.state.populations[i][carriage->thrown];
    // A count is vectorised, and mostly 0.
    auto left = std::count(thrown.begin(), thrown.end(), 1.0F);
    for (Row row = 0; left > 0; ++row) {
      if (thrown[row] == 0) continue;
      --left;
      fly_or_slide(run, {static_cast<KindId>(i), row});
    }
  }
}

}  // namespace fuzzysim::sim
