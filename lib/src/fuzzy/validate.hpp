#pragma once

#include <cstddef>

#include "fuzzy/system.hpp"

namespace fuzzysim::fuzzy {

/// Of a corner or of an end of an output's range. Sums and differences of such stay finite.
inline constexpr float max_magnitude = 1e30F;
inline constexpr std::size_t max_condition_depth = 256;
inline constexpr std::size_t max_conclusion_hedges = 16;

/// Throws InputError at the first thing that breaks a rule of system.hpp or a limit above.
void validate(const System& system);

}  // namespace fuzzysim::fuzzy
