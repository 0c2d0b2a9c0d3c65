// Piecewise-linear functions, in the form that needs no search: each piece overrides those before.
#pragma once

#include <vector>

#include "core/function_ref.hpp"
#include "fuzzy/corners.hpp"

namespace fuzzysim::fuzzy {

/// For x ≥ `from`: base + (x − anchor) / run × rise. Dividing, rather than multiplying by a slope,
/// makes the point halfway up a flank exactly 0.5, which is where a truth turns to yes.
struct Piece {
  float from = 0;
  float base = 0;
  float rise = 0;  ///< With 0 the piece is flat, even at infinity.
  float anchor = 0;
  float run = 1;
};

struct Curve {
  float start = 0;  ///< The value before the first piece, and at NaN.
  std::vector<Piece> pieces;
};

/// The least float above `x`.
float just_above(float x);

/// The curve of a term's membership. Its values lie in [0, 1] and are never −0.
Curve membership_curve(const Corners& corners);
/// The same in parts, which need no allocation.
float membership_start(const Corners& corners);
void for_each_membership_piece(const Corners& corners, FunctionRef<void(const Piece&)> visit);

}  // namespace fuzzysim::fuzzy
