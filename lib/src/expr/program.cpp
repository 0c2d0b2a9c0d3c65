#include "expr/program.hpp"

#include <cmath>
#include <limits>

#include "core/maths.hpp"

namespace fuzzysim::expr {

double apply(Op op, double a, double b, double c) {
  constexpr double undefined = std::numeric_limits<double>::quiet_NaN();
  const auto if_defined = [&](double result) {
    return std::isnan(a) || std::isnan(b) ? undefined : result;
  };
  switch (op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return b == 0 ? undefined : a / b;
    case Op::min: return if_defined(b < a ? b : a);
    case Op::max: return if_defined(a < b ? b : a);
    case Op::abs: return std::fabs(a);
    case Op::floor: return std::floor(a) + 0.0;
    case Op::sqrt: return std::sqrt(a);
    case Op::less: return if_defined(static_cast<double>(a < b));
    case Op::less_equal: return if_defined(static_cast<double>(a <= b));
    case Op::equal: return if_defined(static_cast<double>(a == b));
    case Op::both: return a == 0 || b == 0 ? 0 : apply(Op::min, a, b, c);
    case Op::either: return a == 1 || b == 1 ? 1 : apply(Op::max, a, b, c);
    case Op::select:
      if (std::isnan(a)) return undefined;
      return a >= 0.5 ? b : c;
    case Op::otherwise: return std::isnan(a) ? b : a;
    case Op::exp: return maths::exp(a);
    case Op::log: return maths::log(a);
    case Op::pow: return maths::pow(a, b);
    case Op::sin: return maths::sin(a);
    case Op::cos: return maths::cos(a);
    case Op::constant:
    case Op::input:
    case Op::host:
    case Op::check: break;
  }
  return undefined;
}

}  // namespace fuzzysim::expr
