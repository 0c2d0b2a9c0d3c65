#pragma once

#include "core/diagnostics.hpp"
#include "inspect/subject.hpp"

namespace fuzzysim::inspect {

/// Warns of inputs for which no rule fires, gaps between terms, contradictory, duplicate and dead
/// rules, and unused terms. With `partitions`, also of memberships that do not sum to 1.
void find_flaws(const Subject& subject, bool partitions, Diagnostics& diagnostics);

}  // namespace fuzzysim::inspect
