#include <cmath>
#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace fuzzysim::test {
namespace {

TEST_CASE("a layer starts, grows, is painted and is read, by cell") {
  Scenario world(R"yaml(world:
  size: [20, 10]
  regions: {east: {box: [[10, 0], [20, 10]]}}
  layers:
    grass: {cell: 2, start: "if(east, 1, 0)", rate: 0.5, range: [0, 2], every: 1s}
    twice: grass * 2
events: {at: 1s, add: {grass: -1}, around: [11, 5], within: 2}
metrics:
  west: grass([1, 1])
  copy: twice([19, 9])
  total: sum(grass, grass)
  bare: count(grass where east and grass < 1)
  area: count(east)
  lush: best(grass, grass + y / 100).y
  away: grass([-5, 99]) + if(east([25, 5]), 100, 0))yaml");
  CHECK(world.metric("total") == 25);
  CHECK(world.metric("copy") == 2);
  CHECK(world.metric("area") == 100);
  CHECK(world.metric("lush") == 9);
  world.run(9);
  CHECK(world.metric("west") == 0);
  world.run(1);
  CHECK(world.metric("west") == 0.5);
  CHECK(world.metric("away") == 0.5);
  CHECK(world.metric("bare") == 4);
  CHECK(world.metric("total") == 50 - 4 - 0.5);
}

TEST_CASE("spreading follows the plain rule, and keeps the sum") {
  Scenario world(R"yaml(world:
  size: [7, 5]
  layers: {heat: {start: "uniform(0, 100)", spread: 3, every: 0.1s}}
metrics: {total: "sum(heat, heat)"})yaml");
  const double total = world.metric("total");
  for (int tick = 0; tick < 20; ++tick) {
    const std::vector<float> old = world.state().layers[0];
    const auto at = [&](int col, int row) {
      return old[std::clamp(row, 0, 4) * 7 + std::clamp(col, 0, 6)];
    };
    world.run(1);
    for (int i = 0; i < 35; ++i) {
      const int col = i % 7;
      const int row = i / 7;
      const double mean =
          (at(col - 1, row) + at(col + 1, row) + at(col, row - 1) + at(col, row + 1)) / 4;
      REQUIRE(world.state().layers[0][i] == Approx(0.7 * old[i] + 0.3 * mean));
    }
  }
  CHECK(world.metric("total") == Approx(total));
}

TEST_CASE("queries over cells give what a scan of all cells gives") {
  Scenario world(R"yaml(world:
  size: [60, 40]
  regions: {pen: {circle: [40, 20], radius: 9}}
  layers: {food: {cell: 2, start: "uniform(0, 1)"}}
objects:
  o:
    vars:
      picky: uniform(0.9, 1)
      sum: sum(food within 7 where food > 0.5, food)
      top: {type: place, start: "best(food within 7, food)"}
      near: {type: place, start: nearest(food where food > picky)}
      gap: distance(nearest(pen))
      inside: pen(random_point(pen))
spawn: {kind: o, count: 300})yaml");
  const GridShape grid = world.model().layers[0].grid;
  const std::vector<float>& food = world.state().layers[0];
  for (const sim::Address at : world.all("o")) {
    const Point here = world.state().position(at);
    double sum = 0;
    float most = 0;
    float nearest = 1e9F;
    for (std::size_t i = 0; i < food.size(); ++i) {
      const float distance = length(grid.centre(grid.cell_of(i)) - here);
      if (distance <= 7 && food[i] > 0.5F) sum += food[i];
      if (distance <= 7) most = std::max(most, food[i]);
      if (food[i] > world.value(at, "picky")) nearest = std::min(nearest, distance);
    }
    const auto place = [&](const std::string& name) {
      return Point{world.value(at, name + ".x"), world.value(at, name + ".y")};
    };
    REQUIRE(world.value(at, "sum") == Approx(sum));
    REQUIRE(food[grid.index(grid.cell_at(place("top")))] == most);
    REQUIRE(std::min(length(place("near") - here), 1e9F) == Approx(nearest));
    REQUIRE(world.value(at, "gap") ==
            Approx(std::max(length(here - Point{40, 20}) - 9, 0.0F)).margin(1));
    REQUIRE(world.value(at, "inside") == 1);
  }
}

TEST_CASE("best, quantile and density have their worked values") {
  Scenario world(R"yaml(objects: {o: {vars: {v: 0}}}
spawn: {kind: o, count: 5, at: [10 + index, 10], with: {v: index ^ 2}}
metrics:
  median: quantile(o, v, 50%)
  between: quantile(o, v, 0.9)
  nested: quantile(o, quantile(o within 1, v, 1), 0.25)
  top: best(o where v < 10, v).id
  tie: best(o, 0).id
  nearer: sum(o where id == 5, best(o within 9, 0).id)
  crowd: max(o, density(o within 2)))yaml");
  CHECK(world.metric("median") == 4);
  CHECK(world.metric("between") == Approx(9 + 0.6 * 7));
  CHECK(world.metric("nested") == 4);
  CHECK(world.metric("top") == 4);
  CHECK(world.metric("tie") == 1);
  CHECK(world.metric("nearer") == 4);
  CHECK(world.metric("crowd") == Approx(1 / 3.14159265));
}

/// The farthest that each kind strays north of the line from [5, 10] to [95, 10].
std::pair<float, float> detours(const std::string& ground, const std::string& second_kind) {
  Scenario world(ground + R"(
agents:
  plain:
    radius: 0
    speed: 3
    goals: {g: {}}
    actions: {go: {satisfies: g, do: {walk_to: [95, 10]}}}
  other: {extends: plain, )" +
                 second_kind + R"(}
spawn: [{kind: plain, at: [5, 10]}, {kind: other, at: [5, 10]}])");
  std::pair<float, float> farthest;
  for (int tick = 0; tick < 600; ++tick) {
    world.run(1);
    farthest = {std::max(farthest.first, world.position(1).y - 10),
                std::max(farthest.second, world.position(2).y - 10)};
  }
  CHECK(world.position(1) == Point{95, 10});
  CHECK(world.position(2) == Point{95, 10});
  return farthest;
}

TEST_CASE("a kind takes a road if that is cheaper by its own path cost") {
  const std::string road = "world: {regions: {road: {box: [[0, 25], [100, 27]]}}}";
  CHECK(detours(road, "path_cost: 'if(road, 1, 3)'") == std::pair(0.0F, 15.5F));
  CHECK(detours(road, "path_cost: 'if(road, 1, 1.05)'") == std::pair(0.0F, 0.0F));
}

TEST_CASE("a walker turns aside when the ground ahead gets dearer") {
  const auto [plain, other] = detours(
      "world: {layers: {mud: 0}}\nevents: {at: 5s, set: {mud: 20}, around: [60, 5], within: 15}",
      "path_cost: {value: 1 + mud, every: 1s}");
  CHECK(plain == 0);
  CHECK(other > 9);
}

TEST_CASE("a kind that does not know of fire walks through it") {
  const auto [plain, other] =
      detours("fire: {neighbours: 0, damage: 0.1}\nevents: {at: 0s, ignite: [50, 5], radius: 15}",
              "knows_fire: false");
  CHECK(plain > 9);
  CHECK(other == 0);
}

TEST_CASE("slots on a line are evenly spaced, and their holders know their neighbours") {
  Scenario world(R"yaml(objects:
  rope: {slots: 5, slots_to: end, vars: {end: [50.8, 10]}}
agents:
  p:
    speed: 9
    goals: {g: {}}
    actions: {hold: {satisfies: g, do: [claim: nearest(rope), walk_to: claimed, wait: 1h]}}
spawn: [{kind: rope, at: [10, 10]}, {kind: p, count: 3, at: [12 + index * index * 9, 20]}]
events: {at: 3s, each: closest(p where id == 3), does: {die: age}}
metrics:
  slots: sum(p, slot())
  after_first: sum(p where not behind(), ahead().id)
  before_last: sum(p where not ahead(), behind().id))yaml");
  world.run(25);
  CHECK(world.position(2).x == Approx(10.8));
  CHECK(world.position(3).x == Approx(20.8));
  CHECK(world.position(4).x == Approx(50.8));
  CHECK(world.metric("slots") == 0 + 1 + 4);
  CHECK(world.metric("after_first") == 3);
  world.run(10);
  CHECK(world.metric("after_first") == 4);
  CHECK(world.metric("before_last") == 2);
}

TEST_CASE(
    "a queue serves in order of arrival, stands in a line, and closes up behind who drop out") {
  Scenario world(R"yaml(objects:
  till: {slots: 1, queue_to: tail, vars: {tail: [30, 10]}}
agents:
  p:
    speed: 9
    vars: {comes: 0, patience: "if(id == 4, 3s, 1h)"}
    goals: {g: {when: time >= comes}}
    actions:
      pay:
        satisfies: g
        do:
          - {queue: nearest(till), timeout: patience, on_fail: {leave: cross}}
          - wait: 5s
          - leave: served
spawn: [{kind: till, at: [10, 10]}, {kind: p, count: 6, at: [15, 12 + index], with: {comes: (5 - index) / 10}}]
events:
  - {at: 4s, each: closest(p where id == 6), does: {die: age}}
  - {at: 12s, each: till, does: {die: shut}}
metrics: {waiting: "sum(till, queued)"})yaml");
  world.run(30);
  CHECK(world.metric("waiting") == 5);
  for (const sim::EntityId id : {6, 5, 4, 3, 2})
    CHECK(length(world.position(id) - Point{10.8F + 0.8F * static_cast<float>(7 - id), 10}) <
          0.41F);
  world.run(15);
  CHECK(world.metric("waiting") == 3);
  CHECK(world.story(4, {"fail", "leave"}) == "34 fail timeout, 34 leave cross");
  world.run(80);
  CHECK(world.story(5, {"claim", "leave"}) == "50 claim till, 100 leave served");
  CHECK(world.story(3, {"claim", "fail"}) == "100 claim till, 120 fail lost_claim");
  CHECK(world.story(2, {"claim", "fail"}) == "120 fail no_target");
}

}  // namespace
}  // namespace fuzzysim::test
