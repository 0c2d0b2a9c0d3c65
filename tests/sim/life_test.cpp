#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace fuzzysim::test {
namespace {

TEST_CASE("who becomes another kind keeps its id, place, shared variables and what refers to it") {
  Scenario world(R"yaml(links: {fond: {to: [grub, moth]}, nest_mate: {to: grub, mutual: true}}
agents:
  grub:
    vars: {size: 7, spots: 2, idol: {refers_to: [grub, moth]}, peer: {refers_to: grub}}
    stocks: {fat: 9, silk: 3}
  moth:
    vars: {size: {range: [0, 5]}, spots: 0, wings: size * 2}
    stocks: {fat: {capacity: 4}}
spawn: [{kind: grub, at: [5, 5]}, {kind: grub, at: [9, 9]}]
events:
  - at: 0s
    each: grub
    does:
      - set: {idol: nearest(grub), peer: nearest(grub)}
      - {link: fond, to: idol}
      - {link: nest_mate, to: idol}
  - {at: 1s, each: closest(grub where id == 1), does: {become: moth, with: {spots: spots + 1}}}
metrics:
  admirers: count(grub where idol is moth)
  peers: count(grub where peer)
  fondness: sum(grub, count(fond)) + sum(moth, count(fond))
  mates: sum(grub, count(nest_mate)))yaml");
  CHECK(world.metric("peers") + world.metric("mates") == 4);
  world.run(10);
  CHECK(world.all("moth").size() == 1);
  CHECK(world.position(1) == Point{5, 5});
  CHECK(world.value(1, "size") == 5);
  CHECK(world.value(1, "spots") == 3);
  CHECK(world.value(1, "wings") == 10);
  CHECK(world.value(1, "fat") == 4);
  CHECK(world.story(1, {"lose", "become", "produce"}) ==
        "0 produce fat, 0 produce silk, 10 lose fat, 10 lose silk, 10 become moth, 10 produce fat");
  CHECK(world.metric("admirers") == 1);
  CHECK(world.metric("fondness") == 2);
  CHECK(world.metric("peers") + world.metric("mates") == 0);
}

TEST_CASE("an object that changes loses its claimers and its regrowth, and may turn solid") {
  Scenario world(R"yaml(objects:
  sapling: {slots: 1, stocks: {leaf: {start: 1, regrow: 2s}}}
  oak: {solid: true, radius: 2}
agents:
  deer:
    goals: {g: {}}
    actions: {browse: {satisfies: g, do: [claim: nearest(sapling), take: {leaf: 1}, wait: 1min]}}
    stocks: {leaf: 0}
spawn: [{kind: sapling, at: [50, 50]}, {kind: deer, at: [10, 10]}]
events: {at: 1s, each: sapling, does: {become: oak}}
metrics: {open: "is_open([50, 50])"})yaml");
  CHECK(world.metric("open") == 1);
  world.run(19);
  CHECK(world.story(2, {"fail"}) == "10 fail lost_claim");
  world.run(20);
  CHECK(world.story(1, {"regrow"}).empty());
  CHECK(world.metric("open") == 0);
}

TEST_CASE("a timer is kept through a change of kind only if both declare it alike") {
  Scenario world(R"yaml(objects:
  egg: {timers: {age: {running: true}, stage: 10s}}
  chick: {timers: {age: {running: true}, stage: {countdown: 3s, running: true}}}
spawn: egg
events: {at: 1s, each: egg, does: {become: chick}}
metrics: {old: "sum(chick, age)", left: "sum(chick, stage)"})yaml");
  world.run(20);
  CHECK(world.metric("old") == Approx(2));
  CHECK(world.metric("left") == Approx(2));
}

TEST_CASE("leaving has its own event, and gone() counts by reason") {
  Scenario world(R"(objects:
  o:
    triggers: {t: {when: id <= 3, do: {leave: home}}}
    dies_when: {age: time >= 1s}
spawn: {kind: o, count: 5}
metrics: {home: gone(home), aged: gone(age)})");
  world.run(20);
  CHECK(world.story(1, {"leave", "die"}) == "1 leave home");
  CHECK(world.metric("home") == 3);
  CHECK(world.metric("aged") == 2);
}

}  // namespace
}  // namespace fuzzysim::test
