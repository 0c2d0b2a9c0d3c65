#include <map>

#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace fuzzysim::test {
namespace {

constexpr Tick day = 6000;

TEST_CASE("villagers work, eat and sleep, and run from a fire that spreads") {
  Scenario village(example("village"));
  village.run(1000);
  CHECK(village.metric("working") > 150);
  village.run(4500);
  CHECK(village.metric("sleeping") > 150);
  for (const char* store : {"wood", "food", "stone"}) CHECK(village.metric(store) > 0);

  const double buildings = village.metric("buildings");
  village.run(3 * day - 5500);
  CHECK(village.metric("burnt") > 500);
  CHECK(village.metric("burning") == 0);
  CHECK(village.metric("buildings") < buildings);
  CHECK(village.metric("population") >= 190);
  const auto& events = village.events();
  CHECK(std::count_if(events.begin(), events.end(),
                      [](const auto& event) { return event.name == "flee"; }) > 20);
}

TEST_CASE("every entity holds exactly what its events account for") {
  Scenario village(example("village", {"accidents=20%"}), GENERATE(1, 2));
  village.run(2 * day);
  std::map<std::pair<sim::EntityId, std::string_view>, double> books;
  std::map<std::string_view, int> seen;
  const std::map<std::string_view, int> signs = {{"produce", 1}, {"regrow", 1},   {"take", 1},
                                                 {"give", -1},   {"consume", -1}, {"burn", -1},
                                                 {"lose", -1}};
  for (const auto& event : village.events()) {
    const auto sign = signs.find(event.what);
    if (sign == signs.end()) continue;
    ++seen[event.what];
    const double change = sign->second * static_cast<double>(event.value);
    books[{event.id, event.name}] += change;
    if (event.other != 0) books[{event.other, event.name}] -= change;
  }
  CHECK(seen.size() == signs.size());
  const sim::State& state = village.state();
  for (const sim::Address at : state.addresses) {
    if (!at.alive()) continue;
    for (const model::Stock& stock : village.model().kind(at.kind).stocks) {
      books[{state.id(at), village.model().label(stock.name)}] -=
          state[at.kind][stock.field][at.row];
    }
  }
  for (const auto& [account, balance] : books) REQUIRE(balance == 0);
}

TEST_CASE("without fire all are alive after 30 days, and none stops eating, working or sleeping") {
  Scenario village(example("village", {"fires=false", "villagers=100"}));
  village.run(30 * day);
  CHECK(village.metric("population") == 100);
  constexpr unsigned ate = 1;
  constexpr unsigned worked = 2;
  constexpr unsigned slept = 4;
  std::map<std::pair<sim::EntityId, Tick>, unsigned> did;
  for (const auto& event : village.events()) {
    REQUIRE(event.name != "stuck");
    const bool found_bed =
        event.what == "claim" && (event.name == "tent" || event.name == "campfire");
    if (event.tick > 0) {
      did[{event.id, (event.tick - 1) / day}] |= (event.what == "consume" ? ate : 0) |
                                                 (event.what == "give" ? worked : 0) |
                                                 (found_bed ? slept : 0);
    }
  }
  for (const sim::Address at : village.all("villager")) {
    int days_with_a_load = 0;
    for (Tick past = 0; past < 30; ++past) {
      const unsigned deeds = did[{village.state().id(at), past}];
      CAPTURE(village.state().id(at), past);
      REQUIRE((deeds & (ate | slept)) == (ate | slept));
      days_with_a_load += (deeds & worked) != 0 ? 1 : 0;
    }
    // Now and then others empty every bush just before a gatherer gets to it.
    REQUIRE(days_with_a_load >= 28);
  }
}

TEST_CASE("without food the village starves") {
  Scenario village(example("village", {"fires=false", "bush_food=0"}));
  village.run(2 * day);
  const auto& events = village.events();
  CHECK(std::count_if(events.begin(), events.end(),
                      [](const auto& event) { return event.name == "starved"; }) == 200);
  CHECK(village.metric("population") == 0);
}

TEST_CASE("the map, the buildings and the resources grow with the number of villagers") {
  const Scenario large(example("village", {"villagers=5000"}));
  CHECK(large.model().size == Point{1000, 1000});
  CHECK(large.all("villager").size() == 5000);
  CHECK(large.all("tent").size() == 1250);
  CHECK(large.all("tree").size() == 2500);
}

}  // namespace
}  // namespace fuzzysim::test
