#include "expr/reach.hpp"

#include <random>

#include "expr/builder.hpp"
#include "support/catch.hpp"
#include "support/no_host.hpp"

namespace fuzzysim::expr {
namespace {

TEST_CASE("a formula of comparisons is proved false exactly when no value makes it true") {
  std::mt19937 random(9);
  int impossible = 0;
  for (int trial = 0; trial < 500; ++trial) {
    Builder code;
    const auto comparison = [&] {
      constexpr std::array<Op, 3> ops = {Op::less, Op::less_equal, Op::equal};
      const Op op = ops[random() % 3];
      const Id input = code.input(random() % 2);
      const Id test = code.op(op, input, code.constant(static_cast<double>(random() % 3)));
      return random() % 2 == 0 ? test : code.negation(test);
    };
    Id formula = comparison();
    for (int i = 0; i < 4; ++i) {
      const Op link = random() % 4 == 0 ? Op::either : Op::both;
      formula = code.op(link, formula, comparison());
    }
    const Program program = code.finish(std::vector{formula});
    bool holds = false;
    for (const float x : {-1.0F, 0.0F, 0.5F, 1.0F, 1.5F, 2.0F, 3.0F}) {
      for (const float y : {-1.0F, 0.0F, 0.5F, 1.0F, 1.5F, 2.0F, 3.0F})
        holds |= test::outputs_for(program, {x, y})[0] == 1;
    }
    const auto no_host = [](std::uint32_t, std::span<const Interval>) { return Interval{}; };
    std::size_t budget = 100'000;
    REQUIRE(can_reach(program, 0.5F, no_host, budget) == holds);
    impossible += holds ? 0 : 1;
  }
  CHECK(impossible > 100);
}

}  // namespace
}  // namespace fuzzysim::expr
