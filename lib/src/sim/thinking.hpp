#pragma once

#include "sim/run.hpp"

namespace fuzzysim::sim {

/// Rates and timers, triggers, the choice of goal and action, and then steps. These go a chunk at a
/// time, while its columns are in the cache, and leave commands to be applied.
void think(Run& run);

}  // namespace fuzzysim::sim
