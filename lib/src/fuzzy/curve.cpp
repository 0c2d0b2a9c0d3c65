#include "fuzzy/curve.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>

namespace fuzzysim::fuzzy {
namespace {

Piece flat(float from, float y) { return {.from = from, .base = std::abs(y)}; }

/// Anchored at the lower end, so that small memberships keep their precision.
Piece flank(float from, Corner left, Corner right) {
  const Corner foot = left.y < right.y ? left : right;
  const Corner head = left.y < right.y ? right : left;
  return {.from = from,
          .base = std::abs(foot.y),
          .rise = head.y - foot.y,
          .anchor = foot.x,
          .run = head.x - foot.x};
}

}  // namespace

float just_above(float x) { return std::nextafter(x, std::numeric_limits<float>::infinity()); }

Curve membership_curve(const Corners& corners) {
  Curve curve{.start = membership_start(corners)};
  for_each_membership_piece(corners, [&](const Piece& piece) { curve.pieces.push_back(piece); });
  return curve;
}

float membership_start(const Corners& corners) { return std::abs(corners[0].y); }

void for_each_membership_piece(const Corners& corners, FunctionRef<void(const Piece&)> visit) {
  float top = 0;  // Of the corners that share one x.
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Corner corner = corners[i];
    const bool last = i + 1 == corners.size();
    top = std::max(top, corner.y);
    if (!last && corners[i + 1].x == corner.x) continue;

    float from = corner.x;
    if (top > corner.y) {
      visit(flat(from, top));
      from = just_above(from);
    }
    visit(last ? flat(from, corner.y) : flank(from, corner, corners[i + 1]));
    top = 0;
  }
}

}  // namespace fuzzysim::fuzzy
