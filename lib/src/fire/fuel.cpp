#include "fire/fuel.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace fuzzysim::fire {
namespace {

/// A bit for each of up to eight bytes, set where the byte is not 0.
CellMask nonzero_bytes(const std::uint8_t* bytes, std::int32_t count) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t word = 0;
  if (count == tile_side) {
    std::memcpy(&word, bytes, sizeof word);
  } else {
    std::memcpy(&word, bytes, count);
  }
  const std::uint64_t top_bits = (((word & ~east_edge) + ~east_edge) | word) & east_edge;
  return (top_bits * 0x0002040810204081) >> 56;  // The product gathers them in its last byte.
}

}  // namespace

std::vector<CellMask> lay_fuel(GridShape shape, std::span<const std::uint8_t> fireproof) {
  const Tiling tiling(shape);
  std::vector<CellMask> fuel(tiling.size());
  for (std::int32_t row = 0; row < shape.rows; ++row) {
    TileId tile = tiling.id(Tiling::place_of({0, row}));
    const std::uint32_t first_bit = Tiling::bit_of({0, row});
    for (std::int32_t col = 0; col < shape.cols; col += tile_side) {
      const std::int32_t count = std::min(tile_side, shape.cols - col);
      CellMask cells = south_edge >> (tile_side - count);
      if (!fireproof.empty()) cells &= ~nonzero_bytes(&fireproof[shape.index({col, row})], count);
      fuel[tile++] |= cells << first_bit;
    }
  }
  return fuel;
}

}  // namespace fuzzysim::fire
