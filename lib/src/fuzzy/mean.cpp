#include "fuzzy/mean.hpp"

#include <limits>
#include <variant>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fuzzy/mean.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fuzzysim::fuzzy::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, max_lanes>;
using Vector = hn::Vec<Floats>;

/// One vector's worth of rows, across all columns.
struct Rows {
  const Column* columns;
  std::size_t first;

  HWY_INLINE Vector operator[](std::size_t slot) const {
    return hn::Load(Floats(), &columns[slot].rows[first]);
  }
};

HWY_INLINE void weigh(const std::vector<WeightedPoint>& points, Rows rows, Vector& area,
                      Vector& moment) {
  for (const WeightedPoint& point : points) {
    area = hn::Add(area, rows[point.weight]);
    moment = hn::Add(moment, hn::Mul(rows[point.weight], rows[point.place]));
  }
}

HWY_INLINE void weigh(const std::vector<Slab>& slabs, Rows rows, Vector& area, Vector& moment) {
  const Floats d;
  for (const Slab& slab : slabs) {
    const Vector floor = hn::Set(d, slab.floor);
    const Vector thickness = hn::Set(d, slab.thickness);
    const Vector above_floor = hn::Sub(hn::Max(rows[slab.height], floor), floor);
    const Vector t = hn::Div(hn::Min(above_floor, thickness), thickness);
    const auto horner = [&](float coefficient, Vector higher) HWY_ATTR {
      return hn::Add(hn::Set(d, coefficient), hn::Mul(t, higher));
    };
    const Vector area_factor = horner(slab.area[0], hn::Set(d, slab.area[1]));
    const Vector moment_factor =
        horner(slab.moment[0], horner(slab.moment[1], hn::Set(d, slab.moment[2])));
    area = hn::Add(area, hn::Mul(t, area_factor));
    moment = hn::Add(moment, hn::Mul(t, moment_factor));
  }
}

template <Conjunction implication>
HWY_INLINE Vector imply(Vector height, float membership) {
  const Vector y = hn::Set(Floats(), membership);
  return implication == Conjunction::min ? hn::Min(height, y) : hn::Mul(height, y);
}

template <Disjunction aggregation>
HWY_INLINE Vector aggregate(Vector a, Vector b) {
  if constexpr (aggregation == Disjunction::max) return hn::Max(a, b);
  if constexpr (aggregation == Disjunction::sum) return hn::Add(a, b);
  return hn::Sub(hn::Add(a, b), hn::Mul(a, b));
}

/// `count` is the number of terms in the stretch, or 0 if that is known only at run time.
template <Conjunction implication, Disjunction aggregation, std::size_t count>
HWY_INLINE void weigh_stretch(const Stretch& stretch, Rows rows, Vector& area, Vector& moment) {
  const Floats d;
  const std::size_t terms = count == 0 ? stretch.heights.size() : count;
  const Slot* heights = stretch.heights.data();
  const float* end = stretch.table.data() + stretch.table.size();
  Vector own_area = hn::Zero(d);
  Vector own_moment = hn::Zero(d);
  for (const float* sample = stretch.table.data(); sample != end; sample += 1 + terms) {
    Vector y = imply<implication>(rows[heights[0]], sample[1]);
    for (std::size_t t = 1; t < terms; ++t) {
      y = aggregate<aggregation>(y, imply<implication>(rows[heights[t]], sample[1 + t]));
    }
    own_area = hn::Add(own_area, y);
    own_moment = hn::Add(own_moment, hn::Mul(y, hn::Set(d, sample[0])));
  }
  area = hn::Add(area, hn::Mul(own_area, hn::Set(d, stretch.weight)));
  moment = hn::Add(moment, hn::Mul(own_moment, hn::Set(d, stretch.weight)));
}

template <Conjunction implication, Disjunction aggregation>
HWY_INLINE void weigh_stretches(const Samples& samples, Rows rows, Vector& area, Vector& moment) {
  for (const Stretch& stretch : samples.stretches) {
    switch (stretch.heights.size()) {
      case 1: weigh_stretch<implication, aggregation, 1>(stretch, rows, area, moment); break;
      case 2: weigh_stretch<implication, aggregation, 2>(stretch, rows, area, moment); break;
      case 3: weigh_stretch<implication, aggregation, 3>(stretch, rows, area, moment); break;
      default: weigh_stretch<implication, aggregation, 0>(stretch, rows, area, moment);
    }
  }
}

template <Conjunction implication>
HWY_INLINE void weigh_implied(const Samples& samples, Rows rows, Vector& area, Vector& moment) {
  if (samples.aggregation == Disjunction::max) {
    weigh_stretches<implication, Disjunction::max>(samples, rows, area, moment);
  } else if (samples.aggregation == Disjunction::sum) {
    weigh_stretches<implication, Disjunction::sum>(samples, rows, area, moment);
  } else {
    weigh_stretches<implication, Disjunction::probor>(samples, rows, area, moment);
  }
}

HWY_INLINE void weigh(const Samples& samples, Rows rows, Vector& area, Vector& moment) {
  if (samples.implication == Conjunction::min) {
    weigh_implied<Conjunction::min>(samples, rows, area, moment);
  } else {
    weigh_implied<Conjunction::product>(samples, rows, area, moment);
  }
}

HWY_INLINE Vector centre_of(const Mean& mean, Vector area, Vector moment) {
  const Floats d;
  const Vector low = hn::Set(d, mean.low);
  const Vector high = hn::Set(d, mean.high);
  const Vector offset =
      mean.divides ? hn::Mul(hn::Div(moment, area), hn::Set(d, mean.frame.unit)) : moment;
  Vector x = hn::Add(hn::Set(d, mean.frame.origin), offset);
  // Rounding can leave it just outside the range.
  x = hn::IfThenElse(hn::Lt(x, low), low, x);
  x = hn::IfThenElse(hn::Gt(x, high), high, x);
  return hn::IfThenElse(hn::Gt(area, hn::Set(d, mean.least_area)), x, hn::Set(d, mean.fallback));
}

bool take_mean(const Mean& mean, const Column* columns, std::size_t input_count,
               std::size_t row_count, Column& out) {
  const Floats d;
  const Vector nan = hn::Set(d, std::numeric_limits<float>::quiet_NaN());
  bool all_numbers = true;
  const auto take = [&](const auto& mass) HWY_ATTR {
    for (Rows rows{columns, 0}; rows.first < row_count; rows.first += hn::Lanes(d)) {
      Vector area = hn::Zero(d);
      Vector moment = hn::Zero(d);
      weigh(mass, rows, area, moment);
      Vector x = centre_of(mean, area, moment);
      for (std::size_t i = 0; i < input_count; ++i) x = hn::IfThenElse(hn::IsNaN(rows[i]), nan, x);
      all_numbers = all_numbers && hn::AllFalse(d, hn::IsNaN(x));
      hn::Store(x, d, &out.rows[rows.first]);
    }
  };
  std::visit(take, mean.mass);
  return all_numbers;
}

}  // namespace
}  // namespace fuzzysim::fuzzy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fuzzysim::fuzzy {

HWY_EXPORT(take_mean);

bool take_mean(const Mean& mean, const Column* columns, std::size_t input_count, std::size_t rows,
               Column& out) {
  return HWY_DYNAMIC_DISPATCH(take_mean)(mean, columns, input_count, rows, out);
}

}  // namespace fuzzysim::fuzzy
#endif
