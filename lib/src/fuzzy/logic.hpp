// Norms, hedges and comparisons of single truths.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "fuzzy/system.hpp"

namespace fuzzysim::fuzzy {

/// Numbers closer than this are equal wherever rounding would otherwise tip a jump.
inline constexpr double tolerance = 1e-6;

inline bool close(double a, double b, double within = tolerance) {
  return a == b || std::abs(a - b) < within || (std::isnan(a) && std::isnan(b));
}
inline bool clearly_less(double a, double b, double within = tolerance) {
  return a < b && !close(a, b, within);
}
/// `op` is one of the six comparisons.
bool compare(Formula::Op op, double a, double b);

/// These two pass over a NaN.
inline double lesser(double a, double b) { return a < b || std::isnan(b) ? a : b; }
inline double greater(double a, double b) { return a > b || std::isnan(b) ? a : b; }

inline double conjoin(Conjunction norm, double a, double b) {
  switch (norm) {
    case Conjunction::min: break;
    case Conjunction::product: return a * b;
    case Conjunction::bounded: return greater(0, a + b - 1);
    case Conjunction::drastic: return close(greater(a, b), 1) ? lesser(a, b) : 0;
    case Conjunction::einstein: return a * b / (2 - (a + b - a * b));
    case Conjunction::hamacher: return close(a + b, 0) ? 0 : a * b / (a + b - a * b);
    case Conjunction::nilpotent: return clearly_less(1, a + b) ? lesser(a, b) : 0;
  }
  return lesser(a, b);
}

inline double disjoin(Disjunction norm, double a, double b) {
  switch (norm) {
    case Disjunction::max: break;
    case Disjunction::probor: return a + b - a * b;
    case Disjunction::bounded: return lesser(1, a + b);
    case Disjunction::drastic: return close(lesser(a, b), 0) ? greater(a, b) : 1;
    case Disjunction::einstein: return (a + b) / (1 + a * b);
    case Disjunction::hamacher: return close(a * b, 1) ? 1 : (a + b - 2 * a * b) / (1 - a * b);
    case Disjunction::nilpotent: return clearly_less(a + b, 1) ? greater(a, b) : 1;
    case Disjunction::normalised: return (a + b) / greater(1, a + b);
    case Disjunction::sum: return a + b;
  }
  return greater(a, b);
}

double hedged(Hedge hedge, double truth);
/// The last hedge applies first.
inline double hedged(std::span<const Hedge> hedges, double truth) {
  for (std::size_t i = hedges.size(); i-- > 0;) truth = hedged(hedges[i], truth);
  return truth;
}

/// Whether the system has fuzzylite's habits, which Habits::fuzzylite lists.
inline bool follows_fuzzylite(const System& system) {
  return std::any_of(system.blocks.begin(), system.blocks.end(),
                     [](const RuleBlock& block) { return block.habits == Habits::fuzzylite; });
}

}  // namespace fuzzysim::fuzzy
