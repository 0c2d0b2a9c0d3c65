#include "support/catch.hpp"
#include "support/errors.hpp"
#include "support/scenario.hpp"

namespace fuzzysim::test {
namespace {

/// One agent, with id 1.
std::string lone(const std::string& agent, const std::string& more = {}) {
  return "spawn: {kind: a, at: [50, 50]}\nagents:\n  a:\n" + agent + "\n" + more;
}
std::string doing(const std::string& steps) {
  return lone("    vars: {v: 0, w: 1}\n    goals: {g: {}}\n    actions: {act: {satisfies: g, do: " +
              steps + "}}");
}

TEST_CASE("a rising need interrupts work just when its priority passes") {
  Scenario clerk(lone(R"(
    vars: {hunger: {range: [0, 1], rate: 0.01}}
    goals: {eat: {when: hunger > 0.5, priority: hunger * 90}, work: {priority: 70}}
    actions:
      lunch: {satisfies: eat, do: [wait: 3s, set: {hunger: 0}]}
      file: {satisfies: work, do: {wait: 10s}})"));
  clerk.run(1000);
  CHECK(clerk.story(1, {"goal"}) == "1 goal work, 778 goal eat, 808 goal work");
}

TEST_CASE("waits add up exactly, and instant steps cost no tick") {
  Scenario agent(doing("[log: a, wait: 1s, log: b, wait: 0.1s, wait: 0s, wait: 0.9s, log: c]"));
  agent.run(40);
  CHECK(agent.story(1, {"log"}) == "1 log a, 10 log b, 20 log c, 21 log a, 30 log b, 40 log c");
}

TEST_CASE("a set works from the values before, and an if takes one branch") {
  Scenario agent(
      doing("[set: {v: w, w: v}, {if: v > w, then: {log: more}, else: {log: less}}, log: on]"));
  agent.run(2);
  CHECK(agent.story(1, {"log"}) == "1 log more, 1 log on, 2 log less, 2 log on");
}

TEST_CASE("a wait_until goes on when its condition holds, or fails at its timeout") {
  Scenario agent(doing("[{wait_until: time >= 2.5, timeout: 1s}, log: through, wait: 1min]"));
  agent.run(50);
  CHECK(agent.story(1, {"log", "fail"}) == "11 fail timeout, 26 log through");
}

TEST_CASE("a failed action rests for a second while the next cheapest runs") {
  Scenario agent(lone(R"(
    goals: {g: {}}
    actions:
      dear: {satisfies: g, cost: 5, do: {wait: 1min}}
      barred: {satisfies: g, cost: 0, when: false}
      cheap: {satisfies: g, cost: 2, do: {walk_to: none}})"));
  agent.run(12);
  CHECK(agent.story(1, {"action", "fail"}) ==
        "1 action cheap, 1 fail no_target, 2 action dear, 11 action cheap, 11 fail no_target, 12 "
        "action dear");
}

TEST_CASE("a tie keeps the goal, a commitment holds it, and a cooldown bars it") {
  const auto goals_with = [](const std::string& first, const std::string& second) {
    Scenario agent(lone("    goals: {one: " + first + ", two: " + second + R"(}
    actions: {act: {satisfies: [one, two], do: {wait: 1s}}})"));
    agent.run(45);
    return agent.story(1, {"goal"});
  };
  CHECK(goals_with("{when: tick > 5}", "{}") == "1 goal two");
  CHECK(goals_with("{priority: 10, commitment: 20}", "{priority: tick}") ==
        "1 goal one, 32 goal two");
  CHECK(goals_with("{priority: 99, cooldown: 2s}", "{}") ==
        "1 goal one, 11 goal two, 31 goal one, 41 goal two");
  CHECK(goals_with("{when: tick < 3}", "{when: false}") == "1 goal one, 4 goal ");
}

TEST_CASE("a trigger fires as its condition turns true, or all the while, beside the action") {
  Scenario agent(lone(R"(
    triggers:
      edge: {when: "mod(tick, 4) >= 2", do: {log: edge}}
      level: {while: 4 <= tick < 6, do: {log: level}}
    goals: {g: {}}
    actions: {act: {satisfies: g, do: [wait: 0.8s, log: waited]}})"));
  agent.run(8);
  CHECK(agent.story(1, {"log"}) ==
        "3 log edge, 5 log level, 6 log level, 7 log edge, 8 log waited");
}

const std::string machine = R"(machines:
  m:
    initial: first
    states:
      last: {final: true, do: {log: end}}
      first: {do: {wait: 0.5s}}
      second: {do: [wait: 1min, log: never]}
    transitions:
      - {from: first, to: second, when: done}
      - {from: first, to: last, when: done}
      - {to: last, when: state_time >= 1s})";

TEST_CASE("a machine takes its first transition that holds, after its steps") {
  SECTION("as a brain it stays in its last state") {
    Scenario agent(lone("    machine: m", machine));
    agent.run(40);
    CHECK(agent.story(1, {"state", "log"}) ==
          "0 state first, 5 state second, 15 state last, 16 log end");
  }
  SECTION("as an action it finishes there, and starts again") {
    Scenario agent(
        lone("    goals: {g: {}}\n    actions: {act: {satisfies: g, machine: m}}", machine));
    agent.run(21);
    CHECK(agent.story(1, {"state", "log"}) ==
          "1 state first, 5 state second, 15 state last, 16 log end, 17 state first, 21 state "
          "second");
  }
}

TEST_CASE("a brain tries a failed state again after a second") {
  Scenario agent(lone("    machine: m", "machines: {m: {states: {only: {do: {walk_to: none}}}}}"));
  agent.run(25);
  CHECK(agent.story(1, {"fail"}) == "1 fail no_target, 11 fail no_target, 21 fail no_target");
}

TEST_CASE("a value that turns undefined stops the run, naming expression, entity and tick") {
  Scenario agent(doing("[wait: 1s, set: {w: w / v}]"));
  CHECK_THAT(error_of([&] { agent.run(20); }),
             Catch::Matchers::StartsWith(
                 "test.yaml:7:59: error: this is not a finite number for a 1 at tick 9 (0.9s)"));

  Scenario guarded(
      doing("[set: {w: 'if(v > 0, 1 / v, claimed.x else 5)'}, wait_until: v > 0 and 1 / v > 0]"));
  guarded.run(5);
  CHECK(guarded.value(1, "w") == 5);
}

TEST_CASE("the day has four phases, and a rate adds its share in every tick") {
  Scenario world(R"(world:
  vars: {a: {rate: morning}, b: {rate: afternoon}, c: {rate: evening}, d: {rate: night, range: [0, 100]}}
run: {step: 1s}
metrics: {today: day, clock: time_of_day})");
  world.run(610);
  CHECK(world.value(0, "a") == 100);
  CHECK(world.value(0, "b") == 240);
  CHECK(world.value(0, "c") == 90);
  CHECK(world.value(0, "d") == 100);
  CHECK(world.metric("today") == 2);
  CHECK(world.metric("clock") == 10);
}

TEST_CASE("terms, hedges and fuzzy systems work in any expression") {
  Scenario world(R"(fuzzy:
  f:
    inputs: {v: {range: [0, 9], terms: {big: 'right(8, 8)'}}}
    outputs:
      out: {range: [0, 9], defuzzify: maxav, terms: {low: 'middle(2, 2)', high: 'middle(6, 2)'}}
    rules: [if v is big then out is high, if v is not big then out is low]
world:
  vars: {v: {start: 4, terms: {mid: 'middle(5, 2)'}}}
metrics:
  plain: v is mid
  stacked: v is not very very mid
  root: v is fairly left(1, 4)
  by_name: f
  given: f(v = 2).out
  judged: f(8) is high)");
  CHECK(world.metric("plain") == 0.5);
  CHECK(world.metric("stacked") == 1 - 0.0625);
  CHECK(world.metric("root") == 0.5);
  CHECK(world.metric("by_name") == Approx(4));
  CHECK(world.metric("given") == Approx(3));
  CHECK(world.metric("judged") == Approx(1));
}

TEST_CASE("an error is the same on many threads as on one") {
  const model::Model model = model_of(R"(objects:
  a: {vars: {v: 0}, triggers: {t: {while: true, do: {set: {v: 1 / v}}}}}
spawn: {kind: a, count: 20000})");
  const auto error_on = [&](unsigned threads) {
    return error_of([&] { Scenario(model, 1, threads).run(1); });
  };
  CHECK(error_on(1).find("for a 1 at tick 0") != std::string::npos);
  CHECK(error_on(3) == error_on(1));
}

}  // namespace
}  // namespace fuzzysim::test
