#pragma once

#include "sim/run.hpp"

namespace fuzzysim::sim {

/// Active states run their behaviours. Then a crisp machine takes the first of its transitions that
/// holds, and in a fuzzy one activity flows. It may leave commands to be applied.
void step_machines(Run& run);

}  // namespace fuzzysim::sim
