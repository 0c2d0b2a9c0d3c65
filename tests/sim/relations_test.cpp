#include <set>
#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace fuzzysim::test {
namespace {

TEST_CASE("all adds to another count, within its range, and a set on none fails") {
  Scenario world(R"(objects:
  urn: {vars: {votes: 0, capped: {range: [0, 10]}}}
agents:
  a:
    vars: {lost: {refers_to: urn}}
    triggers:
      vote:
        when: true
        do: [{add: {votes: 1, capped: 1}, of: closest(urn)}, {set: {votes: 0}, of: lost}]
spawn: [urn, {kind: a, count: 600}])");
  world.run(1);
  CHECK(world.value(1, "votes") == 600);
  CHECK(world.value(1, "capped") == 10);
  CHECK(world.story(2, {"fail"}) == "1 fail no_target");
}

TEST_CASE("links have a direction unless mutual, add up, can be selected, and go with the dead") {
  Scenario world(R"yaml(links: {owes: {to: p}, knows: {to: p, mutual: true}}
objects:
  p: {vars: {next: {refers_to: p}}}
spawn: {kind: p, count: 4, at: [10 + 10 * index, 10]}
events:
  - at: 0s
    each: p
    does:
      - set: {next: closest(p where id == self.id + 1)}
      - {link: owes, to: next, weight: id}
      - {link: owes, to: next, by: 10}
      - {link: knows, to: next}
  - {at: 1s, each: closest(p where id == 3), does: {die: age}}
  - {at: 2s, each: closest(p where id == 2), does: {unlink: knows, to: closest(knows)}}
metrics:
  debt: sum(p, sum(owes, link(owes, it)))
  back: sum(p where next, link(owes, next, it))
  known: sum(p, count(knows))
  near: sum(p, count(knows within 9))
  eldest: sum(p where id == 2, best(knows, id).id else 0))yaml");
  CHECK(world.metric("debt") == 11 + 12 + 13);
  CHECK(world.metric("back") == 0);
  CHECK(world.metric("known") == 6);
  CHECK(world.metric("near") == 0);
  CHECK(world.metric("eldest") == 3);
  world.run(10);
  CHECK(world.metric("debt") == 11);
  CHECK(world.metric("known") == 2);
  world.run(10);
  CHECK(world.metric("known") == 0);
}

TEST_CASE(
    "a signal is heard in the next tick, once for each that was sent, and never from the dead") {
  Scenario world(R"yaml(signals:
  tip: {amount: 1, origin: {type: place, start: [0, 0]}}
objects:
  p:
    vars: {total: 0, named: 0, spot: {type: place}}
    triggers:
      listen:
        hears: tip
        do:
          - add: {total: amount, named: "if(sender, 1, 0)"}
          - set: {spot: origin}
          - log: heard
spawn: {kind: p, count: 4, at: [10 + 10 * index, 10]}
events:
  - at: 1s
    each: p
    does:
      - {send: tip, to: p, within: 15, with: {amount: id, origin: position}}
      - {if: id == 1, then: {die: age}})yaml");
  world.run(12);
  CHECK(world.story(2, {"log"}) == "11 log heard, 11 log heard");
  CHECK(world.value(2, "total") == 1 + 3);
  CHECK(world.value(2, "named") == 1);
  CHECK(world.value(3, "total") == 2 + 4);
  CHECK(world.value(4, "spot.x") == 30);
}

TEST_CASE("each signal that one hears in a tick gets its own chance") {
  Scenario world(R"(signals: {hint: {}}
objects:
  ear:
    vars: {taken: 0}
    triggers: {listen: {hears: hint, do: {if: chance(50%), then: {add: {taken: 1}}}}}
spawn: ear
events: {at: 0s, repeat: 400, does: {send: hint, to: ear}})");
  world.run(1);
  CHECK(std::abs(world.value(1, "taken") - 200) < 40);
}

Scenario pair_with(const std::string& host, const std::string& guest,
                   const std::string& more = "") {
  return Scenario(fmt::format(R"(agents:
  host:
    goals: {{g: {{cooldown: 1h}}}}
    actions: {{ask: {{satisfies: g, when: time < 1s or partner or action is ask, do: [{}]}}}}
  guest:
    goals: {{g: {{when: inviter}}}}
    actions: {{agree: {{satisfies: g, do: [{}]}}}}
spawn: [{{kind: host, at: [5, 5]}}, {{kind: guest, at: [9, 5]}}]
metrics:
  pointing: count(host where partner or inviter) + count(guest where partner or inviter)
{})",
                              host, guest, more));
}

TEST_CASE("partners join, meet at a wait, and one may outlast the other") {
  Scenario world = pair_with("invite: nearest(guest), wait_for_partner: 5s, log: met",
                             "accept, wait: 2s, wait_for_partner: 5s, wait: 1s, log: last");
  world.run(10);
  CHECK(world.metric("pointing") == 2);
  world.run(30);
  CHECK(world.story(1, {"invite", "join", "log", "fail"}) == "1 invite , 2 join , 22 log met");
  CHECK(world.story(2, {"join", "log", "fail"}) == "2 join , 31 log last");
  CHECK(world.metric("pointing") == 0);
}

TEST_CASE("an invitation that is not accepted times out, and is withdrawn") {
  Scenario world = pair_with("{invite: nearest(guest), timeout: 2s}", "wait: 1min");
  world.run(20);
  CHECK(world.metric("pointing") == 1);
  world.run(2);
  CHECK(world.story(1, {"fail"}) == "21 fail timeout");
  CHECK(world.metric("pointing") == 0);
}

TEST_CASE("however one partner drops out, the other is told at once, and points at nothing") {
  for (const std::string victim : {"host", "guest"}) {
    for (const char* end : {"die: age", "leave: home", "become: host"}) {
      CAPTURE(victim, end);
      Scenario world =
          pair_with("invite: nearest(guest), {wait: 1min, on_fail: {log: alone}}",
                    "accept, wait_for_partner: 1min",
                    fmt::format("events: {{at: 2s, each: {}, does: {{{}}}}}", victim, end));
      world.run(22);
      CHECK(world.story(victim == "host" ? 2 : 1, {"fail", "log"}) ==
            (victim == "host" ? "20 fail lost_partner" : "20 fail lost_partner, 21 log alone"));
      CHECK(world.metric("pointing") == 0);
    }
  }
}

TEST_CASE("in a crowd that invites and dies at random, partners are always mutual and alive") {
  Scenario world(R"yaml(world: {size: [30, 30]}
agents:
  p:
    vars: {bored: false}
    triggers:
      whim: {while: chance(2%), do: {set: {bored: not bored}}}
      heir: {while: chance(0.5%), do: [spawn: {kind: p, within: 5}, die: age]}
    goals: {answer: {when: inviter and not bored, priority: 60}, ask: {when: not bored}}
    actions:
      agree: {satisfies: answer, do: [accept, wait: "uniform(0, 1)", wait_for_partner: 5s]}
      ask:
        satisfies: ask
        do:
          - {invite: "best(p within 9, uniform(0, 1))", timeout: 1s}
          - wait: uniform(0, 1)
          - wait_for_partner: 5s
spawn: {kind: p, count: 100})yaml");
  const model::Teamwork& team = *world.model().teamwork;
  for (int tick = 0; tick < 1000; ++tick) {
    world.run(1);
    const sim::State& state = world.state();
    for (const sim::Address at : world.all("p")) {
      if (state.value(at, team.stage) != model::encode(model::Teamwork::Stage::joined)) continue;
      const sim::Address partner = state.referent(at, team.partner);
      REQUIRE(partner.alive());
      REQUIRE(state.referent(partner, team.partner).row == at.row);
    }
  }
  std::set<std::string_view> failures;
  for (const auto& event : world.events()) {
    if (event.what == "fail") failures.insert(event.name);
  }
  CHECK(failures.contains("lost_partner"));
  CHECK(failures.contains("busy"));
}

}  // namespace
}  // namespace fuzzysim::test
