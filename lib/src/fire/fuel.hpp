#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry.hpp"
#include "fire/tile.hpp"

namespace fuzzysim::fire {

/// For each tile of the grid's tiling, the cells that can burn. `fireproof` is as for Grid.
std::vector<CellMask> lay_fuel(GridShape shape, std::span<const std::uint8_t> fireproof);

}  // namespace fuzzysim::fire
