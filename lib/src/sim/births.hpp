#pragma once

#include "sim/commands.hpp"

namespace fuzzysim::sim {

/// Works out, as the parent sees things now, where a spawn step's newborn go and what they are
/// given. They join the run at the next deliver().
Failure conceive(Run& run, Address parent, const model::Step& step, float count);
void deliver(Run& run);
/// The same, for births of those that have become another kind.
void deliver_changed(Run& run);

/// Gives the world its one entity.
void create_world(Run& run);

}  // namespace fuzzysim::sim
