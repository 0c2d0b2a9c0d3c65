#include "core/maths.hpp"

#include <cmath>
#include <cstdint>
#include <limits>

namespace fuzzysim::maths {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

// Each constant is split so that its leading parts times a whole number are exact.
constexpr double ln2_high = 0x1.62e42feep-1;
constexpr double ln2_low = 0x1.a39ef35793c76p-33;
constexpr double half_pi_high = 0x1.921fbp0;
constexpr double half_pi_middle = 0x1.5110bp-22;
constexpr double half_pi_low = 0x1.18469898cc517p-44;

/// The Taylor series of cos (`first_power` 0) or of sin x / x (1), for |x| up to pi/4.
double alternating_series(double x, int first_power) {
  double sum = 1;
  for (int n = 18 + first_power; n >= 2; n -= 2) sum = 1 - sum * (x * x / (n * (n - 1)));
  return sum;
}

double sin_after_quarter_turns(double x, std::int64_t turns) {
  if (!(std::fabs(x) <= 1e9)) return undefined;
  const double quarters = std::floor(x * (2 / pi) + 0.5);
  const double rest =
      x - quarters * half_pi_high - quarters * half_pi_middle - quarters * half_pi_low;
  const std::int64_t quadrant = (static_cast<std::int64_t>(quarters) + turns) & 3;
  const double value =
      (quadrant & 1) != 0 ? alternating_series(rest, 0) : rest * alternating_series(rest, 1);
  return quadrant >= 2 ? -value : value;
}

/// eˣ − 1, without losing a small x.
double exp_minus_one(double x) {
  if (!(std::fabs(x) < 0.35)) return exp(x) - 1;
  double sum = 1;
  for (int n = 15; n >= 2; --n) sum = 1 + sum * (x / n);
  return x * sum;
}

/// Beyond this, 1 is lost beside x².
constexpr double huge = 1e9;

}  // namespace

double exp(double x) {
  if (std::isnan(x)) return x;
  if (x > 710) return infinity;
  if (x < -746) return 0;
  const double doublings = std::floor(x / (ln2_high + ln2_low) + 0.5);
  const double rest = x - doublings * ln2_high - doublings * ln2_low;
  double sum = 1;
  for (int n = 14; n >= 1; --n) sum = 1 + sum * (rest / n);
  return std::ldexp(sum, static_cast<int>(doublings));
}

double log(double x) {
  if (!(x >= 0)) return undefined;
  if (x == 0) return -infinity;
  if (x == infinity) return x;
  int doublings = 0;
  double fraction = std::frexp(x, &doublings);
  if (fraction < 0.7071067811865476) {
    fraction *= 2;
    --doublings;
  }
  // log f = 2 atanh s, whose series is short because |s| < 0.18.
  const double s = (fraction - 1) / (fraction + 1);
  double sum = 0;
  for (int n = 23; n >= 1; n -= 2) sum = 1.0 / n + s * s * sum;
  return doublings * ln2_high + (2 * s * sum + doublings * ln2_low);
}

double pow(double base, double exponent) {
  if (std::isnan(base) || std::isnan(exponent)) return undefined;
  const bool whole = std::floor(exponent) == exponent;
  if (whole && std::fabs(exponent) <= 64) {
    double result = 1;
    for (auto rest = static_cast<unsigned>(std::fabs(exponent)); rest != 0; rest >>= 1) {
      if ((rest & 1) != 0) result *= base;
      base *= base;
    }
    return exponent < 0 ? 1 / result : result;
  }
  if (base < 0 && !whole) return undefined;
  if (exponent == 0.5) return std::sqrt(base);
  const double size = exp(exponent * log(std::fabs(base)));
  return base < 0 && std::floor(exponent / 2) * 2 != exponent ? -size : size;
}

double sin(double x) { return sin_after_quarter_turns(x, 0); }
double cos(double x) { return sin_after_quarter_turns(x, 1); }
double tan(double x) { return sin(x) / cos(x); }

double asin(double x) { return atan2(x, std::sqrt((1 - x) * (1 + x))); }
double acos(double x) { return atan2(std::sqrt((1 - x) * (1 + x)), x); }

double atan(double x) {
  if (std::fabs(x) > 1) return std::copysign(pi / 2, x) - atan(1 / x);
  // Halving the angle twice leaves |x| < 0.2, where the series is short.
  for (int halving = 0; halving < 2; ++halving) x /= 1 + std::sqrt(1 + x * x);
  double sum = 0;
  for (int n = 25; n >= 1; n -= 2) sum = 1.0 / n - x * x * sum;
  return 4 * x * sum;
}

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return undefined;
  double angle = 0;
  if (y != 0) angle = std::fabs(y) == std::fabs(x) ? pi / 4 : atan(std::fabs(y / x));
  return std::copysign(std::signbit(x) ? pi - angle : angle, y);
}

double log10(double x) {
  const double result = log(x) / 2.302585092994046;
  const double whole = std::floor(result + 0.5);
  return std::fabs(whole) <= 22 && pow(10, whole) == x ? whole : result;
}

double log1p(double x) {
  const double sum = 1 + x;
  // The quotient makes up for what the sum lost in rounding.
  return sum == 1 || x == infinity ? x : log(sum) * (x / (sum - 1));
}

double sinh(double x) {
  if (std::fabs(x) > 20) return std::copysign(cosh(x), x);
  return (exp_minus_one(x) - exp_minus_one(-x)) / 2;
}

double cosh(double x) {
  const double root = exp(std::fabs(x) / 2);
  return root / 2 * root + 0.5 / root / root;
}

double tanh(double x) {
  const double less = exp_minus_one(-2 * std::fabs(x));
  return std::copysign(less / (less + 2), x);
}

double asinh(double x) {
  const double size = std::fabs(x);
  if (size > huge) return std::copysign(log(size) + log(2), x);
  return std::copysign(log1p(size + x * x / (1 + std::sqrt(1 + x * x))), x);
}

double acosh(double x) {
  if (x < 1) return undefined;
  return x > huge ? log(x) + log(2) : log1p(x - 1 + std::sqrt((x - 1) * (x + 1)));
}

double atanh(double x) {
  const double size = std::fabs(x);
  return std::copysign(log1p(2 * size / (1 - size)) / 2, x);
}

}  // namespace fuzzysim::maths
