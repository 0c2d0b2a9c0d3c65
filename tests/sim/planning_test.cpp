#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace fuzzysim::test {
namespace {

/// Each action takes a second. `more` goes on with the agent's keys.
std::string cook(const std::string& more = "", const std::string& buy = "cost: 5") {
  return R"(spawn: cook
agents:
  cook:
    vars: {lit: false, fed: false, mood: {one_of: [cross, glad]}}
    stocks: {eggs: 0}
    goals:
      eat: {want: {fed: true, mood: glad}, cooldown: 9s}
      loaf: {priority: 1}
    actions:
      buy: {effects: {eggs: 2}, do: {wait: 1s}, )" +
         buy + R"(}
      forage: {effects: {eggs: 1}, cost: 3, do: {wait: 1s}}
      light: {needs: {eggs: 2}, effects: {lit: true}, do: {wait: 1s}}
      fry: {needs: {lit: true}, effects: {eggs: -2, fed: true, mood: glad}, do: {wait: 1s}}
      sit: {satisfies: loaf, do: {wait: 1h}}
)" + more;
}

const std::vector<std::string_view> planning = {"plan", "replan", "no_plan", "action", "fail"};

TEST_CASE("an agent follows the cheapest plan, whose effects come about with their events") {
  Scenario world(cook());
  world.run(40);
  CHECK(world.story(1, planning) ==
        "1 plan eat, 1 action buy, 11 action light, 21 action fry, 31 action sit");
  CHECK(world.story(1, {"produce", "consume"}) == "10 produce eggs, 30 consume eggs");
  CHECK(world.value(1, "fed") == 1);
}

TEST_CASE("costs are worked out for each agent as it plans") {
  Scenario world(cook("", "cost: 5 + x"));
  world.run(15);
  CHECK(world.story(1, planning) == "1 plan eat, 1 action forage, 11 action forage");
}

TEST_CASE("an agent plans again when a need stops holding in the middle of an action") {
  Scenario world(cook("    triggers: {gust: {when: tick == 25, do: {set: {lit: false}}}}"));
  world.run(50);
  CHECK(world.story(1, planning) ==
        "1 plan eat, 1 action buy, 11 action light, 21 action fry, 26 replan eat, 26 action light, "
        "36 action fry, 46 action sit");
}

TEST_CASE("an agent plans again when a step fails, or does less than its effects say") {
  const auto story_with = [](const std::string& steps) {
    std::string spec = cook();
    spec.replace(spec.find("{wait: 1s}"), 10, steps);
    Scenario world(spec);
    world.run(4);
    return world.story(1, planning);
  };
  CHECK(story_with("[{wait: 0.2s}, {walk_to: none}]") ==
        "1 plan eat, 1 action buy, 2 fail no_target, 3 replan eat, 3 action forage");
  CHECK(story_with("[{wait: 0.3s}, {produce: {eggs: 1}}]") ==
        "1 plan eat, 1 action buy, 4 replan eat, 4 action forage");
}

TEST_CASE("without a plan an agent takes its next goal undisturbed, and tries again later") {
  Scenario world(R"(spawn: a
agents:
  a:
    vars: {inside: false}
    goals: {enter: {want: {inside: true}}, loaf: {priority: 1}}
    actions:
      go_in: {when: time > 2.5, effects: {inside: true}}
      sit: {satisfies: loaf, do: {wait: 1h}})");
  world.run(40);
  CHECK(world.story(1, planning) ==
        "1 no_plan enter, 1 action sit, 31 plan enter, 31 action go_in, 32 action sit");
}

TEST_CASE("a plan of any length is followed, and a machine can be one of its actions") {
  Scenario world(R"(spawn: a
machines: {m: {states: {s: {final: true}}}}
agents:
  a:
    vars: {n: 0}
    goals: {count: {want: {n: 70}}}
    actions: {add: {effects: {n: 1}, machine: m}})");
  world.run(100);
  CHECK(world.value(1, "n") == 70);
  CHECK(world.story(1, {"plan", "replan"}) == "1 plan count, 29 plan count, 57 plan count");
}

TEST_CASE("smiths sell swords, forge new picks, and replan, alike at any thread count") {
  Scenario world(example("smithy"));
  world.run(12'000);
  const auto count = [&](std::string_view what, std::string_view name) {
    return std::count_if(world.events().begin(), world.events().end(), [&](const auto& event) {
      return event.what == what && event.name == name;
    });
  };
  CHECK(world.metric("sold") >= 12);
  CHECK(count("replan", "trade") > 12);
  CHECK(count("action", "forge_pick") > 12);
  CHECK(count("action", "pan") > 12);

  const model::Model many = example("smithy", {"smiths=1500"});
  const auto hash_with = [&](unsigned threads) {
    sim::Simulation simulation(many, Seed{1}, {threads});
    for (int tick = 0; tick < 1200; ++tick) simulation.step();
    return simulation.hash();
  };
  CHECK(hash_with(1) == hash_with(3));
}

std::string wisher(const std::string& actions, const std::string& rest = "") {
  return "spawn: a\nagents:\n  a:\n    stocks: {coins: 1, bread: {capacity: 1}}\n    vars: {fed: "
         "false}\n"
         "    goals: {eat: {want: {fed: true}}}\n    actions: {" +
         actions + "}\n" + rest;
}

TEST_CASE("an action whose steps meet the want early still ends, and pays") {
  Scenario world(
      wisher("buy: {effects: {coins: -1, fed: true}, do: [set: {fed: true}, wait: 1s]}"));
  world.run(30);
  CHECK(world.story(1, {"consume", "goal", "no_plan"}) == "1 goal eat, 10 consume coins, 11 goal ");
}

TEST_CASE("effects come about all or none") {
  Scenario world(wisher("buy: {effects: {coins: -1, bread: 1, fed: true}, do: {wait: 2s}}",
                        "events: {at: 1s, each: a, does: {produce: {bread: 1}}}"));
  world.run(30);
  CHECK(world.story(1, {"consume", "fail"}) == "20 fail no_room");
}

TEST_CASE("actions that fail slowly do not keep an agent from a dearer one that works") {
  const std::string fails = "{effects: {fed: true}, do: {wait_until: false, timeout: 2s}}";
  Scenario world(wisher("p: " + fails + ", q: " + fails + ", r: {cost: 2, effects: {fed: true}}"));
  world.run(60);
  CHECK(world.story(1, {"action"}) == "1 action p, 22 action q, 43 action r, 44 action ");
}

TEST_CASE("an action whose steps make a wanted let true is finished, and pays") {
  Scenario world(R"(spawn: a
agents:
  a:
    vars: {hunger: 1}
    stocks: {food: 3}
    let: {fed: not hungry, hungry: hunger > 0.5}
    goals: {g: {want: {fed: true}}}
    actions: {eat: {effects: {fed: true, food: -1}, do: [set: {hunger: 0}, wait: 2s]}})");
  world.run(50);
  CHECK(world.value(1, "food") == 2);
}

TEST_CASE("an effect of false turns an entity or a place to none") {
  Scenario world(R"(spawn: [a, crate]
objects: {crate: {}}
agents:
  a:
    vars: {load: {refers_to: crate}, noise: [20, 20]}
    triggers: {t: {when: tick == 1, do: {set: {load: nearest(crate)}}}}
    goals: {g: {want: {load: false, noise: false}}}
    actions: {drop: {effects: {load: false, noise: false}, do: {wait: 1s}}}
metrics: {loads: 'count(a where load != none)', noises: 'count(a where noise != none)'})");
  world.run(5);
  CHECK(world.metric("loads") + world.metric("noises") == 2);
  world.run(45);
  CHECK(world.metric("loads") + world.metric("noises") == 0);
}

TEST_CASE("ammunition that is shot is not paid for again as an effect") {
  Scenario world(R"(spawn: {kind: a, at: [20, 20]}
machines:
  m: {states: {s: {do: {wait: 1.7s}, final: true, shoot: {at: [9, 9], rate: 2, ammo: arrows}}}}
agents:
  a:
    stocks: {arrows: 5}
    vars: {ok: false}
    goals: {g: {want: {ok: true}}}
    actions: {volley: {effects: {arrows: -3, ok: true}, machine: m}})");
  world.run(50);
  CHECK(world.value(1, "arrows") == 2);
  CHECK(world.value(1, "ok") == 1);
}

TEST_CASE("an action that never ends is dropped once it has met the want") {
  Scenario world(R"(spawn: a
machines: {m: {states: {s: {do: [wait: 1s, set: {fed: true}]}}}}
agents:
  a:
    vars: {fed: false}
    goals: {g: {want: {fed: true}}}
    actions: {eat: {effects: {fed: true}, machine: m}})");
  world.run(50);
  CHECK(world.story(1, {"action"}) == "1 action eat, 11 action ");
}

TEST_CASE("a refused cast fails its action, and a paid one lets it go on") {
  Scenario world(wisher("pray: {effects: {fed: true}, do: {cast: manna}}",
                        "world: {vars: {mana: {start: 0, rate: 1}}}\n"
                        "powers: {manna: {cost: {mana: 0.5}, do: {log: rain}}}"));
  world.run(5);
  CHECK(world.story(1, {"fail"}) == "1 fail too_little");
  CHECK(world.value(1, "fed") == 0);
  world.run(20);
  CHECK(world.value(1, "fed") == 1);
}

}  // namespace
}  // namespace fuzzysim::test
