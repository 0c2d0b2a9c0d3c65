#include <set>

#include "support/catch.hpp"
#include "support/errors.hpp"
#include "support/scenario.hpp"

namespace fuzzysim::test {
namespace {

Scenario acting(const std::string& steps, const std::string& more = "",
                const std::string& on_fail = "") {
  return Scenario(fmt::format(R"(objects: {{post: {{slots: 1}}}}
agents:
  a:
    vars: {{n: 0, over: false}}
    stocks: {{coin: 0}}
    goals: {{g: {{when: not over}}}}
    actions:
      act:
        satisfies: g
        do: [{}, set: {{over: true}}]
        {}
spawn: [{{kind: a, at: [10, 10]}}, {{kind: post, at: [90, 10]}}]
{})",
                              steps, on_fail, more));
}

TEST_CASE("repeat runs its steps so many times, nested or not, in no time of its own") {
  Scenario world = acting(
      "{repeat: 3, does: [{repeat: 4.9, does: [add: {n: 1}, produce: {coin: 2}]}]}, {repeat: 0, "
      "does: {log: never}}");
  world.run(1);
  CHECK(world.value(1, "n") == 12);
  CHECK(world.value(1, "coin") == 24);
  CHECK(world.story(1, {"log"}).empty());
}

TEST_CASE("each round of a repeat draws anew, and spawns others") {
  Scenario world = acting(
      "{repeat: 2, does: [{log: drawn, value: 'uniform(0, 1)'}, spawn: {kind: post, within: 5}]}");
  world.run(1);
  std::vector<float> drawn;
  for (const auto& event : world.events()) {
    if (event.what == "log") drawn.push_back(event.value);
  }
  REQUIRE(drawn.size() == 2);
  CHECK(drawn[0] != drawn[1]);
  CHECK(world.position(3) != world.position(4));
}

TEST_CASE("loops within loops share one limit in a tick") {
  Scenario world = acting("{repeat: 1e6, does: {repeat: 1e6, does: {add: {n: 1}}}}");
  CHECK(error_of<SpecError>([&] { world.run(1); }).find("limit of 1000000 rounds") !=
        std::string::npos);
  Scenario patient = acting("{repeat: 3, does: [{repeat: 4e5, does: {add: {n: 1}}}, wait: 1s]}");
  patient.run(30);
  CHECK(patient.value(1, "n") == 1.2e6F);
}

TEST_CASE("repeat_until takes at least a tick a round") {
  Scenario world = acting("{repeat_until: n == 3, does: [add: {n: 1}, log: round]}, log: out");
  world.run(9);
  CHECK(world.story(1, {"log"}) == "1 log round, 2 log round, 3 log round, 4 log out");
}

TEST_CASE("a round that starts in the tick of the last one's luck does not share it") {
  Scenario world =
      acting("{repeat_until: n == 5, does: [wait_until: chance(2%), add: {n: 1}, log: lucky]}");
  world.run(2000);
  std::set<Tick> ticks;
  for (const auto& event : world.events()) {
    if (event.what == "log") ticks.insert(event.tick);
  }
  CHECK(ticks.size() == 5);
}

TEST_CASE("a step's on_fail takes over from it, and then the action goes on") {
  const auto story = [](const std::string& step, const std::string& more = "") {
    Scenario world = acting("{" + step + ", on_fail: {log: caught}}, log: next", more);
    world.run(30);
    return world.story(1, {"log", "fail"});
  };
  CHECK(story("consume: {coin: 1}") == "1 fail too_little, 1 log caught, 1 log next");
  CHECK(story("produce: {coin: 1}") == "1 log next");
  CHECK(story("wait_until: false, timeout: 1s") == "11 fail timeout, 11 log caught, 11 log next");
  CHECK(story("do: [fail: bored, log: skipped]") == "1 fail bored, 1 log caught, 1 log next");
  const std::string removal = "events: {at: 1s, each: post, does: {die: rot}}";
  CHECK(story("walk_to: nearest(post)", removal) ==
        "10 fail no_target, 11 log caught, 11 log next");
  CHECK(story("do: [claim: nearest(post), walk_to: claimed]", removal) ==
        "10 fail lost_claim, 11 log caught, 11 log next");
}

TEST_CASE("a step's on_fail does not cover the steps beside it") {
  Scenario world = acting("claim: nearest(post), wait: 5s, {wait: 5s, on_fail: {log: caught}}",
                          "events: {at: 1s, each: post, does: {die: rot}}");
  world.run(15);
  CHECK(world.story(1, {"log", "fail"}) == "10 fail lost_claim");
}

TEST_CASE("an action's on_fail may take time, and the action has failed all the same") {
  Scenario world = acting("consume: {coin: 1}", "", "on_fail: [wait: 0.5s, log: tidied]");
  world.run(15);
  CHECK(world.story(1, {"log", "fail"}) == "1 fail too_little, 5 log tidied, 15 fail too_little");
  CHECK(world.value(1, "over") == 0);
}

TEST_CASE("an event has its on_fail too") {
  Scenario world(R"(world: {stocks: {coin: 0}}
events: {at: 0s, consume: {coin: 1}, on_fail: {log: poor}})");
  CHECK(world.story(0, {"log", "fail"}) == "0 fail too_little, 0 log poor");
}

}  // namespace
}  // namespace fuzzysim::test
