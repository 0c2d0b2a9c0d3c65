#include "plan/choice.hpp"

#include <optional>
#include <random>

#include "support/catch.hpp"
#include "support/no_host.hpp"

namespace fuzzysim::plan {
namespace {

struct Plain {
  float code;
  bool available;
  float value;
};

/// The highest value; on a tie the current one, else the first.
float best_of(const std::vector<Plain>& options, float current) {
  std::optional<Plain> best;
  for (const Plain& option : options) {
    if (!option.available) continue;
    if (!best || option.value > best->value ||
        (option.value == best->value && option.code == current))
      best = option;
  }
  return best ? best->code : 0;
}

TEST_CASE("the choice is the best goal that can be served, and its cheapest action") {
  constexpr std::size_t goal_count = 4;
  const std::vector<std::vector<std::size_t>> serving = {{0, 1, 2}, {2, 3}, {}, {4}};
  expr::Builder code;
  std::uint32_t column = 2;
  const auto option = [&](std::size_t number) {
    const expr::Id available = code.input(column++);
    return Option{static_cast<float>(number + 1), available, code.input(column++)};
  };
  std::vector<GoalOption> goals;
  std::vector<Option> actions;
  for (std::size_t i = 0; i < goal_count; ++i) goals.push_back({option(i), serving[i]});
  for (std::size_t i = 0; i < 5; ++i) actions.push_back(option(i));
  const Choice choice = choose(code, goals, actions, {code.input(0), code.input(1)});
  const expr::Program program = code.finish(std::vector{choice.goal, choice.action});

  std::mt19937 random(1);
  for (int trial = 0; trial < 5000; ++trial) {
    std::vector<float> in = {static_cast<float>(random() % 5), static_cast<float>(random() % 6)};
    while (in.size() < column)
      in.insert(in.end(), {random() % 4 > 0 ? 1.0F : 0.0F, static_cast<float>(random() % 3) - 1});
    std::vector<Plain> plain_goals;
    std::vector<float> action_for = {0};
    for (std::size_t g = 0; g < goal_count; ++g) {
      std::vector<Plain> plain_actions;
      for (const std::size_t a : serving[g]) {
        const std::size_t at = 2 + 2 * (goal_count + a);
        plain_actions.push_back({static_cast<float>(a + 1), in[at] > 0, -in[at + 1]});
      }
      action_for.push_back(best_of(plain_actions, in[1]));
      plain_goals.push_back(
          {static_cast<float>(g + 1), in[2 + 2 * g] > 0 && action_for.back() > 0, in[3 + 2 * g]});
    }
    const float goal = best_of(plain_goals, in[0]);
    CAPTURE(in);
    REQUIRE(test::outputs_for(program, in) ==
            std::vector{goal, action_for[static_cast<std::size_t>(goal)]});
  }
}

}  // namespace
}  // namespace fuzzysim::plan
