#include "core/time.hpp"

#include <limits>

#include "support/catch.hpp"

namespace fuzzysim {

TEST_CASE("seconds round to the nearest microsecond") {
  CHECK(to_microseconds(0.1 + 0.2) == 300'000);
  CHECK(to_microseconds(1.4e-6) == 1);
  CHECK(to_microseconds(1.6e-6) == 2);
}

TEST_CASE("a span takes the fewest ticks that cover it") {
  const TimeStep step{100'000};
  CHECK(step.ticks_covering(0) == 0);
  CHECK(step.ticks_covering(1e-6) == 1);
  CHECK(step.ticks_covering(0.1 + 0.2) == 3);
  CHECK(step.ticks_covering(0.300001) == 4);
}

TEST_CASE("a span in single precision takes the nearest number of ticks") {
  const TimeStep step{100'000};
  CHECK(step.ticks_nearest(100.3F) == 1003);
  CHECK(step.ticks_nearest(0.14F) == 1);
  CHECK(step.ticks_nearest(0.15F) == 2);
}

TEST_CASE("a span that is negative, undefined or endless stays within a run") {
  const TimeStep step{GENERATE(as<Microseconds>(), 1, 100'000, 3'600'000'000)};
  CHECK(step.ticks_covering(-1) == 0);
  CHECK(step.ticks_covering(std::numeric_limits<double>::quiet_NaN()) == 0);
  CHECK(step.ticks_covering(1e300) == max_ticks);
  CHECK(step.ticks_nearest(std::numeric_limits<float>::infinity()) == max_ticks);
}

TEST_CASE("time does not drift, and turns back into the same tick") {
  CHECK(TimeStep{100'000}.seconds(3) == 0.3);
  CHECK(TimeStep{100'000}.seconds(864'000) == 86'400);
  const TimeStep step{GENERATE(1, 16'667, 100'000)};
  for (Tick tick = 0; tick < max_ticks; tick += 999'983) {
    REQUIRE(step.ticks_covering(step.seconds(tick)) == tick);
  }
}

TEST_CASE("a rate adds its share in each tick") {
  CHECK(TimeStep{100'000}.per_tick(5) == 0.5F);
  CHECK(TimeStep{2'000'000}.per_tick(-0.25F) == -0.5F);
}

}  // namespace fuzzysim
