#pragma once

#include "sim/run.hpp"

namespace fuzzysim::sim {

/// Adds those that a `dies_when` rule holds for to the run's deaths.
void find_dying(Run& run);
/// Removes them, and clears every reference to them. It may leave commands to be applied.
void bury(Run& run);

}  // namespace fuzzysim::sim
