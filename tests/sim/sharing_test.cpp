// Claims, stocks, births and deaths: what entities do to one another.
#include <set>

#include "support/catch.hpp"
#include "support/errors.hpp"
#include "support/scenario.hpp"

namespace fuzzysim::test {
namespace {

/// A box with id 1, then agents that do `steps`.
std::string at_a_box(const std::string& box, const std::string& steps, int count = 1) {
  return fmt::format(R"(objects: {{box: {}}}
agents:
  a:
    stocks: {{gold: {{capacity: 8}}, salt: 0}}
    goals: {{g: {{}}}}
    actions: {{act: {{satisfies: g, do: {}}}}}
spawn: [{{kind: box, at: [50, 50]}}, {{kind: a, count: {}, at: [50, 50], within: 9}}]
)",
                     box, steps, count);
}

TEST_CASE("no two hold the same slot, and leaving an action frees it") {
  Scenario crowd(at_a_box("{slots: 70}", "[claim: nearest(box), wait: 'uniform(0, 2)']", 100));
  std::size_t most = 0;
  for (int tick = 0; tick < 200; ++tick) {
    crowd.run(1);
    std::set<int> slots;
    for (const sim::Address at : crowd.all("a")) {
      const sim::Population& agents = crowd.state()[at.kind];
      if (agents[sim::FieldId::claimed][at.row] > 0)
        REQUIRE(slots.insert(agents.minds[at.row].slot).second);
    }
    REQUIRE(crowd.state()[crowd.find(1).kind][sim::FieldId::free_slots][0] ==
            static_cast<float>(70 - slots.size()));
    most = std::max(most, slots.size());
  }
  CHECK(most == 70);
  for (sim::EntityId id = 2; id < 102; ++id) CHECK_FALSE(crowd.story(id, {"claim"}).empty());
}

TEST_CASE("a contested claim goes by a draw, not to the lowest id") {
  const model::Model model =
      model_of(at_a_box("{slots: 1}", "[claim: nearest(box), wait: 1min]", 2));
  int first_won = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Scenario pair(model, seed);
    pair.run(1);
    const bool first = pair.story(2, {"claim", "fail"}) == "1 claim box";
    first_won += first ? 1 : 0;
    REQUIRE(pair.story(first ? 3 : 2, {"claim", "fail"}) == "1 fail no_target");
  }
  CHECK(first_won == Approx(100).margin(25));
}

TEST_CASE("a holder can claim its own slot again") {
  Scenario agent(at_a_box("{slots: 1}", "[claim: nearest(box), claim: nearest(box), wait: 1min]"));
  agent.run(1);
  CHECK(agent.story(2, {"claim", "release", "fail"}) == "1 claim box, 1 release box, 1 claim box");
}

TEST_CASE("a transfer moves all of its amounts or none") {
  const auto after = [](const std::string& steps) {
    Scenario agent(at_a_box("{stocks: {gold: 10, salt: 1}}",
                            "[claim: nearest(box), " + steps + ", wait: 1min]"));
    agent.run(1);
    return fmt::format("{} {} {}", agent.value(1, "gold"), agent.value(2, "gold"),
                       agent.story(2, {"fail"}));
  };
  CHECK(after("take: {gold: 3}") == "7 3 ");
  CHECK(after("take: {gold: 3, salt: 2}") == "10 0 1 fail too_little");
  CHECK(after("take: {gold: 9}") == "10 0 1 fail no_room");
  CHECK(after("take: {gold: all}") == "2 8 ");
  CHECK(after("take: {gold: claimed.gold / 4}, give: {gold: 1}") == "9 1 ");
  CHECK(after("produce: {gold: 5}, consume: {gold: 2}, give: {gold: all}") == "13 0 ");
  CHECK(after("release, take: {gold: 1}") == "10 0 1 fail no_target");
}

TEST_CASE("a stock grows back some time after it runs out, and not before") {
  Scenario agent(at_a_box("{stocks: {gold: {start: 4, regrow: 3s}}}",
                          "[wait: 1s, {take: {gold: 2}, from: nearest(box)}, consume: {gold: 2}]"));
  agent.run(49);
  CHECK(agent.value(1, "gold") == 0);
  agent.run(1);
  CHECK(agent.story(1, {"regrow"}) == "50 regrow gold");
}

TEST_CASE(
    "a death fails the claims on it, and clears references even if its handle is used again") {
  Scenario world(R"(objects:
  box: {slots: 2, stocks: {gold: 3}, dies_when: {old: tick == 4, older: tick >= 4}}
  stone: {}
agents:
  a:
    vars: {own: {refers_to: box, start: nearest(box)}}
    goals: {g: {}}
    actions: {act: {satisfies: g, do: [claim: own, wait: 1min]}}
spawn: [box, a]
events: {at: 0.6s, spawn: stone}
metrics: {referring: count(a where own is not none)})");
  CHECK(world.metric("referring") == 1);
  world.run(20);
  CHECK(world.story(1, {"lose", "die"}) == "5 lose gold, 5 die old");
  CHECK(world.story(2, {"fail"}) == "5 fail lost_claim, 15 fail no_target");
  CHECK(world.metric("referring") == 0);
}

TEST_CASE("the newborn get values from their parent as it was at the step") {
  Scenario family(R"(agents:
  cell:
    vars: {mass: 8, rank: -1, double: mass * 2, parent: {refers_to: cell}}
    goals: {split: {when: mass > 2}}
    actions:
      divide:
        satisfies: split
        do:
          - wait: 1s
          - spawn: {kind: cell, count: 2, within: 3, with: {mass: mass / 2, rank: index, parent: self}}
          - set: {mass: 0}
          - die: divided
spawn: {kind: cell, at: [50, 50]}
metrics: {cells: count(cell), total: 'sum(cell, mass)', orphans: count(cell where not parent)})");
  family.run(10);
  CHECK(family.story(1, {"die"}) == "10 die divided");
  CHECK(family.value(3, "rank") == 1);
  CHECK(family.value(3, "double") == 8);
  CHECK(length(family.position(2) - Point{50, 50}) <= 3);
  family.run(50);
  CHECK(family.metric("cells") == 4);
  CHECK(family.metric("total") == 8);
  CHECK(family.metric("orphans") == 4);
}

TEST_CASE("spawns land on open ground, and an even layout keeps its distance") {
  Scenario world(R"(world: {water: {circle: [50, 50], radius: 20}}
objects: {even: {}, odd: {}, exact: {}}
spawn: [{kind: even, count: 50, layout: even, at: [15, 15], within: 14}, {kind: odd, count: 500}, {kind: exact, at: [50, 50]}]
metrics:
  gap: min(even, distance(nearest(even)))
  far: max(even, distance([15, 15]))
  wet: min(odd, distance(world))
  moved: distance(nearest(exact)))");
  CHECK(world.metric("gap") > 1);
  CHECK(world.metric("far") <= 14);
  CHECK(world.metric("wet") > 19);
  CHECK(world.metric("moved") == Approx(20).margin(1));
}

TEST_CASE("a population past the limit stops the run at the spawn that causes it") {
  CHECK_THAT(error_of([] { Scenario("objects: {a: {}}\nspawn: [a, {kind: a, count: 5e6}]"); }),
             Catch::Matchers::StartsWith(
                 "test.yaml:3:19: error: this passes the limit of 5000000 entities"));
}

TEST_CASE("fire heats what stands in it, which burns, is harmed, cools and can be doused") {
  Scenario world(R"(fire: {damage: 0}
objects:
  log: {stocks: {wood: 20}, flammable: {heating: 50, cooling: 100, damage: {wood: 2.5}}}
  hut:
    vars: {health: 100}
    flammable: {cooling: 0, damage: {health: 10}, ignites_ground: true}
spawn: [{kind: log, at: [10.5, 10.5]}, {kind: hut, at: [50, 50]}]
events:
  - {at: 0s, ignite: [10.01, 10.01]}
  - {at: 4s, douse: [10.01, 10.01]}
  - {at: 6s, ignite: nearest(hut)}
  - {at: 8s, douse: world})");
  world.run(70);
  CHECK(world.story(1, {"catch_fire", "stop_burning"}) == "20 catch_fire log, 50 stop_burning log");
  CHECK(world.value(1, "wood") == 8);
  CHECK(world.state().fire.state({50, 50}) == fire::CellState::burning);
  world.run(30);
  CHECK(world.value(2, "health") == 80);
  CHECK(world.state().fire.burning() == 0);
}

TEST_CASE("those who lose the draw for a slot choose again without failing") {
  Scenario herd(R"(objects: {seat: {slots: 1}}
agents:
  a:
    goals: {g: {}}
    actions: {sit: {satisfies: g, do: [claim: nearest(seat), wait: 1h]}}
spawn: [{kind: seat, count: 200}, {kind: a, count: 100, at: [50, 50]}]
metrics: {seated: count(a where claimed)})");
  herd.run(12);
  CHECK(herd.metric("seated") == 100);
  CHECK(std::none_of(herd.events().begin(), herd.events().end(),
                     [](const auto& event) { return event.what == "fail"; }));
}

TEST_CASE("a stock that runs out twice grows back once, after the second time") {
  Scenario world(R"(world: {stocks: {s: {start: 4, regrow: 10s}}}
events:
  - {at: 1s, do: [consume: {s: 4}, produce: {s: 1}]}
  - {at: 5s, consume: {s: 1}})");
  world.run(300);
  CHECK(world.story(0, {"regrow"}) == "151 regrow s");
}

}  // namespace
}  // namespace fuzzysim::test
