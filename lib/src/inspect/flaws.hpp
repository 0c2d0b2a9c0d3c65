// The parts of find_flaws.
#pragma once

#include <span>

#include "inspect/axis.hpp"
#include "inspect/findings.hpp"
#include "inspect/logic.hpp"
#include "inspect/subject.hpp"

namespace fuzzysim::inspect {

/// Inputs for which no rule fires.
void find_holes(const Subject& subject, std::span<const Axis> axes, Logic& logic,
                Findings& findings);
/// Contradictory, duplicate and dead rules.
void find_rule_flaws(const fuzzy::System& system, Logic& logic, Findings& findings);
/// Gaps, and terms that are unused or out of range.
void find_term_flaws(const fuzzy::System& system, std::span<const Axis> axes, Findings& findings);
/// Where the memberships of an input do not sum to 1.
void find_uneven_sum(const fuzzy::Variable& input, const Axis& axis, Findings& findings);

}  // namespace fuzzysim::inspect
