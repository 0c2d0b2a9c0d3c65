#pragma once

#include "sim/run.hpp"

namespace fuzzysim::sim {

/// Adds those that a `dies_when` rule holds for to the run's deaths.
void find_dying(Run& run);
/// Removes them, and clears every reference to them. It may leave commands to be applied.
void bury(Run& run);

/// Takes an entity that holds no claim out of its kind. Its stocks are lost.
void take_out(Run& run, Address at);
/// Clears references to the dead and to those no longer of a fitting kind, and fails the steps that
/// needed them. `changed` are those that have become another kind, in order of handle.
void clear_references(Run& run, std::span<const Handle> changed);

}  // namespace fuzzysim::sim
