// Entities that become another kind.
#pragma once

#include "sim/commands.hpp"

namespace fuzzysim::sim {

/// `values` are the step's outputs. The change waits for change_kinds().
Failure promise_change(Run& run, Address who, const model::Step& step, const float* values);
/// Each keeps its id, its key and its handle. It may leave commands to be applied.
void change_kinds(Run& run);

}  // namespace fuzzysim::sim
