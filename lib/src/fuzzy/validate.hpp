#pragma once

#include <cstddef>

#include "fuzzy/system.hpp"

namespace fuzzysim::fuzzy {

inline constexpr std::size_t max_condition_depth = 256;
inline constexpr std::size_t max_formula_depth = 1024;
inline constexpr std::size_t max_conclusion_hedges = 16;

/// Throws Unsound at the first thing that breaks a rule of system.hpp or a limit above.
void validate(const System& system);

}  // namespace fuzzysim::fuzzy
