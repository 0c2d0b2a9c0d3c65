// Plain loops, which the compiler vectorises once for each SIMD target.
#include "fire/region_map.hpp"

#include <algorithm>
#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fire/region_map.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fuzzysim::fire::HWY_NAMESPACE {
namespace {

HWY_INLINE std::int32_t clamped_floor(float value, float last) {
  const float from_first = value > 0 ? value : 0;
  return static_cast<std::int32_t>(from_first < last ? from_first : last);
}

std::uint64_t look_up(const RegionMap& map, const float* x, const float* y, std::size_t n) {
  const auto last_col = static_cast<float>(map.cols - 1);
  const auto last_row = static_cast<float>(map.rows - 1);
  std::array<std::int32_t, RegionMap::max_points> regions;
  for (std::size_t i = 0; i < n; ++i) {
    regions[i] = clamped_floor(y[i] * map.per_metre, last_row) * map.cols +
                 clamped_floor(x[i] * map.per_metre, last_col);
  }
  unsigned any = 0;
  HWY_UNROLL(8)
  for (std::size_t i = 0; i < n; ++i) any |= map.bytes[regions[i]];
  if (any == 0) return 0;
  std::uint64_t marked = 0;
  for (std::size_t i = n; i-- > 0;) marked = marked * 2 + (map.bytes[regions[i]] != 0 ? 1 : 0);
  return marked;
}

float greatest(const float* values, std::size_t n) {
  // Floats that are not negative order as their bits do.
  std::int32_t bits = 0;
  for (std::size_t i = 0; i < n; ++i) bits = std::max(bits, std::bit_cast<std::int32_t>(values[i]));
  return std::bit_cast<float>(bits);
}

}  // namespace
}  // namespace fuzzysim::fire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fuzzysim::fire {

HWY_EXPORT(look_up);
HWY_EXPORT(greatest);

std::uint64_t RegionMap::marked(const float* x, const float* y, std::size_t n) const {
  return HWY_DYNAMIC_DISPATCH(look_up)(*this, x, y, n);
}

float longest_reach(const float* reaches, std::size_t n) {
  return HWY_DYNAMIC_DISPATCH(greatest)(reaches, n);
}

}  // namespace fuzzysim::fire
#endif
