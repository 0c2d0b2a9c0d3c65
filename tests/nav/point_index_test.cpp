#include "nav/point_index.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

#include "nav/sample_maps.hpp"
#include "support/catch.hpp"

namespace fuzzysim::nav {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr Point world{200, 100};

bool any(std::uint32_t) { return true; }

PointIndex index_of(const std::vector<Point>& points) {
  PointIndex index;
  index.build(points, world);
  return index;
}

std::vector<std::uint32_t> found_within(const PointIndex& index, Point centre, float radius) {
  std::vector<std::uint32_t> found;
  index.for_each_within(centre, radius, [&](std::uint32_t i, float) { found.push_back(i); });
  REQUIRE(index.count_within(centre, radius) == found.size());
  std::sort(found.begin(), found.end());
  return found;
}

std::vector<std::uint32_t> plain_within(const std::vector<Point>& points, Point centre,
                                        float radius) {
  std::vector<std::uint32_t> found;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (squared_length(points[i] - centre) <= radius * radius) found.push_back(i);
  }
  return found;
}

template <class Accept>
std::optional<std::uint32_t> plain_nearest(const std::vector<Point>& points, Point centre,
                                           float within, Accept accept) {
  std::optional<std::uint32_t> best;
  const auto squared = [&](std::uint32_t i) { return squared_length(points[i] - centre); };
  for (const std::uint32_t i : plain_within(points, centre, within)) {
    if (accept(i) && (!best || squared(i) < squared(*best))) best = i;
  }
  return best;
}

enum class Spread { even, whole_metres, knot, line, off_the_map, one_spot };

Point draw(Spread spread, test::Dice& dice) {
  const Point point{dice.between(0, world.x), dice.between(0, world.y)};
  switch (spread) {
    case Spread::even: return point;
    case Spread::whole_metres: return {std::floor(point.x / 8), std::floor(point.y / 8)};
    case Spread::knot: return dice.below(10) == 0 ? point : Point{150, 20} + point * 0.01F;
    case Spread::line: return {70, point.y};
    case Spread::off_the_map: return point * 5 - world * 2;
    case Spread::one_spot: break;
  }
  return {30, 30};
}

}  // namespace

TEST_CASE("an index of no points finds nothing") {
  const PointIndex index = GENERATE(PointIndex(), index_of({}));
  CHECK(found_within(index, {0, 0}, infinity).empty());
  CHECK(!index.nearest({0, 0}, infinity, any));
  CHECK(index.typical_spacing() > 0);
}

TEST_CASE("a radius includes its edge, and a negative one finds nothing") {
  const PointIndex index = index_of({{3, 4}, {50, 50}});
  CHECK(index.nearest({0, 0}, 5, any) == 0U);
  CHECK(!index.nearest({0, 0}, 4.999F, any));
  CHECK(!index.nearest({3, 4}, -1, any));
  CHECK(found_within(index, {3, 4}, 0) == std::vector<std::uint32_t>{0});
}

TEST_CASE("what is no number is never found and finds nothing") {
  constexpr float no_number = std::numeric_limits<float>::quiet_NaN();
  const PointIndex index = index_of({{no_number, 1}, {50, 50}, {90, 20}});
  CHECK(index.nearest({0, 0}, infinity, any) == 1U);
  CHECK(!index.nearest({no_number, 0}, infinity, any));
}

TEST_CASE("the typical spacing is that of an even spread") {
  CHECK(index_of({{10, 10}, {30, 10}, {10, 30}, {30, 30}}).typical_spacing() == 10);
}

TEST_CASE("searches of the point index match a look at every point") {
  using enum Spread;
  const Spread spread = GENERATE(even, whole_metres, knot, line, off_the_map, one_spot);
  test::Dice dice(static_cast<std::uint32_t>(spread));
  PointIndex index;
  for (const std::size_t count : {400, 1, 2, 30}) {
    std::vector<Point> points(count);
    for (Point& point : points) point = draw(spread, dice);
    index.build(points, world);
    for (int search = 0; search < 200; ++search) {
      CAPTURE(spread, count, search);
      const Point centre = draw(search % 2 == 0 ? spread : off_the_map, dice);
      const float radius = search % 3 == 0 ? infinity : static_cast<float>(dice.below(60));
      REQUIRE(found_within(index, centre, radius) == plain_within(points, centre, radius));

      const std::uint32_t one_in = 1U << dice.below(9);
      const auto accept = [&](std::uint32_t i) { return (i + 1) % one_in == 0; };
      std::vector<int> asked(count);
      const auto nearest = index.nearest(centre, radius, [&](std::uint32_t i) {
        ++asked[i];
        return accept(i);
      });
      REQUIRE(nearest == plain_nearest(points, centre, radius, accept));
      REQUIRE(*std::max_element(asked.begin(), asked.end()) <= 1);
    }
  }
}

}  // namespace fuzzysim::nav
