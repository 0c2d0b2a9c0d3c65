#include "nav/terrain.hpp"

#include <algorithm>
#include <vector>

#include "core/hash.hpp"
#include "support/catch.hpp"

namespace fuzzysim::nav {
namespace {

constexpr GridShape field{300, 200, 2};

template <class Of>
auto by_cell(const GridShape& shape, Of of) {
  std::vector<decltype(of(Cell{}))> values;
  for (Cell cell; cell.row < shape.rows; ++cell.row) {
    for (cell.col = 0; cell.col < shape.cols; ++cell.col) values.push_back(of(cell));
  }
  return values;
}

float height_of(const Terrain& terrain, Cell cell) {
  return terrain.height(terrain.shape().centre(cell));
}
std::vector<float> heights(const Terrain& terrain) {
  return by_cell(terrain.shape(), [&](Cell cell) { return height_of(terrain, cell); });
}
std::vector<Ground> grounds(const Terrain& terrain) {
  return by_cell(terrain.shape(), [&](Cell cell) { return terrain.ground(cell); });
}
double share_of(const Terrain& terrain, Ground ground) {
  const std::vector<Ground> all = grounds(terrain);
  return static_cast<double>(std::count(all.begin(), all.end(), ground)) /
         static_cast<double>(all.size());
}

}  // namespace

TEST_CASE("the plain recipe makes flat, open land") {
  const Terrain terrain(field, {});
  CHECK(terrain.height({50, 50}) == 0);
  CHECK(share_of(terrain, Ground::land) == 1);
  CHECK(terrain.ground({-1, 0}) == Ground::obstacle);
  CHECK(terrain.blocked() == std::vector<std::uint8_t>(field.size()));
  CHECK(terrain.fireproof(field).empty());
}

TEST_CASE("hills rise from zero to about their stated height") {
  const std::uint64_t seed = GENERATE(1, 2, 3);
  const std::vector<float> all = heights(Terrain(field, {.seed = seed, .hills = 20, .scale = 60}));
  CHECK(*std::min_element(all.begin(), all.end()) == 0);
  CHECK(*std::max_element(all.begin(), all.end()) == Approx(20).epsilon(0.25));
}

TEST_CASE("hilltops are about a scale apart") {
  const Terrain terrain({400, 400, 2}, {.hills = 20, .scale = 50});
  const auto tops = by_cell(terrain.shape(), [&](Cell cell) {
    float highest = 0;
    for (const int north : {-1, 0, 1}) {
      for (const int east : {-1, 0, 1}) {
        highest = std::max(highest, height_of(terrain, {cell.col + east, cell.row + north}));
      }
    }
    return highest == height_of(terrain, cell) ? 1 : 0;
  });
  const auto count = static_cast<double>(std::count(tops.begin(), tops.end(), 1));
  CHECK(800 / std::sqrt(count) == Approx(50).epsilon(0.25));
}

TEST_CASE("a seed gives the same terrain on every platform, and another seed another") {
  const auto hash_of = [](std::uint64_t seed) {
    const Terrain terrain(field, {.seed = seed, .hills = 30, .water = 0.1F});
    Hasher hasher;
    hasher(heights(terrain));
    hasher(grounds(terrain));
    return hasher.value();
  };
  CHECK(hash_of(1) == 0x347694639009571D);
  CHECK(hash_of(2) != hash_of(1));
}

TEST_CASE("height is bilinear between centres and level beyond the edges") {
  const Terrain terrain(field, {.hills = 20});
  const auto at = [&](std::int32_t col, std::int32_t row) {
    return height_of(terrain, {col, row});
  };
  CHECK(terrain.height({21.5F, 41}) == Approx(0.75F * at(10, 20) + 0.25F * at(11, 20)));
  CHECK(terrain.height({22, 42}) ==
        Approx((at(10, 20) + at(11, 20) + at(10, 21) + at(11, 21)) / 4));
  CHECK(terrain.height({-50, 1e30F}) == at(0, 199));
}

TEST_CASE("lakes cover their share of the map, at height zero") {
  const float water = GENERATE(0.05F, 0.5F, 1.0F);
  const float hills = GENERATE(0.0F, 40.0F);
  const Terrain terrain(field, {.hills = hills, .water = water});
  CHECK(share_of(terrain, Ground::water) == Approx(water).margin(0.001));
  const auto lake_heights = by_cell(field, [&](Cell cell) {
    return terrain.ground(cell) == Ground::water ? height_of(terrain, cell) : 0;
  });
  CHECK(lake_heights == std::vector<float>(field.size()));
}

TEST_CASE("land is cliff just where it stands more than max_climb above a neighbour") {
  const Terrain terrain(field, {.hills = 40, .water = 0.1F, .max_climb = 0.815F});
  const auto wrong = by_cell(field, [&](Cell cell) {
    float drop = 0;
    for (const Cell step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
      const Cell beside{cell.col + step.col, cell.row + step.row};
      drop = std::max(drop, height_of(terrain, cell) - height_of(terrain, beside));
    }
    return (drop > 0.815F) == (terrain.ground(cell) == Ground::cliff) ? 0 : 1;
  });
  CHECK(std::count(wrong.begin(), wrong.end(), 1) == 0);
  CHECK(share_of(terrain, Ground::cliff) > 0.01);
}

TEST_CASE("a bridge replaces only water, and an obstacle covers everything") {
  const GridShape strip{5, 1, 1};
  const Terrain terrain(strip, {.waters = {Box{{1, 0}, {4, 1}}},
                                .obstacles = {Circle{{3.5F, 0.5F}, 0}},
                                .bridges = {Box{{2, 0}, {5, 1}}}});
  using enum Ground;
  CHECK(grounds(terrain) == std::vector{land, water, bridge, obstacle, land});
  CHECK(terrain.blocked() == std::vector<std::uint8_t>{0, 1, 0, 1, 0});
  CHECK(terrain.fireproof(strip) == std::vector<std::uint8_t>{0, 1, 1, 1, 0});
  CHECK(terrain.fireproof({3, 1, 2.2F}) == std::vector<std::uint8_t>{1, 1, 0});
}

TEST_CASE("cliffs block the way unless bridged, and they burn") {
  TerrainRecipe recipe{.hills = 100};
  const Terrain steep(field, recipe);
  const auto is_cliff = [&](Cell cell) {
    return static_cast<std::uint8_t>(steep.ground(cell) == Ground::cliff);
  };
  CHECK(steep.blocked() == by_cell(field, is_cliff));
  CHECK(steep.fireproof(field).empty());
  recipe.bridges = {Circle{{0, 0}, 1000}};
  CHECK(share_of(Terrain(field, recipe), Ground::bridge) == share_of(steep, Ground::cliff));
}

TEST_CASE("any scale makes a terrain, even on a single cell") {
  const float scale = GENERATE(1e-9F, 1e30F);
  const GridShape shape = GENERATE(GridShape{1, 1, 1}, GridShape{40, 3, 1});
  const std::vector<float> all = heights(Terrain(shape, {.hills = 10, .scale = scale}));
  CHECK(*std::min_element(all.begin(), all.end()) == 0);
  CHECK(*std::max_element(all.begin(), all.end()) < 20);
}

}  // namespace fuzzysim::nav
