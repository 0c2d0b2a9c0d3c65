#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace fuzzysim::test {
namespace {

/// A walker with id 1 that sets out from [10, 50] at 2 m/s.
std::string walk(const std::string& target, const std::string& more = {}) {
  return R"(agents:
  a:
    speed: 2
    goals: {g: {}}
    actions: {act: {satisfies: g, do: [walk_to: ')" +
         target + R"(', log: there, wait: 1h]}}
  runner:
    speed: 1.5
    goals: {g: {}}
    actions: {act: {satisfies: g, do: {walk_to: [18, 99]}}}
objects: {house: {solid: true, radius: 4}}
spawn: {kind: a, at: [10, 50]}
)" + more;
}

/// Returns the metres walked. Every step must be on open ground, and no faster than the walker.
float follow(Scenario& world, Tick ticks) {
  float metres = 0;
  for (Tick tick = 0; tick < ticks; ++tick) {
    const Point from = world.position(1);
    world.run(1);
    const float step = length(world.position(1) - from);
    REQUIRE(step <= 0.2001F);
    REQUIRE(world.state().map.is_open(world.position(1)));
    metres += step;
  }
  return metres;
}

/// Routes turn at the centres of cells, which makes them a little longer than a taut string.
bool is_nearly_shortest(float metres, float taut) {
  return metres >= taut && metres < 1.04F * taut;
}

TEST_CASE("a walk in the open is straight and takes its distance over its speed") {
  Scenario world(walk("[40, 90]"));
  CHECK(follow(world, 300) == Approx(50).margin(0.01));
  CHECK(world.position(1) == Point{40, 90});
  CHECK(world.events().back().tick == Approx(251).margin(1));
}

const std::string river = "world:\n  water: {line: [[50, 0], [50, 100]], width: 4}\n";

TEST_CASE("a river is crossed at its bridge, and not at all without one") {
  Scenario bridged(walk("[90, 50]", river + "  bridges: {box: [[45, 80], [55, 82]]}"));
  CHECK(is_nearly_shortest(follow(bridged, 600), 100.5F));
  CHECK(bridged.position(1) == Point{90, 50});

  Scenario cut_off(walk("[90, 50]", river));
  cut_off.run(5);
  CHECK(cut_off.story(1, {"fail", "log"}) == "1 fail no_path");
}

TEST_CASE("the nearest is by straight line, among what can be reached") {
  Scenario world(walk("nearest(house)", R"(world: {water: {line: [[14, 0], [14, 100]], width: 2}}
events: {at: 0s, do: [spawn: {kind: house, at: [22, 50]}, spawn: {kind: house, at: [5, 90]}]})"));
  follow(world, 300);
  CHECK(length(world.position(1) - Point{5, 90}) == Approx(4.7).margin(0.1));
}

TEST_CASE("a route bends round a solid or a fire that comes onto it") {
  const std::string event =
      GENERATE("spawn: {kind: house, at: [50, 50]}", "ignite: [50, 50], radius: 4");
  Scenario world(walk("[90, 50]", "fire: {damage: 0}\nevents: {at: 5s, " + event + "}"));
  CHECK(is_nearly_shortest(follow(world, 450), 80.4F));
  CHECK(world.position(1) == Point{90, 50});
}

TEST_CASE("a walker leaves ground that ignites under it") {
  Scenario world(
      walk("[90, 50]", "fire: {damage: 0}\nevents: {at: 5s, ignite: [22, 50], radius: 6}"));
  world.run(600);
  CHECK(world.position(1) == Point{90, 50});
}

TEST_CASE("a walker catches up with a slower agent") {
  Scenario world(walk("nearest(runner)", "events: {at: 0s, spawn: {kind: runner, at: [18, 50]}}"));
  while (world.story(1, {"log"}).empty() && world.state().tick < 300) world.run(1);
  CHECK(world.state().tick == Approx(85).margin(15));
  CHECK(length(world.position(1) - world.position(2)) < 1);
}

TEST_CASE("two who meet head on pass each other") {
  Scenario pair(R"(agents:
  a:
    vars: {goal_x: 100 - x}
    goals: {g: {}}
    actions: {act: {satisfies: g, do: {walk_to: [goal_x, 50]}}}
spawn: {kind: a, count: 2, at: "[40 + 20 * index, 50]"})");
  float closest = 99;
  for (int tick = 0; tick < 170; ++tick) {
    pair.run(1);
    closest = std::min(closest, length(pair.position(1) - pair.position(2)));
  }
  CHECK(closest > 0.3F);
  CHECK(pair.position(1) == Point{60, 50});
  CHECK(pair.position(2) == Point{40, 50});
}

TEST_CASE("a crowd gets through a narrow door, and then stands apart") {
  Scenario crowd(R"(world:
  obstacles: [{box: [[49, 0], [51, 50]]}, {box: [[49, 51], [51, 100]]}]
agents:
  a:
    vars: {there: false}
    goals: {g: {when: not there}}
    actions: {act: {satisfies: g, do: [walk_to: [70, 50], set: {there: true}]}}
spawn: {kind: a, count: 150, at: [30, 50], within: 10}
metrics: {arrived: count(a where there), gap: 'min(a, distance(nearest(a)))'})");
  for (int tick = 0; tick < 1500; ++tick) {
    crowd.run(1);
    for (const sim::Address at : crowd.all("a"))
      REQUIRE(crowd.state().map.is_open(crowd.state().position(at)));
  }
  CHECK(crowd.metric("arrived") == 150);
  CHECK(crowd.metric("gap") > 0.5);
}

}  // namespace
}  // namespace fuzzysim::test
