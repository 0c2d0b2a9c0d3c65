#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace fuzzysim::test {
namespace {

const std::string wall = "world: {obstacles: {box: [[20, 0], [21, 30]]}}\n";

/// Entity 1 is at [10, 10] with a speed of 2, and in a machine of one state.
std::string behaving(const std::string& state, const std::string& more = "",
                     const std::string& others = "") {
  return "machines: {m: {states: {s: " + state + R"(}}}
agents:
  a: {machine: m, speed: 2, heading: {start: 90, turn_rate: 90}, altitude: 0}
  b: {vars: {hit_points: {start: 100, range: [0, 100]}}, radius: 0.01}
objects: {hut: {solid: true, radius: 2, height: 3}}
metrics: {there: 'sum(a, done)'}
spawn: [{kind: a, at: [10, 10]}, )" +
         others + "]\n" + more;
}

bool is_near(Point a, Point b, float tolerance = 0.01F) { return length(a - b) <= tolerance; }

TEST_CASE("a move goes its way at its speed, turns to it, and slides along a wall") {
  Scenario world(behaving("{move: [3, 0]}", wall));
  world.run(5);
  CHECK(is_near(world.position(1), {11, 10}));
  CHECK(world.value(1, "heading") == Approx(45));
  world.run(100);
  CHECK(is_near(world.position(1), {19.95F, 10}, 0.06F));
  CHECK(world.value(1, "heading") == 0);

  Scenario slanted(behaving("{move: {direction: [1, 1], face: false}}", wall));
  slanted.run(100);
  CHECK(is_near(slanted.position(1), {19.95F, 24.14F}, 0.2F));
  CHECK(slanted.value(1, "heading") == 90);
}

TEST_CASE("move_to goes round a wall, and is done when it is there") {
  Scenario world(behaving("{move_to: [30, 10]}", wall));
  world.run(200);
  CHECK(world.metric("there") == 0);
  world.run(50);
  CHECK(world.position(1) == Point{30, 10});
  CHECK(world.metric("there") == 1);
}

TEST_CASE("a random pause is drawn once at each point") {
  Scenario world(R"(machines:
  m: {states: {s: {patrol: {points: [[10, 10], [90, 10]], pause: 'uniform(0s, 20s)'}}}}
agents: {a: {machine: m, radius: 0}}
spawn: {kind: a, count: 1000, at: [10, 10]}
metrics: {waiting: count(a where x == 10)})");
  world.run(50);
  CHECK(world.metric("waiting") == Approx(750).margin(50));
  world.run(100);
  CHECK(world.metric("waiting") == Approx(250).margin(50));
}

TEST_CASE("a pause that may vary lasts as long as a fixed one") {
  for (const std::string pause : {"2s", "2s + x - x"}) {
    Scenario world(behaving("{patrol: {points: [[10, 10], [90, 10]], pause: " + pause + "}}"));
    world.run(30);
    CHECK(is_near(world.position(1), {12, 10}));
  }
}

TEST_CASE("what lies behind an obstacle is out of a flier's reach") {
  Scenario world(behaving("{move_to: {target: [30, 10], grounded: false}}", wall));
  world.run(100);
  CHECK(world.story(1, {"fail"}).ends_with(" fail no_path"));
  CHECK(world.story(1, {"fail"}).find(',') == std::string::npos);

  Scenario tour(
      behaving("{patrol: {points: [[30, 10], [5, 20]], order: once, grounded: false}}", wall));
  tour.run(200);
  CHECK(is_near(tour.position(1), {5, 20}, 0.6F));
  CHECK(tour.metric("there") == 1);
}

TEST_CASE("a state that does not lead is done when it arrives") {
  Scenario world(R"(machines:
  m:
    kind: fuzzy
    initial: {watch: 0.6, go: 0.4}
    states: {watch: {}, go: {move_to: [12, 10]}}
agents: {a: {machine: m, speed: 1}}
spawn: {kind: a, at: [10, 10]}
metrics: {there: 'sum(a, done(go))'})");
  world.run(45);
  CHECK(world.metric("there") == 0);
  world.run(10);
  CHECK(world.metric("there") == 1);
}

TEST_CASE("a chase keeps its distance from a quarry that moves") {
  Scenario world(R"(machines:
  hunt: {states: {s: {chase: {target: nearest(hare), within: 3, speed: 4}}}}
  hop: {states: {s: {flee: {from: nearest(hound), speed: 1}}}}
agents: {hound: {machine: hunt}, hare: {machine: hop}}
spawn: [{kind: hound, at: [10, 50]}, {kind: hare, at: [30, 50]}])");
  world.run(300);
  CHECK(is_near(world.position(2), {60, 50}));
  CHECK(is_near(world.position(1), {57, 50}, 0.15F));
}

TEST_CASE("a patrol visits its points in order, pauses, and skips what it cannot reach") {
  const auto visits = [](const std::string& options) {
    Scenario world(behaving(
        "{patrol: {points: [[14, 10], [20.5, 5], [14, 14], [10, 14]], " + options + "}}", wall));
    std::string seen;
    for (int tick = 0; tick < 125; ++tick) {
      world.run(1);
      for (const auto& [name, at] :
           {std::pair{'a', Point{14, 10}}, {'b', {14, 14}}, {'c', {10, 14}}}) {
        if (is_near(world.position(1), at, 0.55F) && !seen.ends_with(name)) seen += name;
      }
    }
    return seen;
  };
  CHECK(visits("order: loop") == "abcabc");
  CHECK(visits("order: bounce") == "abcbab");
  CHECK(visits("order: once") == "abc");
  CHECK(visits("pause: 4s") == "ab");
}

TEST_CASE("a wanderer roams about its centre") {
  Scenario world(behaving("{wander: {radius: 6, around: [10, 10]}}"));
  float travelled = 0;
  for (int tick = 0; tick < 1000; ++tick) {
    const Point before = world.position(1);
    world.run(1);
    travelled += length(world.position(1) - before);
    REQUIRE(is_near(world.position(1), {10, 10}, 6.01F));
  }
  CHECK(travelled > 180);
}

TEST_CASE("the movements of active states add up, by their activities or their factors") {
  Scenario world(R"(machines:
  m:
    kind: fuzzy
    initial: {walk: 0.5, north: 0.25, west: 0.25}
    states:
      walk: {do: {walk_to: [90, 50]}}
      north: {move: [0, 1]}
      west: {factors: {pace: [0, 2]}, move: {direction: [-1, 0], speed: west.pace}}
agents: {a: {machine: m, speed: 4}}
spawn: {kind: a, at: [50, 50]})");
  world.run(1);
  CHECK(is_near(world.position(1), {50 + 0.2F - 0.05F, 50.1F}, 1e-4F));
}

TEST_CASE("a leader arrives, though weaker states pull it aside or at a wall") {
  const auto arrives = [](const std::string& leader, const std::string& other) {
    Scenario world(wall + "machines: {m: {kind: fuzzy, initial: {p: 0.65, q: 0.35}, states: {p: {" +
                   leader + "}, q: {" + other + R"(}}}}
agents: {a: {machine: m, speed: 3}}
spawn: {kind: a, at: [10, 10]}
metrics: {there: 'sum(a, done(p))'})");
    world.run(1500);
    return world.metric("there") == 1 && is_near(world.position(1), {30, 10}, 1);
  };
  CHECK(arrives("move_to: [30, 10]", "flee: [25, 60]"));
  CHECK(arrives("move_to: [30, 10]", "move_to: [30, 10]"));
  CHECK(arrives("patrol: {points: [[15, 10], [30, 10]], order: once}", "flee: [25, 60]"));
}

TEST_CASE("without a way to its target, a movement says so once and goes as near as it can") {
  Scenario world(behaving(
      "{move_to: [60, 10]}",
      "world: {obstacles: {box: [[20, 0], [21, 30]]}, water: {box: [[40, 0], [45, 100]]}}"));
  world.run(400);
  CHECK(world.story(1, {"fail"}) == "1 fail no_path");
  CHECK(is_near(world.position(1), {39.5F, 10}, 2));
}

TEST_CASE("a shooter picks a target across water, and aims over low cover") {
  Scenario world(R"(world: {water: {box: [[20, 0], [25, 100]]}}
machines: {m: {states: {s: {shoot: closest(b where visible(it))}}}}
agents: {a: {machine: m}, b: {vars: {hit_points: 5}}}
objects: {rock: {solid: true, height: 1.5}}
spawn: [{kind: a, at: [10, 10]}, {kind: b, at: [30, 10]}, {kind: rock, at: [27, 10]}])");
  world.run(25);
  CHECK(world.value(2, "hit_points") == 3);
}

TEST_CASE("a flyer crosses water, and climbs to its target") {
  Scenario world(behaving("{chase: {target: [40, 10], grounded: false}}",
                          "world: {water: {box: [[20, 0], [30, 100]]}}"));
  world.run(155);
  CHECK(is_near(world.position(1), {40, 10}));
  CHECK(world.metric("there") == 1);

  Scenario climb(R"(machines: {m: {states: {s: {chase: {target: nearest(kite), grounded: false}}}}}
agents: {bird: {machine: m, altitude: 0, speed: 5}}
objects: {kite: {altitude: 40}}
spawn: [{kind: bird, at: [10, 10]}, {kind: kite, at: [40, 10]}]
metrics: {up: nearest(bird).z, gap: 'distance_3d(nearest(bird), nearest(kite))'})");
  CHECK(climb.metric("gap") == 50);
  climb.run(50);
  CHECK(climb.metric("up") == Approx(20));
  CHECK(climb.metric("gap") == Approx(25));
}

TEST_CASE("walls, solids and hills hide a target") {
  const auto sees = [](const std::string& world, const std::string& others) {
    return Scenario(world + R"(agents: {a: {heading: 90}, b: {}}
objects: {hut: {solid: true, radius: 2, height: 3}, fence: {solid: true, height: 1}, bush: {}}
metrics: {seen: 'sum(a, count(b within 200 where visible(it) and bearing(it) == -90))'}
spawn: [{kind: a, at: [10, 10]}, {kind: b, at: [90, 10]}, )" +
                    others + "]")
               .metric("seen") == 1;
  };
  CHECK(sees("",
             "{kind: bush, at: [50, 10]}, {kind: fence, at: [60, 10]}, {kind: hut, at: [70, 13]}"));
  CHECK(sees("world: {water: {box: [[20, 0], [30, 100]]}}\n", ""));
  CHECK(!sees(wall, ""));
  CHECK(!sees("", "{kind: hut, at: [70, 11]}"));
  CHECK(!sees("world: {terrain: {hills: 40, scale: 20}, max_climb: 99}\n", ""));
}

const std::string fast_gun =
    "{shoot: {at: [90, 10], projectile: {speed: 5000, radius: 0, damage: 30}}}";

TEST_CASE("a fast projectile hits the first thin target, and none behind a wall") {
  const std::string targets = "{kind: b, at: [60, 10]}, {kind: b, at: [50, 10]}";
  Scenario open(behaving(fast_gun, "", targets));
  open.run(25);
  CHECK(open.story(1, {"hit", "miss"}) == "10 hit hit_points, 20 hit hit_points");
  CHECK(open.value(2, "hit_points") == 100);
  CHECK(open.value(3, "hit_points") == 40);

  Scenario walled(behaving(fast_gun, wall, targets));
  walled.run(15);
  CHECK(walled.story(1, {"hit", "miss"}) == "10 miss wall");
  CHECK(is_near(walled.events().back().at, {20, 10}));

  Scenario sheltered(behaving(fast_gun, "", targets + ", {kind: hut, at: [30, 10]}"));
  sheltered.run(15);
  CHECK(sheltered.story(1, {"hit", "miss"}) == "10 hit ");
  CHECK(sheltered.value(3, "hit_points") == 100);
}

TEST_CASE("a slow projectile takes its time, and ends at its range") {
  Scenario world(
      behaving("{shoot: {at: [20, 10], range: 20, rate: 0.5, projectile: {speed: 10}}}"));
  world.run(39);
  CHECK(world.story(1, {"shoot", "miss"}) == "20 shoot , 39 miss range");
  CHECK(is_near(world.events().back().at, {30, 10}));
}

TEST_CASE("accuracy and spread set the share of shots that hit") {
  const auto share = [](const std::string& options) {
    Scenario world(
        behaving("{shoot: {at: nearest(hut), rate: 100, projectile: {radius: 0}, " + options + "}}",
                 "", "{kind: hut, at: [50, 10]}"));
    world.run(400);
    const auto count = [&](std::string_view what) {
      return static_cast<double>(
          std::count_if(world.events().begin(), world.events().end(),
                        [&](const auto& event) { return event.what == what; }));
    };
    return count("hit") / (count("hit") + count("miss"));
  };
  // The hut is 2.87 degrees to either side.
  CHECK(share("spread: 5") == 1);
  CHECK(share("spread: 20") == Approx(0.287).margin(0.03));
  CHECK(share("accuracy: 0.8") == Approx(2.87 / 9).margin(0.03));
}

}  // namespace
}  // namespace fuzzysim::test
