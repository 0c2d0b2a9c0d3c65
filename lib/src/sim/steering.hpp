#pragma once

#include "nav/crowd.hpp"
#include "sim/run.hpp"

namespace fuzzysim::sim {

/// Moves a chunk of agents one tick along their routes, and out of one another's way. No one moves
/// faster than its speed, nor from open ground onto any other.
void steer(Run& run, const nav::Crowd& crowd, Chunk chunk);

/// Ends a walk, so that the next step runs.
inline void arrive(Population& population, Row row) {
  population.strides[row] = {};
  population.wakes[row] = at_once;
}

}  // namespace fuzzysim::sim
