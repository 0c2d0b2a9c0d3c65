// Steps that change another entity, or what is between two.
#pragma once

#include "sim/commands.hpp"

namespace fuzzysim::sim {

// `values` are the step's outputs.

/// Changes all of another's variables, or none.
Failure alter(Run& run, const model::step::Alter& step, const float* values);
Failure relink(Run& run, Address by, const model::step::Link& step, const float* values);
/// After it has become another kind.
void drop_unfit_links(Run& run, Address who);

}  // namespace fuzzysim::sim
