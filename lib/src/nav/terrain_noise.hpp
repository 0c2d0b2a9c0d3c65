#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry.hpp"

namespace fuzzysim::nav {

/// About the levels from the lowest to the highest ground on a map of many hills.
inline constexpr float typical_relief = 28000;

/// A height for each cell, in levels, of hills about `scale` metres apart but at least four cells.
/// The size of the map changes none of them.
std::vector<std::uint16_t> hill_levels(GridShape shape, std::uint64_t seed, float scale);

}  // namespace fuzzysim::nav
