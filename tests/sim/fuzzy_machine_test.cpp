#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace fuzzysim::test {
namespace {

/// A worker whom `fear`, an expression of the time, pulls from its task.
std::string fearful(const std::string& fear, const std::string& steps) {
  return R"(objects: {seat: {slots: 1}}
machines:
  m:
    kind: fuzzy
    states:
      work: {do: )" +
         steps + R"(}
      hide: {do: {log: hiding}}
    transitions: {from: work, to: hide, two_way: true, when: ')" +
         fear + R"('}
agents: {a: {machine: m}}
spawn: [{kind: seat, at: [5, 5]}, {kind: a, at: [6, 5]}]
metrics: {hiding: 'sum(a, activity(hide))', finished: 'sum(a, done(work))'})";
}

const std::vector<std::string_view> doings = {"state", "log", "claim", "release"};

TEST_CASE("only the leader runs steps, and a tie keeps it") {
  Scenario world(fearful("if(tick < 3, 0.5, 0.6)", "[{log: working}, {wait: 9s}]"));
  world.run(6);
  CHECK(world.story(2, doings) == "0 state work, 1 log working, 4 state hide, 5 log hiding");
  CHECK(world.metric("hiding") == Approx(0.6));
}

TEST_CASE("a leader that is displaced drops its claim, and starts afresh") {
  Scenario world(fearful("2 <= tick < 5", "[{claim: nearest(seat)}, {wait: 9s}]"));
  world.run(8);
  CHECK(world.story(2, doings) ==
        "0 state work, 1 claim seat, 3 state hide, 3 release seat, 4 log hiding, 6 state work, "
        "7 claim seat");
}

TEST_CASE("a leader that is done hands on its claim, and stays done while it is active") {
  Scenario world(
      fearful("if(2 <= tick < 5, 0.8, tick == 9)", "[{claim: nearest(seat)}, {log: once}]"));
  world.run(8);
  CHECK(world.story(2, doings) ==
        "0 state work, 1 claim seat, 1 log once, 3 state hide, 4 log hiding, 6 state work");
  CHECK(world.metric("finished") == 1);
  world.run(2);
  CHECK(world.metric("finished") == 0);
  world.run(2);
  CHECK(world.story(2, {"log"}) == "1 log once, 4 log hiding, 11 log hiding, 12 log once");
}

TEST_CASE("within a query in a transition, 'done' is the candidate's") {
  Scenario world(R"(machines:
  slow: {states: {s: {do: {wait: 1s}}}}
  m: {kind: fuzzy, states: {p: {}, q: {final: true}}, transitions: {to: q, when: any(b where done)}}
agents: {a: {machine: m}, b: {machine: slow}}
spawn: [a, b])");
  world.run(15);
  CHECK(world.story(1, {"state"}) == "0 state p, 10 state q");
}

TEST_CASE("as an action's body, a fuzzy machine starts anew each time and leaves nothing behind") {
  Scenario world(R"(machines:
  m:
    kind: fuzzy
    initial: {warm_up: 0.9, over: 0.1}
    states: {warm_up: {}, over: {final: true}}
    transitions: {from: warm_up, to: over, two_way: true, when: state_time / 1s}
agents:
  a:
    goals: {g: {cooldown: 1s}}
    actions: {act: {satisfies: g, machine: m}}
spawn: a
metrics: {total: 'sum(a, activity(warm_up) + activity(over))', over: 'sum(a, activity(over))'})");
  world.run(3);
  CHECK(world.metric("over") == Approx(0.3));
  world.run(7);
  CHECK(world.metric("total") == 0);
  world.run(10);
  CHECK(world.story(1, {"state"}) == "1 state warm_up, 6 state over, 18 state warm_up");
  CHECK(world.metric("over") == Approx(0.3));
}

TEST_CASE("timers count down and up, and steps start, stop and restart them") {
  Scenario world(R"(world:
  timers: {fuse: 1s, watch: {running: true}}
events:
  - {at: 0.5s, start: fuse}
  - {at: 0.8s, stop: watch}
  - {at: 2s, do: [{restart: fuse}, {start: watch}]}
  - {at: 2.5s, restart: watch}
metrics: {left: fuse, lit: world.fuse > 0 and fuse.running, timed: watch})");
  const auto after = [&](Tick ticks) {
    world.run(ticks);
    return fmt::format("{} {} {}", world.metric("left"), world.metric("lit"),
                       world.metric("timed"));
  };
  CHECK(after(4) == "1 0 0.4");
  CHECK(after(6) == "0.5 1 0.8");
  CHECK(after(9) == "0 0 0.8");
  CHECK(after(3) == "0.8 1 1");
  CHECK(after(4) == "0.4 1 0.1");
}

}  // namespace
}  // namespace fuzzysim::test
