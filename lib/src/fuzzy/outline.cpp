#include "fuzzy/outline.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>

#include "fuzzy/corners.hpp"

namespace fuzzysim::fuzzy {
namespace {

/// A term's membership just left of a place, at it, and just right of it.
struct Neighbourhood {
  double before = 0;
  double at = 0;
  double after = 0;
};

Neighbourhood around(const std::vector<Corner>& corners, float x) {
  const auto [first, last] = std::equal_range(corners.begin(), corners.end(), Corner{x, 0},
                                              [](Corner a, Corner b) { return a.x < b.x; });
  if (first != last) {
    const auto top = std::max_element(first, last, [](Corner a, Corner b) { return a.y < b.y; });
    return {first->y, top->y, (last - 1)->y};
  }
  const Corner left = first == corners.begin() ? *first : *(first - 1);
  const Corner right = first == corners.end() ? left : *first;
  const double y =
      left.x == right.x ? left.y : height_between({left.x, left.y}, {right.x, right.y}, x);
  return {y, y, y};
}

void append(Outline& outline, Vertex vertex) {
  const bool repeats =
      !outline.empty() && outline.back().x == vertex.x && outline.back().y == vertex.y;
  if (!repeats) outline.push_back(vertex);
}

bool chord_fits(Vertex left, Vertex right, std::span<const Hedge> hedges) {
  const double first = hedged(hedges, left.y);
  const double last = hedged(hedges, right.y);
  // Tighter near the ground, which is all that is left of a term whose rule barely fires.
  const double allowed = 1e-4 * std::sqrt(std::max(first, last));
  // Stacked hedges can bend both ways, and then meet the chord in its middle.
  for (const double share : {0.25, 0.5, 0.75}) {
    const double curved = hedged(hedges, left.y + share * (right.y - left.y));
    if (std::abs(curved - (first + share * (last - first))) > allowed) return false;
  }
  return true;
}

/// Appends all of a reshaped flank but its left end.
void append_chords(Outline& outline, Vertex left, Vertex right, std::span<const Hedge> hedges,
                   int halvings_left) {
  if (halvings_left == 0 || left.x == right.x || chord_fits(left, right, hedges)) {
    outline.push_back({right.x, hedged(hedges, right.y)});
    return;
  }
  const Vertex middle{(left.x + right.x) / 2, (left.y + right.y) / 2};
  append_chords(outline, left, middle, hedges, halvings_left - 1);
  append_chords(outline, middle, right, hedges, halvings_left - 1);
}

}  // namespace

Outline outline_of(const Term& term, const Variable& variable) {
  const std::optional<Corners> straight = Corners::of(term);
  const std::vector<Corner> corners = straight ? straight->list() : std::vector<Corner>(1);
  const auto low = static_cast<float>(variable.low);
  const auto high = static_cast<float>(variable.high);
  Outline outline;
  const auto append_place = [&](float x) {
    const Neighbourhood y = around(corners, x);
    if (x > low) append(outline, {x, y.before});
    append(outline, {x, y.at});
    if (x < high) append(outline, {x, y.after});
  };
  append_place(low);
  for (const Corner corner : corners) {
    if (corner.x > outline.back().x && corner.x < high) append_place(corner.x);
  }
  append_place(high);
  return outline;
}

Outline reshaped(const Outline& outline, std::span<const Hedge> hedges) {
  // A root is upright at its foot, where no chord fits; by this depth the misfit has no area.
  constexpr int max_halvings = 18;
  Outline result{{outline.front().x, hedged(hedges, outline.front().y)}};
  for (std::size_t i = 1; i < outline.size(); ++i) {
    append_chords(result, outline[i - 1], outline[i], hedges, max_halvings);
  }
  return result;
}

}  // namespace fuzzysim::fuzzy
