#pragma once

#include <span>

#include "fire/health_store.hpp"
#include "fire/tile.hpp"

namespace fuzzysim::fire {

/// For each cell of a tile, how many burning cells harm it: from 0 to 5, a mask for each digit.
struct Heat {
  CellMask ones = 0;
  CellMask twos = 0;
  CellMask fours = 0;

  CellMask any() const { return ones | twos | fours; }
};

/// From the burning cells of a tile and of the four beside it. Only `fuel` is heated.
inline Heat heat_of(CellMask fuel, CellMask own, CellMask west, CellMask east, CellMask south,
                    CellMask north) {
  const CellMask from_west = ((own << 1) & ~west_edge) | ((west & east_edge) >> 7);
  const CellMask from_east = ((own >> 1) & ~east_edge) | ((east & west_edge) << 7);
  const CellMask from_south = (own << 8) | (south >> 56);
  const CellMask from_north = (own >> 8) | (north << 56);

  // Two full adders and a half adder, on all 64 cells at once.
  const CellMask across = own ^ from_west ^ from_east;
  const CellMask across_carry = (from_west & from_east) | (own & (from_west ^ from_east));
  const CellMask along = from_south ^ from_north;
  const CellMask along_carry = (from_south & from_north) | (across & along);
  return {(across ^ along) & fuel, (across_carry ^ along_carry) & fuel,
          across_carry & along_carry & fuel};
}

/// One tile's share of a step.
struct Exposure {
  TileId tile = 0;
  HealthStore::Slot slot = 0;
  Heat heat;
  CellMask lit = 0;    ///< Out: the cells at a health of 0 or less.
  CellMask spent = 0;  ///< Out: the cells at `burnout` or less.
};

/// Takes `damage` times its heat off the health of each cell.
void deal_damage(std::span<Exposure> exposures, std::span<TileHealth> slots, float damage,
                 float burnout);

}  // namespace fuzzysim::fire
