#pragma once

#include "nav/crowd.hpp"
#include "sim/run.hpp"

namespace fuzzysim::sim {

/// Moves a chunk of agents one tick: along their routes, as their urges pull them, and out of one
/// another's way. No one on foot moves from open ground onto any other.
void steer(Run& run, const nav::Crowd& crowd, Chunk chunk);

/// Ends a walk, so that the next step runs.
inline void arrive(Population& population, Row row) {
  if (!population.strides[row].guided) population.wakes[row] = at_once;
  population.strides[row] = {};
}

}  // namespace fuzzysim::sim
