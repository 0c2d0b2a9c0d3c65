// Damage where neighbours count unequally: for wind, slope and corners.
#pragma once

#include <array>
#include <span>

#include "fire/health_store.hpp"
#include "fire/tile.hpp"

namespace fuzzysim::fire {

/// From a cell to each neighbour; those across an edge come first.
inline constexpr std::array<Cell, 8> sides = {
    {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

/// The heights of a tile's cells and of the ring around them, in row order.
struct Relief {
  static constexpr std::int32_t side = tile_side + 2;
  std::array<float, std::size_t{side} * side> heights;
};

/// How much a burning neighbour on each side counts.
struct Leaning {
  int neighbours = 4;
  std::array<float, 8> weights{};
  std::array<float, 8> per_metre_up{};  ///< It counts 1 + this times the rise as much again.
};

/// One tile's share of a step. Its masks hold only cells that are to be damaged.
struct LeaningExposure {
  TileId tile = 0;
  HealthStore::Slot slot = 0;
  CellMask own = 0;
  std::array<CellMask, 8> from{};  ///< By side: the cells whose neighbour there burns.
  CellMask lit = 0;                ///< Out, as for Exposure.
  CellMask spent = 0;
};

/// A cell's heat is 1 if it burns, plus what each burning neighbour counts, in the order of the
/// sides. `reliefs` is by slot, or empty on flat ground.
void deal_leaning_damage(std::span<LeaningExposure> exposures, std::span<TileHealth> slots,
                         std::span<const Relief> reliefs, const Leaning& leaning, float damage,
                         float burnout);

}  // namespace fuzzysim::fire
