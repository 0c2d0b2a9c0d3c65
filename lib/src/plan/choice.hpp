// Choosing a goal and an action, as branch-free code for a block of agents.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "expr/builder.hpp"

namespace fuzzysim::plan {

struct Option {
  float code = 0;      ///< What the choice yields for it; never 0.
  expr::Id available;  ///< Exactly 0 or 1.
  expr::Id value;      ///< A goal's priority or an action's cost.
};

struct GoalOption {
  Option option;
  std::vector<std::size_t> actions;  ///< Those that serve it, in declared order.
};

/// Codes; 0 where nothing can be done.
struct Choice {
  expr::Id goal;
  expr::Id action;
};

/// The available goal of highest priority that an available action serves, and its cheapest
/// action. A tie keeps what is `current`, and else goes to the first declared.
Choice choose(expr::Builder& code, std::span<const GoalOption> goals,
              std::span<const Option> actions, Choice current);

}  // namespace fuzzysim::plan
