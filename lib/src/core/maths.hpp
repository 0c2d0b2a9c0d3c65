// Elementary functions with the same bits on every platform, which libm's do not have. They use
// only IEEE addition, multiplication and division, and are accurate to about 1e-15.
#pragma once

namespace fuzzysim::maths {

inline constexpr double pi = 3.141592653589793;

double exp(double x);
double log(double x);
/// Exact where a whole power of a whole number fits a double.
double pow(double base, double exponent);
/// Of radians; NaN beyond 1e9, where a double no longer places the angle accurately.
double sin(double x);
double cos(double x);

}  // namespace fuzzysim::maths
