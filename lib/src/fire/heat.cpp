#include "fire/heat.hpp"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fire/heat.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fuzzysim::fire::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Highway reads and writes the bits of a mask as bytes, the lowest first.
static_assert(std::endian::native == std::endian::little);

template <class Tag>
HWY_INLINE auto where_set(Tag tag, CellMask cells, std::uint8_t value) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(&cells);
  return hn::IfThenElseZero(hn::LoadMaskBits(tag, bytes), hn::Set(tag, value));
}

template <class Tag, class Mask>
HWY_INLINE CellMask cells_of(Tag tag, Mask mask) {
  CellMask cells = 0;
  hn::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&cells));
  return cells;
}

HWY_INLINE void spell_out(const Heat& heat, std::uint8_t* counts) {
  const hn::CappedTag<std::uint8_t, tile_cells> bytes;
  for (std::size_t i = 0; i < tile_cells; i += hn::Lanes(bytes)) {
    const auto low =
        hn::Or(where_set(bytes, heat.ones >> i, 1), where_set(bytes, heat.twos >> i, 2));
    hn::StoreU(hn::Or(low, where_set(bytes, heat.fours >> i, 4)), bytes, counts + i);
  }
}

void damage_tiles(std::span<Exposure> exposures, TileHealth* slots, float damage, float burnout) {
  const hn::CappedTag<float, 16> floats;
  const hn::RebindToSigned<decltype(floats)> ints;
  const hn::Rebind<std::uint8_t, decltype(floats)> bytes;
  const auto damage_each = hn::Set(floats, damage);
  const auto burnout_each = hn::Set(floats, burnout);

  for (Exposure& exposure : exposures) {
    alignas(64) std::array<std::uint8_t, tile_cells> counts;
    spell_out(exposure.heat, counts.data());
    float* cells = slots[exposure.slot].cells.data();
    CellMask lit = 0;
    CellMask spent = 0;
    for (std::size_t i = 0; i < tile_cells; i += hn::Lanes(floats)) {
      const auto count = hn::ConvertTo(floats, hn::PromoteTo(ints, hn::LoadU(bytes, &counts[i])));
      const auto health = hn::Sub(hn::Load(floats, cells + i), hn::Mul(damage_each, count));
      hn::Store(health, floats, cells + i);
      lit |= cells_of(floats, hn::Le(health, hn::Zero(floats))) << i;
      spent |= cells_of(floats, hn::Le(health, burnout_each)) << i;
    }
    exposure.lit = lit;
    exposure.spent = spent;
  }
}

}  // namespace
}  // namespace fuzzysim::fire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fuzzysim::fire {

HWY_EXPORT(damage_tiles);

void deal_damage(std::span<Exposure> exposures, std::span<TileHealth> slots, float damage,
                 float burnout) {
  HWY_DYNAMIC_DISPATCH(damage_tiles)(exposures, slots.data(), damage, burnout);
}

}  // namespace fuzzysim::fire
#endif
