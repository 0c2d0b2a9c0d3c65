#include "nav/crowd_row.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nav/crowd_row.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fuzzysim::nav::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, CrowdRow::max_lanes>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
constexpr FloatTag floats;
constexpr IntTag ints;

HWY_INLINE Floats squared_lengths(Floats x, Floats y) {
  return hn::Add(hn::Mul(x, x), hn::Mul(y, y));
}

/// A bit for each lane of places from `first`, set if the body may overlap another. It cannot if
/// the few places either side of it are out of reach, and are all that its three columns hold.
HWY_INLINE std::uint64_t suspect_lanes(const CrowdRow& row, const CrowdLayout& layout,
                                       std::size_t first) {
  constexpr std::ptrdiff_t few = CrowdRow::glance;
  const Floats squared_reach = hn::Set(floats, layout.reach * layout.reach);
  const float* xs = &row.x[first];
  const float* ys = &row.y[first];
  const Floats x = hn::LoadU(floats, xs);
  const Floats y = hn::LoadU(floats, ys);
  const Ints col = hn::LoadU(ints, &row.col[first]);
  const Ints to_west = hn::Sub(col, hn::LoadU(ints, &row.col[first - few - 1]));
  const Ints to_east = hn::Sub(hn::LoadU(ints, &row.col[first + few + 1]), col);
  auto suspect = hn::RebindMask(floats, hn::Lt(hn::Min(to_west, to_east), hn::Set(ints, 2)));
  for (std::ptrdiff_t step = 1; step <= few; ++step) {
    const Floats west = squared_lengths(hn::Sub(x, hn::LoadU(floats, xs - step)),
                                        hn::Sub(y, hn::LoadU(floats, ys - step)));
    const Floats east = squared_lengths(hn::Sub(x, hn::LoadU(floats, xs + step)),
                                        hn::Sub(y, hn::LoadU(floats, ys + step)));
    suspect = hn::Or(suspect, hn::Or(hn::Le(west, squared_reach), hn::Le(east, squared_reach)));
  }
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t lanes = 0;
  hn::StoreMaskBits(floats, suspect, reinterpret_cast<std::uint8_t*>(&lanes));
  return lanes;
}

/// In units.
struct Sum {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::size_t on_the_spot = 0;  ///< Bodies, the pushed one among them.
};

/// So many pushes, each under twice the largest radius, fit 32 bits.
constexpr std::uint32_t most_terms = 1U << (30 - CrowdLayout::unit_bits);

/// Adds the pushes on `place` from the places from `first` up to `end`.
HWY_INLINE void add_pushes(const CrowdRow& row, float unit, std::size_t place, std::size_t first,
                           std::size_t end, Sum& sum) {
  const Floats x = hn::Set(floats, row.x[place]);
  const Floats y = hn::Set(floats, row.y[place]);
  const Floats radius = hn::Set(floats, row.radius[place]);
  const Floats half_in_units = hn::Set(floats, 0.5F / unit);
  Ints sum_x = hn::Zero(ints);
  Ints sum_y = hn::Zero(ints);
  for (std::size_t other = first; other < end; other += hn::Lanes(floats)) {
    const Floats east = hn::Sub(x, hn::LoadU(floats, &row.x[other]));
    const Floats north = hn::Sub(y, hn::LoadU(floats, &row.y[other]));
    const Floats touching = hn::Add(radius, hn::LoadU(floats, &row.radius[other]));
    const Floats distance = hn::Sqrt(squared_lengths(east, north));
    const auto overlaps =
        hn::And(hn::And(hn::Lt(distance, touching), hn::Gt(distance, hn::Zero(floats))),
                hn::FirstN(floats, end - other));
    sum.on_the_spot += hn::CountTrue(
        floats, hn::And(hn::Eq(distance, hn::Zero(floats)), hn::FirstN(floats, end - other)));
    const Floats scale = hn::Div(hn::Mul(hn::Sub(touching, distance), half_in_units), distance);
    const Floats push_x = hn::IfThenElseZero(overlaps, hn::Mul(east, scale));
    const Floats push_y = hn::IfThenElseZero(overlaps, hn::Mul(north, scale));
    sum_x = hn::Add(sum_x, hn::ConvertTo(ints, push_x));
    sum_y = hn::Add(sum_y, hn::ConvertTo(ints, push_y));
  }
  sum.x += hn::GetLane(hn::SumOfLanes(ints, sum_x));
  sum.y += hn::GetLane(hn::SumOfLanes(ints, sum_y));
}

/// Within the square of side 1 round the origin, and far from the nudges of the next bodies.
HWY_INLINE Point nudge(std::uint32_t body) {
  const auto spread = [&](std::uint32_t step) {
    return static_cast<float>(body * step >> 8) * 0x1p-24F - 0.5F;
  };
  return {spread(0xC13FA9A9U), spread(0x91E10DA5U)};
}

HWY_INLINE Point push_on(const CrowdRow& row, float unit, std::size_t place) {
  const std::uint32_t* three_cols = &row.starts[row.col[place]];
  const std::uint32_t end = three_cols[3];
  Sum sum;
  for (std::uint32_t first = three_cols[0]; first < end; first += most_terms) {
    add_pushes(row, unit, place, first, std::min(end, first + most_terms), sum);
  }
  const Point push = Point{static_cast<float>(sum.x), static_cast<float>(sum.y)} * unit;
  return sum.on_the_spot > 1 ? push + nudge(row.body[place]) * row.radius[place] : push;
}

void push_row(const CrowdRow& row, const CrowdLayout layout, Point* pushes) {
  const std::size_t end = row.starts.back();
  for (std::size_t first = row.starts.front(); first < end; first += 64) {
    std::uint64_t suspects = 0;
    for (std::size_t i = 0; i < 64 && first + i < end; i += hn::Lanes(floats)) {
      suspects |= suspect_lanes(row, layout, first + i) << i;
    }
    for (; suspects != 0; suspects &= suspects - 1) {
      const std::size_t place = first + std::countr_zero(suspects);
      if (place >= end || row.body[place] == CrowdRow::guest) continue;
      pushes[row.body[place]] = push_on(row, layout.unit, place);
    }
  }
}

}  // namespace
}  // namespace fuzzysim::nav::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fuzzysim::nav {

HWY_EXPORT(push_row);

void CrowdRow::push_apart(const CrowdLayout& layout, std::span<Point> pushes) const {
  HWY_DYNAMIC_DISPATCH(push_row)(*this, layout, pushes.data());
}

}  // namespace fuzzysim::nav
#endif
