// First come, first served for slots.
#pragma once

#include "sim/commands.hpp"

namespace fuzzysim::sim {

/// For an agent that holds no claim. If a slot is free, or there are none, it has its claim at
/// once.
Failure join_queue(Run& run, Address agent, Handle target);
/// Gives a slot that has just come free to whoever has waited longest.
void admit_next(Run& run, Address place);
/// Walks a waiting agent to its spot on the `queue_to` line. It writes only that agent's row.
void keep_place_in_queue(Run& run, Address agent);
/// Drops those who have stopped waiting, and numbers the rest.
void close_ranks(Run& run);

}  // namespace fuzzysim::sim
