#include "core/maths.hpp"

#include <cmath>

#include "core/random.hpp"
#include "support/catch.hpp"

namespace fuzzysim {

TEST_CASE("the elementary functions agree with libm") {
  const RandomStream random(Seed{1}, purpose_of("maths"));
  for (Tick i = 0; i < 20000; ++i) {
    const double u = unit_double(random.draw(EntityKey{0}, i)) * 2 - 1;
    const double v = unit_double(random.draw(EntityKey{1}, i));
    CAPTURE(u, v);
    REQUIRE(std::fabs(maths::exp(u * 700) / std::exp(u * 700) - 1) < 1e-15);
    REQUIRE(std::fabs(maths::log(std::exp(u * 50)) - std::log(std::exp(u * 50))) < 2e-14);
    REQUIRE(std::fabs(maths::sin(u * 1e6) - std::sin(u * 1e6)) < 1e-15);
    REQUIRE(std::fabs(maths::cos(u * 10) - std::cos(u * 10)) < 1e-15);
    REQUIRE(std::fabs(maths::pow(v * 100, u * 5) / std::pow(v * 100, u * 5) - 1) < 1e-13);
  }
}

TEST_CASE("the inverse and hyperbolic functions agree with libm at every scale") {
  const auto agree = [](double ours, double theirs) {
    return ours == theirs || (std::isnan(ours) && std::isnan(theirs)) ||
           std::fabs(ours / theirs - 1) < 1e-14;
  };
  const RandomStream random(Seed{2}, purpose_of("maths"));
  for (Tick i = 0; i < 5000; ++i) {
    const double y = unit_double(random.draw(EntityKey{0}, i)) * 2 - 1;
    const double x =
        std::ldexp(unit_double(random.draw(EntityKey{1}, i)) - 0.5, static_cast<int>(i % 80) - 40);
    CAPTURE(x, y);
    REQUIRE(agree(maths::tan(y * 4), std::tan(y * 4)));
    REQUIRE(agree(maths::asin(x), std::asin(x)));
    REQUIRE(agree(maths::acos(x), std::acos(x)));
    REQUIRE(agree(maths::atan(x), std::atan(x)));
    REQUIRE(agree(maths::atan2(y, x), std::atan2(y, x)));
    REQUIRE(agree(maths::log10(x), std::log10(x)));
    REQUIRE(agree(maths::log1p(x), std::log1p(x)));
    REQUIRE(agree(maths::sinh(x), std::sinh(x)));
    REQUIRE(agree(maths::cosh(x), std::cosh(x)));
    REQUIRE(agree(maths::tanh(x), std::tanh(x)));
    REQUIRE(agree(maths::asinh(x), std::asinh(x)));
    REQUIRE(agree(maths::acosh(x), std::acosh(x)));
    REQUIRE(agree(maths::atanh(x), std::atanh(x)));
  }
  CHECK(maths::log10(1000) == 3);
  CHECK(maths::atan2(0, -1) == maths::pi);
}

TEST_CASE("powers of whole numbers are exact and bad arguments are undefined") {
  CHECK(maths::pow(10, 15) == 1e15);
  CHECK(maths::pow(-2, 3) == -8);
  CHECK(maths::pow(2, -2) == 0.25);
  CHECK(maths::pow(0, 2.5) == 0);
  CHECK(maths::pow(-1, 101) == -1);
  CHECK(std::isnan(maths::pow(-2, 0.3)));
  CHECK(std::isnan(maths::log(-1)));
  CHECK(std::isnan(maths::sin(1e300)));
}

}  // namespace fuzzysim
