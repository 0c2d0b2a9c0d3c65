#include "fuzzy/membership.hpp"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "fuzzy/oracle.hpp"
#include "fuzzy/random_systems.hpp"
#include "support/catch.hpp"
#include "support/simd.hpp"

namespace fuzzysim::fuzzy {
namespace {

Row memberships(const Term& term, Row xs) {
  membership(term, xs.data(), xs.data(), xs.size());
  return xs;
}

TEST_CASE("A term is straight between its corners and flat beyond them") {
  const float distant = std::numeric_limits<float>::infinity();
  CHECK(memberships(middle(5, 2), {2, 3, 4, 5, 6.5F, 7, 8}) == Row{0, 0, 0.5F, 1, 0.25F, 0, 0});
  CHECK(memberships(left(5, 2), {-distant, 5, 6, distant}) == Row{1, 1, 0.5F, 0});
}

TEST_CASE("Halfway up a flank is exactly a half") {
  for (int width = 1; width < 200; ++width) {
    const auto s = static_cast<float>(width);
    CHECK(memberships(middle(0, s), {-s / 2, s / 2}) == Row{0.5F, 0.5F});
  }
}

TEST_CASE("On a vertical edge the membership is the highest value") {
  const Row around{std::nextafter(2.0F, 0.0F), 2, std::nextafter(2.0F, 3.0F)};
  CHECK(memberships(left(2, 0), around) == Row{1, 1, 0});
  CHECK(memberships(right(2, 0), around) == Row{0, 1, 1});
  CHECK(memberships(middle(2, 0), around) == Row{0, 1, 0});
}

TEST_CASE("A membership is NaN only of NaN, and is never minus zero") {
  const float undefined = std::numeric_limits<float>::quiet_NaN();
  const Term term = points({0, -0.0, 1, 1, 2, -0.0});
  CHECK(bits_of({memberships(term, {undefined, -1, -0.0F, 2, 3})}) ==
        bits_of({{undefined, 0, 0, 0, 0}}));
}

TEST_CASE("Random terms agree with the oracle, with the same bits on every target") {
  Row xs(150);
  for (std::size_t i = 0; i < xs.size(); ++i) xs[i] = static_cast<float>(i) / 5 - 5;
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    const Term term = RandomSystems(seed).term();
    const Row ys = memberships(term, xs);
    for (std::size_t i = 0; i < xs.size(); ++i) {
      REQUIRE(std::abs(ys[i] - oracle::exact_membership(term, xs[i])) < 2e-7);
    }
    test::for_each_simd_target([&](const char* target) {
      CAPTURE(target);
      CHECK(bits_of({memberships(term, xs)}) == bits_of({ys}));
    });
  }
}

TEST_CASE("Each shape has its worked value") {
  const auto at = [](Shape shape, const std::vector<double>& parameters, double x) {
    const Term term = shaped(shape, parameters);
    require_sound(term);
    const double y = membership(term, x);
    CHECK(memberships(term, {static_cast<float>(x)})[0] == Approx(y).margin(1e-7));
    return Approx(y);
  };
  CHECK(at(Shape::triangle, {-infinity, 1, 3}, -1e9) == 1);
  CHECK(at(Shape::trapezoid, {0, 2, 3, infinity}, 1e9) == 1);
  CHECK(at(Shape::rectangle, {1, 2}, 2) == 1);
  CHECK(at(Shape::ramp, {4, 0}, 1) == 0.75);
  CHECK(at(Shape::step, {1, -infinity}, 1) == 1);
  CHECK(at(Shape::singletons, {0.1, 0.5, 2, 1}, 0.1) == 0.5);
  CHECK(at(Shape::gaussian, {1, 2}, 3) == 0.60653066);
  CHECK(at(Shape::gaussian_product, {0, 1, 1, 2}, 3) == 0.60653066);
  CHECK(at(Shape::bell, {0, 2, 1}, 4) == 0.2);
  CHECK(at(Shape::cosine, {0, 6}, 1) == 0.75);
  CHECK(at(Shape::spike, {0, 10}, -1) == 0.36787944);
  CHECK(at(Shape::concave, {1, 2}, -1) == 0.25);
  CHECK(at(Shape::sigmoid, {1, 1}, 2) == 0.73105858);
  CHECK(at(Shape::sigmoid_difference, {0, 1, 2, 1}, 1) == 0.23105858);
  CHECK(at(Shape::sigmoid_product, {1, 1, -2, 1}, 1) == 0.25);
  CHECK(at(Shape::s_shape, {0, 4}, 1) == 0.125);
  CHECK(at(Shape::z_shape, {0, 4}, 1) == 0.875);
  CHECK(at(Shape::pi_shape, {0, 1, 2, 6}, 5) == 0.125);
  CHECK(at(Shape::constant, {7}, 5) == 7);
}

TEST_CASE("A float does not miss an edge that was written as the same decimal") {
  const Term term = shaped(Shape::rectangle, {100.1, 100.3});
  for (const float x : {100.1F, 100.3F}) {
    CHECK(membership(term, x) == 1);
    CHECK(memberships(term, {x}) == Row{1});
  }
}

}  // namespace
}  // namespace fuzzysim::fuzzy
