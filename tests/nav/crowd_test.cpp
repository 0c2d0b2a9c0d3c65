#include "nav/crowd.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "nav/sample_maps.hpp"
#include "support/catch.hpp"
#include "support/simd.hpp"

namespace fuzzysim::nav {
namespace {

struct Body {
  Point position;
  float radius = 0;
};

/// Each run of bodies with one radius is a group.
std::vector<Point> pushes(Crowd& crowd, const std::vector<Body>& bodies, Point world,
                          unsigned threads = 1) {
  std::vector<float> x;
  std::vector<float> y;
  for (const Body& body : bodies) {
    x.push_back(body.position.x);
    y.push_back(body.position.y);
  }
  std::vector<Bodies> groups{{{}, {}, 1000}};
  for (std::size_t first = 0, end = 0; first < bodies.size(); first = end) {
    while (end < bodies.size() && bodies[end].radius == bodies[first].radius) ++end;
    groups.push_back({{&x[first], end - first}, {&y[first], end - first}, bodies[first].radius});
  }
  Workers workers(threads);
  crowd.build(groups, world, workers);
  std::vector<Point> all;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (std::size_t i = 0; i < groups[group].x.size(); ++i) all.push_back(crowd.push(group, i));
  }
  return all;
}

std::vector<Point> pushes(const std::vector<Body>& bodies) {
  Crowd crowd;
  return pushes(crowd, bodies, {100, 100});
}

/// Every pair, in the arithmetic of the crowd.
std::vector<Point> plain_pushes(const std::vector<Body>& bodies, float unit) {
  std::vector<Point> all;
  for (const Body& body : bodies) {
    std::int64_t x = 0;
    std::int64_t y = 0;
    for (const Body& other : bodies) {
      const Point apart = body.position - other.position;
      const float overlap = body.radius + other.radius - length(apart);
      if (!(overlap > 0 && length(apart) > 0)) continue;
      const Point push = apart * (overlap / 2 / unit / length(apart));
      x += static_cast<std::int64_t>(push.x);
      y += static_cast<std::int64_t>(push.y);
    }
    all.push_back(Point{static_cast<float>(x), static_cast<float>(y)} * unit);
  }
  return all;
}

/// Three sizes. Most are spread over the map and a little beyond it, and the rest are in knots.
std::vector<Body> gathering(std::size_t count, Point world, test::Dice& dice) {
  std::vector<Body> bodies;
  for (std::size_t i = 0; i < count; ++i) {
    Point position{dice.between(-3, world.x + 3), dice.between(-3, world.y + 3)};
    if (i > 20 && i % 4 == 0) {
      position = bodies[dice.below(20)].position + Point{dice.between(-2, 2), dice.between(-2, 2)};
    }
    const float small = i < count * 9 / 10 ? 0.3F : 0;
    bodies.push_back({position, i < count / 4 ? 0.75F : small});
  }
  return bodies;
}

}  // namespace

TEST_CASE("two bodies each get half of their overlap") {
  CHECK(pushes({{{10, 10}, 0.5F}, {{10.5F, 10}, 0.5F}}) ==
        std::vector<Point>{{-0.25F, 0}, {0.25F, 0}});
  CHECK(pushes({{{10, 10}, 4}, {{13, 14}, 6}}) == std::vector<Point>{{-1.5F, -2}, {1.5F, 2}});
}

TEST_CASE("bodies that only touch or are nowhere do not push") {
  constexpr float no_number = std::numeric_limits<float>::quiet_NaN();
  const Point other = GENERATE(Point{11, 10}, Point{no_number, 10});
  CHECK(pushes({{{10, 10}, 0.5F}, {other, 0.5F}}) == std::vector<Point>(2));
}

TEST_CASE("bodies that share a spot are nudged apart, alike on every SIMD target") {
  const std::vector<Body> stack(40, {{10, 10}, 0.5F});
  const std::vector<Point> nudges = pushes(stack);
  for (const Point nudge : nudges) {
    CHECK(length(nudge) < 0.5F);
    CHECK(std::count(nudges.begin(), nudges.end(), nudge) == 1);
  }
  test::for_each_simd_target([&](const char*) { CHECK(pushes(stack) == nudges); });
}

TEST_CASE("a crowd may be empty, or have no size") {
  CHECK(pushes({}).empty());
  CHECK(pushes({{{1, 1}, 0}, {{1, 2}, 0}}) == std::vector<Point>(2));
}

TEST_CASE("pushes match those of every pair, on every SIMD target and thread count") {
  const auto [count, world] = GENERATE(table<std::size_t, Point>({{40, {5, 5}},
                                                                  {500, {1, 900}},
                                                                  {500, {900, 1}},
                                                                  {2000, {30'000, 30'000}},
                                                                  {7000, {60, 90}},
                                                                  {7000, {400, 400}}}));
  CAPTURE(count, world.x, world.y);
  test::Dice dice(1);
  const std::vector<Body> bodies = gathering(count, world, dice);
  const std::vector<Point> expected = plain_pushes(bodies, 0x1p-16F);
  Crowd crowd;
  test::for_each_simd_target([&, world = world](const char* target) {
    for (const unsigned threads : {1U, 2U, 7U}) {
      CAPTURE(target, threads);
      CHECK((pushes(crowd, bodies, world, threads) == expected));
    }
  });
}

TEST_CASE("neither the order of bodies nor an earlier build changes a push") {
  constexpr Point world{1500, 1500};
  test::Dice dice(2);
  Crowd used;
  pushes(used, gathering(30'000, world, dice), world);
  std::vector<Body> bodies = gathering(20'000, world, dice);
  std::vector<Point> forwards = pushes(used, bodies, world);
  std::reverse(bodies.begin(), bodies.end());
  std::reverse(forwards.begin(), forwards.end());
  Crowd fresh;
  CHECK((pushes(fresh, bodies, world) == forwards));
}

}  // namespace fuzzysim::nav
