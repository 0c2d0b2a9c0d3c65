#include <set>

#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace fuzzysim::test {
namespace {

/// The god is entity 1 and a villager entity 2. What `more` spawns follows.
std::string with_god(const std::string& events, const std::string& more = "") {
  return "include: '" FUZZYSIM_SOURCE_DIR R"(/examples/agents/god.yaml'
params: {accidents: 0}
world: {obstacles: {box: [[70, 0], [71, 100]]}}
metrics: {tents: count(tent), rocks: count(rock), alight: fire.burning, up: 'sum(villager, z)',
          lifted: 'sum(villager, held)', miners: count(villager where job is miner)}
spawn:
  - {kind: god, at: [5, 5]}
  - {kind: villager, at: [50, 50], with: {health: 10, job: gatherer, hunger: 0}}
)" + more +
         "\nevents: [" + events + "]";
}

const std::vector<std::string_view> casting = {"cast", "refuse", "fail"};

TEST_CASE("fire and water act where they land, for mana that refills up to its cap") {
  Scenario world(
      with_god("{at: 0s, cast: fire, target: [20, 20]}, {at: 1s, cast: water, target: [20, 20]}"));
  CHECK(world.value(1, "mana") == 60);
  CHECK(world.metric("alight") > 40);
  CHECK(world.metric("rocks") == 1);
  world.run(10);
  CHECK(world.value(1, "mana") == Approx(41));
  CHECK(world.metric("alight") == 0);
  world.run(2000);
  CHECK(world.value(1, "mana") == 200);
}

TEST_CASE("a power that cannot be paid for, or is not allowed, is refused and changes nothing") {
  const std::string stores = "  - {kind: storehouse, at: [30, 80], with: {wood: 50, stone: 3}}";
  const auto hash_after = [&](const std::string& event, const std::string& story) {
    Scenario world(with_god(event, stores));
    CHECK(world.story(0, casting) == story);
    Hasher hasher;
    hasher(world.state().populations);
    return hasher.value();
  };
  const std::uint64_t untouched = hash_after("{at: 0s, log: nothing}", "");
  CHECK(hash_after("{at: 0s, cast: build_tent, target: [20, 20]}",
                   "0 refuse build_tent, 0 fail too_little") == untouched);
  CHECK(hash_after("{at: 0s, cast: build_tent, target: [69, 20]}",
                   "0 refuse build_tent, 0 fail not_allowed") == untouched);
  CHECK(hash_after("{at: 0s, cast: harvest, target: nearest(tree)}",
                   "0 refuse harvest, 0 fail no_target") == untouched);
}

TEST_CASE("a building is paid from all stores in order, and takes its ground at once") {
  const std::string build = "{cast: build_tent, target: [20, 20]}";
  Scenario world(with_god("{at: 0s, each: god, does: {produce: {wood: 10}}}, {at: 0s, do: [" +
                              build + ", " + build + "]}",
                          "  - {kind: storehouse, at: [30, 80], with: {wood: 90, stone: 9}}"));
  CHECK(world.story(0, casting) == "0 cast build_tent, 0 refuse build_tent, 0 fail not_allowed");
  CHECK(world.metric("tents") == 1);
  CHECK(world.value(1, "wood") == 0);
  CHECK(world.value(3, "wood") == 70);
  CHECK(world.value(3, "stone") == 5);
}

TEST_CASE("life refills and heals within its radius, harvest takes, and assign changes a job") {
  Scenario world(
      with_god("{at: 0s, cast: life, target: [50, 45]}, {at: 0s, cast: harvest, target: "
               "'nearest(tree, [0, 90])'},"
               "{at: 0s, cast: assign, target: nearest(villager), with: {new_job: miner}}",
               "  - {kind: tree, at: [50, 30], with: {wood: 1}}\n  - {kind: tree, at: [10, 90], "
               "with: {wood: 7}}"));
  CHECK(world.value(2, "health") == 100);
  CHECK(world.value(3, "wood") == 40);
  CHECK(world.value(4, "wood") == 0);
  CHECK(world.value(1, "wood") == 7);
  CHECK(world.value(1, "mana") == 60);
  CHECK(world.metric("miners") == 1);
}

TEST_CASE("a held villager neither thinks nor walks; thrown, it flies, slides and resumes") {
  const auto thrown_at = [](const std::string& velocity) {
    return with_god(
        "{at: 0s, cast: grab, target: nearest(villager)},"
        "{at: 5s, cast: release, target: nearest(villager), with: {up: 4, velocity: " +
        velocity + "}}");
  };
  Scenario world(thrown_at("[-6, 0]"));
  world.run(50);
  CHECK(world.position(2) == Point{50, 50});
  CHECK(world.metric("up") == 3);
  CHECK(world.story(2, {"goal"}).empty());
  world.run(10);
  CHECK(world.metric("up") == Approx(3 + 4 - 9.81 / 2).margin(1e-4));
  CHECK(world.position(2).x == Approx(44));
  while (world.metric("lifted") > 0 && world.state().tick < 100) world.run(1);
  // 1.29 s of flight, then 3 m to lose 6 m/s.
  CHECK(world.position(2).x == Approx(50 - 6 * 1.29 - 3).margin(0.4));
  world.run(1);
  CHECK(world.story(2, {"land", "goal"}) == "72 land , 73 goal free_time");

  Scenario at_the_wall(thrown_at("[900, 0]"));
  at_the_wall.run(70);
  CHECK(at_the_wall.position(2).x < 70);
}

TEST_CASE("a grab frees a claim, and a brain stands still until its agent lands") {
  Scenario world(R"(objects: {seat: {slots: 1}}
machines:
  m:
    kind: fuzzy
    states: {sit: {do: [{claim: nearest(seat)}, {wait: 1h}]}, doze: {move: [1, 0]}}
    transitions: {to: doze, two_way: true, when: time / 100}
agents: {a: {machine: m, altitude: 0}}
spawn: [seat, a]
events: [{at: 1s, grab: nearest(a), to: [9, 9], height: 0}, {at: 3s, throw: nearest(a)}]
metrics: {dozing: 'sum(a, activity(doze))'})");
  world.run(30);
  CHECK(world.metric("dozing") == Approx(0.009));
  CHECK(world.position(2) == Point{9, 9});
  world.run(5);
  CHECK(world.story(2, {"claim", "release", "land"}) ==
        "1 claim seat, 10 release seat, 31 land , 32 claim seat");
}

TEST_CASE("events come at a time, on a period, as a condition turns true, and at random") {
  const auto story_of = [](const std::string& timing, Tick ticks) {
    Scenario world("events: {log: e, " + timing + "}");
    world.run(ticks);
    return world.story(0, {"log"});
  };
  CHECK(story_of("every: 2s", 50) == "20 log e, 40 log e");
  CHECK(story_of("at: 0s, every: 2s, until: 3s", 90) == "0 log e, 20 log e");
  CHECK(story_of("every: 1s, when: time > 2.5", 40) == "30 log e, 40 log e");
  CHECK(story_of("when: 'mod(tick, 10) >= 7'", 20) == "7 log e, 17 log e");
  CHECK(story_of("at: 1s, when: true", 20) == "10 log e");
  const std::string random = story_of("about_every: 2s", 20'000);
  CHECK(static_cast<double>(std::count(random.begin(), random.end(), ',')) ==
        Approx(1000).margin(100));
}

TEST_CASE("an agent can cast, and two casts in one tick draw apart") {
  Scenario world(R"(objects: {seed: {}}
powers: {sow: {do: {spawn: {kind: seed, at: target, within: 5}}}}
agents: {a: {triggers: {t: {when: true, do: {cast: sow, target: [50, 50]}}}}}
spawn: {kind: a, count: 2})");
  world.run(1);
  CHECK(world.story(1, casting) == "1 cast sow");
  CHECK(world.position(3) != world.position(4));
}

TEST_CASE("a god saves its village from a fire, and builds up a young one") {
  Scenario helped(example("village_fire"));
  Scenario alone(example("village_fire", {"god_helps=false"}));
  helped.run(3000);
  alone.run(3000);
  CHECK(helped.metric("burnt") > 0);
  CHECK(helped.metric("burnt") < alone.metric("burnt") / 10);

  Scenario young(example("young_village"));
  CHECK(young.all("tent").empty());
  young.run(12'000);
  CHECK(young.metric("population") > 24);
  CHECK(young.metric("tents") >= young.metric("population") / 3 - 1);
  CHECK(young.metric("storehouses") > 0);
}

TEST_CASE("a throw stops at a solid, and ends on open ground") {
  Scenario world(R"(
world: {water: {circle: [20, 20], radius: 9}}
agents: {ball: {altitude: 0}}
objects: {house: {solid: true, radius: 5, height: 20}}
spawn: [{kind: ball, at: [40, 50]}, {kind: ball, at: [40, 20]}, {kind: house, at: [50, 50]}]
events:
  - {at: 0s, throw: nearest(ball where id == 1), velocity: [30, 0], up: 3}
  - {at: 0s, throw: nearest(ball where id == 2), velocity: [-10, 0], up: 10}
)");
  world.run(60);
  CHECK(world.position(1).x < 45);
  CHECK(world.position(2).x < 20);
  CHECK(world.state().map.is_open(world.position(2)));
}

TEST_CASE("random events that are written alike draw apart") {
  Scenario world("events: [{about_every: 10s, log: x}, {about_every: 10s, log: x}]");
  world.run(2000);
  std::set<Tick> ticks;
  for (const auto& event : world.events()) ticks.insert(event.tick);
  CHECK(ticks.size() > 25);
  CHECK(ticks.size() + 3 > world.events().size());
}

}  // namespace
}  // namespace fuzzysim::test
