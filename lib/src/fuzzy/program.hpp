// A system as the kernels run it: straight-line steps from the inputs to the heights of the
// concluded terms, then for each output a weighted mean.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <variant>
#include <vector>

#include "fuzzy/curve.hpp"
#include "fuzzy/system.hpp"

namespace fuzzysim::fuzzy {

/// Which column. The inputs come first, and no step writes to them.
using Slot = std::uint32_t;

/// Only `curve`, `term` and `limit` make a truth of an input. No truth is therefore ever NaN or −0,
/// the values on which CPUs disagree about the least and the greatest.
enum class Action : std::uint8_t {
  constant,    ///< constants[table]
  curve,       ///< curves[table] at a
  term,        ///< terms[table] at a; 0 for NaN
  limit,       ///< a within [0, 1]; 0 for NaN
  square,      ///< a²
  root,        ///< √a
  complement,  ///< 1 − a
  least,
  greatest,
  product,
  probor,
  sum,
  audible,   ///< a, or 0 if it is too weak for fuzzylite to fire a rule
  at_least,  ///< a, or b if that is more; for numbers that need not be truths
  at_most,
};

/// `out` is neither `a` nor `b`.
struct Step {
  Action op = Action::constant;
  Slot out = 0;
  Slot a = 0;
  Slot b = 0;
  std::uint32_t table = 0;
};

struct WeightedPoint {
  Slot weight = 0;
  Slot place = 0;
};

/// A horizontal slice of a shape. With t the share of its thickness that lies below `height`, the
/// area and the moment that it adds are polynomials in t; the arrays go from t¹ upward.
struct Slab {
  Slot height = 0;
  float floor = 0;
  float thickness = 1;
  std::array<float, 2> area{};
  std::array<float, 3> moment{};
};

/// Neighbouring samples at which the same terms are above zero.
struct Stretch {
  std::vector<Slot> heights;  ///< One for each of those terms.
  std::vector<float> table;   ///< For each sample its place, then its membership in each term.
  float weight = 1;
};

struct Samples {
  Conjunction implication = Conjunction::min;  ///< Or product.
  Disjunction aggregation = Disjunction::max;  ///< Or probor, or sum.
  std::vector<Stretch> stretches;
};

/// Places are measured from `origin` in units of `unit`, so that a range far from zero keeps its
/// precision and a wide one does not overflow.
struct Frame {
  float origin = 0;
  float unit = 1;

  static Frame of(const Variable& variable) {
    const auto low = static_cast<float>(variable.low);
    const auto high = static_cast<float>(variable.high);
    return {std::clamp(0.0F, low, high), high - low};
  }
  double place(double x) const { return (x - origin) / unit; }
};

/// One output: the centre of a mass.
struct Mean {
  std::variant<std::vector<WeightedPoint>, std::vector<Slab>, Samples> mass;
  Frame frame;
  float low = 0;
  float high = 1;
  float fallback = 0;
  float least_area = 0;     ///< With no more than this, the value is the fallback.
  bool divides = true;      ///< If not, the value is the moment itself.
  bool doubts_nan = false;  ///< A row that gives NaN must be worked out plainly.
};

struct Program {
  std::size_t input_count = 0;  ///< With the given truths.
  std::size_t column_count = 0;
  std::vector<Step> steps;
  std::vector<float> constants;
  std::vector<Curve> curves;
  std::vector<Term> terms;
  std::vector<Mean> means;
};

}  // namespace fuzzysim::fuzzy
