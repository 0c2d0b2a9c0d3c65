#include "machine/crisp.hpp"

#include <limits>

#include "support/catch.hpp"
#include "support/no_host.hpp"

namespace fuzzysim::machine {
namespace {

TEST_CASE("a state takes the first of its own transitions that holds") {
  expr::Builder code;
  const std::vector<Transition> transitions = {{{0}, 1}, {{0, 1}, 2}, {{2}, 2}};
  const auto condition = [&](std::size_t transition, expr::Id asked) {
    const expr::Id holds = code.input(static_cast<std::uint32_t>(transition + 1));
    code.check(code.both(asked, holds), {});
    return holds;
  };
  const expr::Program program =
      code.finish(std::vector{next_state(code, code.input(0), transitions, condition)});
  const auto next = [&](const std::vector<float>& inputs) {
    return test::outputs_for(program, inputs)[0];
  };
  CHECK(next({0, 1, 1, 1}) == 1);
  CHECK(next({0, 0, 1, 1}) == 2);
  CHECK(next({1, 1, 0, 1}) == stay);
  CHECK(next({2, 0, 0, 1}) == 2);
  CHECK(next({stay, 1, 1, 1}) == stay);

  SECTION("and only a condition that is asked needs a value") {
    const float undefined = std::numeric_limits<float>::quiet_NaN();
    CHECK(next({0, 1, undefined, undefined}) == 1);
    CHECK_THROWS_AS(next({0, 0, undefined, 0}), expr::NotFinite);
  }
}

TEST_CASE("a state is reachable if transitions lead to it from the start") {
  const std::vector<Transition> transitions = {{{1}, 2}, {{2}, 1}, {{0, 3}, 2}};
  CHECK(reachable_states(4, std::vector<std::size_t>{1}, transitions) ==
        std::vector<bool>{false, true, true, false});
}

}  // namespace
}  // namespace fuzzysim::machine
