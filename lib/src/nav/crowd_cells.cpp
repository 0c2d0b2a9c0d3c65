#include "nav/crowd_cells.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nav/crowd_cells.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fuzzysim::nav::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, CrowdCells::max_lanes>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
constexpr FloatTag floats;
constexpr IntTag ints;

HWY_INLINE Floats squared_lengths(Floats x, Floats y) {
  return hn::Add(hn::Mul(x, x), hn::Mul(y, y));
}

/// BucketAxis::operator() on each lane.
HWY_INLINE Ints buckets(const BucketAxis& axis, Floats metres) {
  const Floats along =
      hn::Mul(hn::Sub(metres, hn::Set(floats, axis.origin())), hn::Set(floats, axis.per_metre()));
  const Floats from_first = hn::IfThenElseZero(hn::Gt(along, hn::Zero(floats)), along);
  const Floats last = hn::Set(floats, static_cast<float>(axis.count() - 1));
  return hn::ConvertTo(ints, hn::IfThenElse(hn::Lt(from_first, last), from_first, last));
}

/// A body is clear if it is not by the edge of its row, and the few places either side of it are
/// out of reach and are all that its three cells hold.
std::size_t list_suspects(const CrowdCells& cells, std::uint32_t first, std::uint32_t count,
                          std::uint32_t* suspects) {
  constexpr std::ptrdiff_t few = CrowdCells::glance - 1;
  const CrowdLayout layout = cells.layout;
  const hn::RebindToUnsigned<FloatTag> places;
  const Floats reach = hn::Set(floats, layout.reach);
  std::size_t found = 0;
  for (std::size_t done = 0; done < count; done += hn::Lanes(floats)) {
    const float* xs = &cells.x[first + done];
    const float* ys = &cells.y[first + done];
    const Floats x = hn::LoadU(floats, xs);
    const Floats y = hn::LoadU(floats, ys);
    const Ints col = buckets(layout.cols, x);
    auto suspect =
        hn::Ne(buckets(layout.rows, hn::Sub(y, reach)), buckets(layout.rows, hn::Add(y, reach)));
    for (const std::ptrdiff_t side : {-1, 1}) {
      for (std::ptrdiff_t step = 1; step <= few; ++step) {
        const Floats squared = squared_lengths(hn::Sub(x, hn::LoadU(floats, xs + side * step)),
                                               hn::Sub(y, hn::LoadU(floats, ys + side * step)));
        suspect = hn::Or(suspect, hn::RebindMask(ints, hn::Le(squared, hn::Mul(reach, reach))));
      }
      const Ints next_col = buckets(layout.cols, hn::LoadU(floats, xs + side * (few + 1)));
      suspect = hn::Or(suspect, hn::Lt(hn::Abs(hn::Sub(next_col, col)), hn::Set(ints, 2)));
    }
    suspect = hn::And(suspect, hn::FirstN(ints, count - done));
    const auto lanes =
        hn::Add(hn::Iota(places, 0), hn::Set(places, static_cast<std::uint32_t>(first + done)));
    found += hn::CompressStore(lanes, hn::RebindMask(places, suspect), places, suspects + found);
  }
  return found;
}

struct Sum {
  std::int64_t x = 0;
  std::int64_t y = 0;
};

/// So many pushes, each under twice the largest radius, fit 32 bits.
constexpr std::uint32_t most_terms = 1U << (30 - CrowdLayout::unit_bits);

HWY_INLINE void add_pushes(const CrowdCells& cells, std::uint32_t place, std::size_t first,
                           std::size_t end, Sum& sum) {
  const Floats x = hn::Set(floats, cells.x[place]);
  const Floats y = hn::Set(floats, cells.y[place]);
  const Floats radius = hn::Set(floats, cells.radius[place]);
  const Floats half_in_units = hn::Set(floats, 0.5F / cells.layout.unit);
  Ints sum_x = hn::Zero(ints);
  Ints sum_y = hn::Zero(ints);
  for (std::size_t other = first; other < end; other += hn::Lanes(floats)) {
    const Floats east = hn::Sub(x, hn::LoadU(floats, &cells.x[other]));
    const Floats north = hn::Sub(y, hn::LoadU(floats, &cells.y[other]));
    const Floats touching = hn::Add(radius, hn::LoadU(floats, &cells.radius[other]));
    const Floats distance = hn::Sqrt(squared_lengths(east, north));
    const auto overlaps =
        hn::And(hn::And(hn::Lt(distance, touching), hn::Gt(distance, hn::Zero(floats))),
                hn::FirstN(floats, end - other));
    const Floats scale = hn::Div(hn::Mul(hn::Sub(touching, distance), half_in_units), distance);
    sum_x = hn::Add(sum_x, hn::ConvertTo(ints, hn::IfThenElseZero(overlaps, hn::Mul(east, scale))));
    sum_y =
        hn::Add(sum_y, hn::ConvertTo(ints, hn::IfThenElseZero(overlaps, hn::Mul(north, scale))));
  }
  sum.x += hn::GetLane(hn::SumOfLanes(ints, sum_x));
  sum.y += hn::GetLane(hn::SumOfLanes(ints, sum_y));
}

Point sum_pushes(const CrowdCells& cells, std::uint32_t place) {
  const CrowdLayout& layout = cells.layout;
  const std::int32_t last_row = layout.highest_row(cells.y[place]);
  Sum sum;
  for (std::int32_t row = layout.lowest_row(cells.y[place]); row <= last_row; ++row) {
    const std::uint32_t cell = layout.cell(cells.x[place], row);
    const std::uint32_t end = cells.starts[cell + 2];
    for (std::uint32_t first = cells.starts[cell - 1]; first < end; first += most_terms) {
      add_pushes(cells, place, first, std::min(end, first + most_terms), sum);
    }
  }
  return Point{static_cast<float>(sum.x), static_cast<float>(sum.y)} * layout.unit;
}

}  // namespace
}  // namespace fuzzysim::nav::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fuzzysim::nav {

HWY_EXPORT(list_suspects);
HWY_EXPORT(sum_pushes);

std::size_t CrowdCells::find_suspects(std::uint32_t first, std::uint32_t count,
                                      std::uint32_t* suspects) const {
  return HWY_DYNAMIC_DISPATCH(list_suspects)(*this, first, count, suspects);
}

Point CrowdCells::push(std::uint32_t place) const {
  return HWY_DYNAMIC_DISPATCH(sum_pushes)(*this, place);
}

}  // namespace fuzzysim::nav
#endif
