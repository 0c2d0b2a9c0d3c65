// A plateau's ends are piecewise-linear functions of the level at which the unhedged term is cut.
#include <algorithm>
#include <cstddef>

#include "fuzzy/defuzzifiers.hpp"
#include "fuzzy/outline.hpp"

namespace fuzzysim::fuzzy {
namespace {

Action inverse_of(Hedge hedge) {
  if (hedge == Hedge::negation) return Action::complement;
  return hedge == Hedge::very ? Action::root : Action::square;
}

/// For a level up to the outline's peak, the x at which a walk along it first gets that high.
Curve first_reach(const Outline& outline) {
  Curve curve{.start = static_cast<float>(outline.front().x)};
  auto reached = static_cast<float>(outline.front().y);
  for (std::size_t i = 1; i < outline.size(); ++i) {
    const auto foot = static_cast<float>(outline[i - 1].y);
    const auto head = static_cast<float>(outline[i].y);
    if (head <= reached) continue;
    // A level of 0 may be a small one that was rounded, so it too starts where the term does.
    curve.pieces.push_back({.from = reached == 0 ? 0 : just_above(reached),
                            .base = static_cast<float>(outline[i - 1].x),
                            .rise = static_cast<float>(outline[i].x - outline[i - 1].x),
                            .anchor = foot,
                            .run = head - foot});
    reached = head;
  }
  return curve;
}

Value at_most(Builder& builder, Value truth, double ceiling) {
  if (ceiling >= 1) return truth;
  return builder.binary(Action::least, truth, builder.constant(static_cast<float>(ceiling)));
}

}  // namespace

std::vector<WeightedPoint> plateau_ends(const Output& output, std::span<const ClippedTerm> terms,
                                        Builder& builder) {
  std::vector<WeightedPoint> points;
  for (const ClippedTerm& clipped : terms) {
    // Under an odd number of negations the plateau is where the term is low, so turn it over.
    const bool turned =
        std::count(clipped.hedges.begin(), clipped.hedges.end(), Hedge::negation) % 2 == 1;
    Outline outline = outline_of(*clipped.term, output.variable);
    double hedged_peak = 0;
    double peak = 0;
    for (Vertex& vertex : outline) {
      hedged_peak = std::max(hedged_peak, hedged(clipped.hedges, vertex.y));
      if (turned) vertex.y = 1 - vertex.y;
      peak = std::max(peak, vertex.y);
    }
    if (hedged_peak == 0) continue;

    Value level = clipped.height;
    for (const Hedge hedge : clipped.hedges) level = builder.unary(inverse_of(hedge), level);
    if (turned) level = builder.unary(Action::complement, level);
    level = at_most(builder, level, peak);

    const Slot weight = builder.keep(at_most(builder, clipped.height, hedged_peak));
    points.push_back({weight, builder.keep(builder.curve(first_reach(outline), level))});
    std::reverse(outline.begin(), outline.end());
    points.push_back({weight, builder.keep(builder.curve(first_reach(outline), level))});
  }
  return points;
}

}  // namespace fuzzysim::fuzzy
