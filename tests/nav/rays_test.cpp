#include "nav/rays.hpp"

#include <random>

#include "support/catch.hpp"

namespace fuzzysim::nav {
namespace {

TEST_CASE("a line meets a cylinder at its side or its top, or passes it") {
  const Cylinder post{{{10, 0}, 0}, 1, 2};
  CHECK(first_contact(post, {{0, 0}, 1}, {{20, 0}, 1}) == 0.45F);
  CHECK(first_contact(post, {{10, 0}, 6}, {{10, 0}, -2}) == 0.5F);
  CHECK(first_contact(post, {{10, 0.5F}, 1}, {{20, 0}, 1}) == 0);
  CHECK(!first_contact(post, {{0, 0}, 2.1F}, {{20, 0}, 2.1F}));
  CHECK(!first_contact(post, {{0, 1.01F}, 1}, {{20, 1.01F}, 1}));
  CHECK(!first_contact(post, {{0, 0}, 1}, {{8.9F, 0}, 1}));
  CHECK(first_contact({{{9000, 7}, 0}, 0.001F, 2}, {{0, 7}, 1}, {{10'000, 7}, 1}));
}

TEST_CASE("a line meets hills and walls where small steps along it do") {
  TerrainRecipe recipe{.seed = 5, .hills = 20, .scale = 40};
  recipe.obstacles = {Line{{{10, 90}, {70, 20}}, 0}};
  const Terrain terrain({50, 50, 2}, recipe);
  std::mt19937 random(3);
  const auto any_spot = [&] {
    const Point at{static_cast<float>(random() % 9999) / 100,
                   static_cast<float>(random() % 9999) / 100};
    return Spot{at, terrain.height(at) + 1 + static_cast<float>(random() % 8)};
  };
  std::array<int, 3> outcomes{};
  for (int i = 0; i < 500; ++i) {
    const Spot from = any_spot();
    const Spot to = any_spot();
    const auto contact = first_contact(terrain, from, to);
    ++outcomes[contact ? 1 + static_cast<int>(contact->is_wall) : 0];
    for (int step = 0; step < 1000; ++step) {
      const Spot spot =
          part_way(from, to, (contact ? contact->share : 1) * static_cast<float>(step) / 1001);
      REQUIRE(spot.z > terrain.height(spot.at) - 0.15F);
      REQUIRE((terrain.ground(terrain.shape().cell_at(spot.at)) != Ground::obstacle ||
               (contact && contact->share == 0)));
    }
    if (!contact) continue;
    const Spot end = part_way(from, to, contact->share + 1e-5F);
    REQUIRE((contact->is_wall ? terrain.ground(terrain.shape().cell_at(end.at)) == Ground::obstacle
                              : end.z < terrain.height(end.at) + 0.15F));
  }
  for (const int count : outcomes) CHECK(count > 30);
}

}  // namespace
}  // namespace fuzzysim::nav
