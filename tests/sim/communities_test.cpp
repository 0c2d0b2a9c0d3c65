#include <map>
#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace fuzzysim::test {
namespace {

TEST_CASE("with the bucket line less of the colony burns, over 20 seeds, and no water is lost") {
  const model::Model with_line = example("colony");
  const model::Model without = example("colony", {"bucket_line=false"});
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    CAPTURE(seed);
    Scenario fought(with_line, seed);
    for (int second = 0; second < 300; ++second) {
      fought.run(10);
      double water = fought.metric("water_thrown") + fought.value(1, "water");
      for (const char* job : {"farmer", "woodcutter"}) {
        for (const sim::Address at : fought.all(job)) water += fought.value(at, "water");
      }
      for (const auto& event : fought.events()) water += event.what == "lose" ? event.value : 0;
      REQUIRE(water == 5000);
    }
    const auto handed_on =
        std::count_if(fought.events().begin(), fought.events().end(),
                      [](const auto& event) { return event.what == "give" && event.other != 0; });
    CHECK(static_cast<double>(handed_on) > 3 * fought.metric("water_thrown"));
    Scenario left(without, seed);
    left.run(3000);
    CHECK(fought.metric("burnt") + fought.metric("burning") <
          left.metric("burnt") + left.metric("burning"));
  }
}

TEST_CASE("colonists return to their friends, and their children take after them and take jobs") {
  Scenario colony(example("colony"));
  std::map<sim::EntityId, float> warmth;
  for (int second = 0; second < 1800; ++second) {
    for (const char* kind : {"farmer", "woodcutter", "child"}) {
      for (const sim::Address at : colony.all(kind))
        warmth[colony.state().id(at)] = colony.value(at, "warmth");
    }
    colony.run(10);
  }
  std::map<std::string_view, double> counts;
  double from_parent = 0;
  for (const auto& event : colony.events()) {
    if (event.what == "link") ++counts[event.value > 1 ? "again" : "first"];
    if (event.what == "become") ++counts[event.name];
    if (event.what != "spawn" || event.name != "child" || !warmth.contains(event.id)) continue;
    ++counts["born"];
    from_parent += std::abs(warmth[event.id] - warmth[event.other]);
  }
  CHECK(counts["again"] > 2 * counts["first"]);
  CHECK(counts["farmer"] > 3);
  CHECK(counts["woodcutter"] > 3);
  // Two strangers differ by 0.17 on average.
  CHECK(from_parent / counts["born"] < 0.12);
}

double mean_time_of_leaving(std::vector<std::string> params) {
  Scenario town(example("evacuation", std::move(params)));
  while (!town.all("person").empty() && town.state().tick < 18'000) town.run(100);
  CHECK(town.all("person").empty());
  CHECK(town.metric("safe") + town.metric("dead") == 298);
  double sum = 0;
  for (const auto& event : town.events()) sum += event.what == "leave" ? event.tick / 10.0 : 0;
  return sum / town.metric("safe");
}

TEST_CASE("a narrower bridge or a later warning lengthens the evacuation") {
  const double usual = mean_time_of_leaving({});
  CHECK(mean_time_of_leaving({"bridge_width=2"}) > usual + 30);
  CHECK(mean_time_of_leaving({"warning=8min"}) > usual + 30);
}

}  // namespace
}  // namespace fuzzysim::test
