#include "fire/leaning.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fire/leaning.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fuzzysim::fire::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <class Tag>
HWY_INLINE auto mask_of(Tag tag, CellMask cells) {
  return hn::LoadMaskBits(tag, reinterpret_cast<const std::uint8_t*>(&cells));
}

template <class Tag, class Mask>
HWY_INLINE CellMask bits_of(Tag tag, Mask mask) {
  CellMask cells = 0;
  hn::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&cells));
  return cells;
}

/// The widest vectors hold two rows of a tile.
template <class Tag>
HWY_INLINE auto heights_at(Tag tag, const float* first) {
#if HWY_TARGET != HWY_SCALAR
  if (hn::Lanes(tag) > tile_side) {
    const hn::Half<Tag> half;
    return hn::Combine(tag, hn::LoadU(half, first + Relief::side), hn::LoadU(half, first));
  }
#endif
  return hn::LoadU(tag, first);
}

template <int Neighbours, bool Sloped>
void damage_tile(LeaningExposure& exposure, float* HWY_RESTRICT cells, const Relief* relief,
                 const Leaning& HWY_RESTRICT leaning, float damage, float burnout) {
  const hn::CappedTag<float, 2 * tile_side> floats;
  const auto one = hn::Set(floats, 1.0F);
  CellMask lit = 0;
  CellMask spent = 0;
  for (std::size_t i = 0; i < tile_cells; i += hn::Lanes(floats)) {
    auto heat = hn::IfThenElseZero(mask_of(floats, exposure.own >> i), one);
#pragma GCC unroll 8
    for (int side = 0; side < Neighbours; ++side) {
      auto counts = hn::Set(floats, leaning.weights[side]);
      if constexpr (Sloped) {
        const float* own = &relief->heights[(i / tile_side + 1) * Relief::side + i % tile_side + 1];
        const int to_neighbour = sides[side].row * Relief::side + sides[side].col;
        const auto rise = hn::Sub(heights_at(floats, own), heights_at(floats, own + to_neighbour));
        const auto extra =
            hn::Mul(hn::ZeroIfNegative(rise), hn::Set(floats, leaning.per_metre_up[side]));
        counts = hn::Mul(counts, hn::Add(one, extra));
      }
      heat = hn::Add(heat, hn::IfThenElseZero(mask_of(floats, exposure.from[side] >> i), counts));
    }
    const auto health =
        hn::Sub(hn::Load(floats, cells + i), hn::Mul(hn::Set(floats, damage), heat));
    hn::Store(health, floats, cells + i);
    lit |= bits_of(floats, hn::Le(health, hn::Zero(floats))) << i;
    spent |= bits_of(floats, hn::Le(health, hn::Set(floats, burnout))) << i;
  }
  exposure.lit = lit;
  exposure.spent = spent;
}

void damage_leaning(std::span<LeaningExposure> exposures, TileHealth* slots,
                    std::span<const Relief> reliefs, const Leaning& leaning, float damage,
                    float burnout) {
  const bool flat = reliefs.empty();
  const auto for_four = flat ? damage_tile<4, false> : damage_tile<4, true>;
  const auto for_eight = flat ? damage_tile<8, false> : damage_tile<8, true>;
  const auto kernel = leaning.neighbours == 8 ? for_eight : for_four;
  for (LeaningExposure& exposure : exposures)
    kernel(exposure, slots[exposure.slot].cells.data(), flat ? nullptr : &reliefs[exposure.slot],
           leaning, damage, burnout);
}

}  // namespace
}  // namespace fuzzysim::fire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fuzzysim::fire {

HWY_EXPORT(damage_leaning);

void deal_leaning_damage(std::span<LeaningExposure> exposures, std::span<TileHealth> slots,
                         std::span<const Relief> reliefs, const Leaning& leaning, float damage,
                         float burnout) {
  HWY_DYNAMIC_DISPATCH(damage_leaning)(exposures, slots.data(), reliefs, leaning, damage, burnout);
}

}  // namespace fuzzysim::fire
#endif
