// Mamdani inference straight from its definition: doubles, one row at a time, and numerical search
// and integration where the engine has closed forms.
#pragma once

#include <span>
#include <vector>

#include "fuzzy/system.hpp"

namespace fuzzysim::fuzzy::oracle {

double exact_membership(const Term& term, double x);
std::vector<double> evaluate(const System& system, std::span<const float> row);

}  // namespace fuzzysim::fuzzy::oracle
