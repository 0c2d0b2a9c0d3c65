#pragma once

#include "sim/commands.hpp"

namespace fuzzysim::sim {

/// Gives an agent that holds no claim the free slot of `target` that faces it most, or in a line
/// the nearest.
Failure claim_slot(Run& run, Address agent, Handle target);
void release_claim(Run& run, Address agent);

/// Where a slot lies on the line of something that has `slots_to`.
Point slot_on_line(const Run& run, Address place, std::size_t slot, float walker_radius);
/// An agent's slot, or the handle of its neighbour on a line. `claimed` is its claim.
float in_line(const Run& run, Address agent, Handle claimed, model::InLine what);

}  // namespace fuzzysim::sim
