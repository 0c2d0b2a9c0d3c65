#pragma once

#include "sim/run.hpp"

namespace fuzzysim::sim {

/// Runs the behaviour of every active state, in declared order. That leaves an Urge for each agent,
/// perhaps a walk, and shots with the worker.
void behave(Run& run, Worker& worker, Chunk chunk);

}  // namespace fuzzysim::sim
