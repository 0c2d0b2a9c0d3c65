#include "fuzzy/logic.hpp"

#include "core/maths.hpp"

namespace fuzzysim::fuzzy {

namespace {

/// Rounding in a norm can leave a truth just outside [0, 1].
double root(double x) { return x < 0 && close(x, 0) ? 0 : std::sqrt(x); }

}  // namespace

bool compare(Formula::Op op, double a, double b) {
  switch (op) {
    case Formula::Op::lt: return clearly_less(a, b);
    case Formula::Op::le: return a < b || close(a, b);
    case Formula::Op::gt: return clearly_less(b, a);
    case Formula::Op::ge: return a > b || close(a, b);
    case Formula::Op::eq: return close(a, b);
    default: return !close(a, b);
  }
}

double hedged(Hedge hedge, double truth) {
  const double rest = 1 - truth;
  switch (hedge) {
    case Hedge::very: return truth * truth;
    case Hedge::fairly: return root(truth);
    case Hedge::extremely: return truth <= 0.5 ? 2 * truth * truth : 1 - 2 * rest * rest;
    case Hedge::seldom: return truth <= 0.5 ? root(truth / 2) : 1 - root(rest / 2);
    case Hedge::cubed: return truth * truth * truth;
    case Hedge::cube_root: return truth == 0 ? 0 : maths::pow(truth, 1.0 / 3);
    case Hedge::negation: break;
  }
  return rest;
}

}  // namespace fuzzysim::fuzzy
