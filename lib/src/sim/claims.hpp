#pragma once

#include "sim/commands.hpp"

namespace fuzzysim::sim {

/// Gives an agent that holds no claim the free slot of `target` that faces it most.
Failure claim_slot(Run& run, Address agent, Handle target);
void release_claim(Run& run, Address agent);

}  // namespace fuzzysim::sim
