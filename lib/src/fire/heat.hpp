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
  const CellMask left = from_west(own, west);
  const CellMask right = from_east(own, east);
  const CellMask below = from_south(own, south);
  const CellMask above = from_north(own, north);

  // Two full adders and a half adder, on all 64 cells at once.
  const CellMask across = own ^ left ^ right;
  const CellMask across_carry = (left & right) | (own & (left ^ right));
  const CellMask along = below ^ above;
  const CellMask along_carry = (below & above) | (across & along);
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
