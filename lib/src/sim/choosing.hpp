#pragma once

#include <algorithm>

#include "sim/run.hpp"

namespace fuzzysim::sim {

/// Gives each agent the goal and action that it should have now, and plans where that is needed.
void choose(Run& run, Worker& worker, Chunk chunk);

/// What an output of Aim::situation is to the planner.
inline plan::Level level_of(float fact) {
  constexpr auto most = static_cast<float>(plan::most_level);
  return static_cast<plan::Level>(std::clamp(fact, -most, most));
}

}  // namespace fuzzysim::sim
