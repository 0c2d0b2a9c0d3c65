// The shapes of concluded terms, worked out once in double precision.
#pragma once

#include <span>
#include <vector>

#include "fuzzy/logic.hpp"
#include "fuzzy/system.hpp"

namespace fuzzysim::fuzzy {

struct Vertex {
  double x = 0;
  double y = 0;
};

/// From one end of a range to the other. Vertices that share an x are a vertical edge.
using Outline = std::vector<Vertex>;

/// The height at `x` of the line through two vertices that differ in x.
inline double height_between(Vertex left, Vertex right, double x) {
  return left.y + (x - left.x) / (right.x - left.x) * (right.y - left.y);
}

/// The part of a term, which must have Corners, that lies within a variable's range.
Outline outline_of(const Term& term, const Variable& variable);

/// Where hedges bend a flank, the result follows it in chords that stray by at most 1e-4.
Outline reshaped(const Outline& outline, std::span<const Hedge> hedges);

}  // namespace fuzzysim::fuzzy
