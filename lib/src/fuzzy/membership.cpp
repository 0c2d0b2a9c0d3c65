#include "fuzzy/membership.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "fuzzy/curve.hpp"
#include "fuzzy/shapes.hpp"
#include "fuzzy/steps.hpp"

namespace fuzzysim::fuzzy {
namespace {

constexpr float no_float = std::numeric_limits<float>::quiet_NaN();

bool reads_variables(const Formula& formula) {
  return formula.op == Formula::Op::input || formula.op == Formula::Op::output ||
         std::any_of(formula.parts.begin(), formula.parts.end(),
                     [](const Formula& part) { return reads_variables(part); });
}

void straight_membership(const Corners& corners, const float* x, float* out, std::size_t n) {
  // Only a long list of points needs more, and then memory.
  std::array<Piece, 16> few;
  std::size_t count = 0;
  for_each_membership_piece(corners, [&](const Piece& piece) {
    if (count < few.size()) few[count] = piece;
    ++count;
  });
  if (count <= few.size())
    return apply_pieces(membership_start(corners), std::span(few).first(count), x, out, n);
  const Curve curve = membership_curve(corners);
  apply_pieces(curve.start, curve.pieces, x, out, n);
}

}  // namespace

void membership(const Term& term, const float* x, float* out, std::size_t n) {
  if (const auto corners = Corners::of(term)) {
    straight_membership(*corners, x, out, n);
    return;
  }
  const Figure figure(term);
  for (std::size_t i = 0; i < n; ++i) {
    const double y = figure.at(x[i]);
    out[i] = std::isnan(x[i]) || std::isnan(y) ? no_float : static_cast<float>(y);
  }
}

double membership(const Term& term, double x, std::span<const double> inputs,
                  std::span<const double> outputs) {
  return Figure(term, {inputs, outputs}).at(x);
}

bool reads_variables(const Term& term) {
  return (term.shape == Shape::linear && term.parameters.size() > 1) ||
         std::any_of(term.parameters.begin(), term.parameters.end(),
                     [](const Formula& parameter) { return reads_variables(parameter); });
}

}  // namespace fuzzysim::fuzzy
