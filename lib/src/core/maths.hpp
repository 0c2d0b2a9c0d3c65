// Elementary functions with the same bits on every platform, which libm's do not have. They use
// only IEEE addition, multiplication, division and roots, and are accurate to about 1e-15.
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
double tan(double x);
double asin(double x);
double acos(double x);
double atan(double x);
double atan2(double y, double x);

/// Exact at whole powers of ten up to 1e22.
double log10(double x);
double log1p(double x);
double sinh(double x);
double cosh(double x);
double tanh(double x);
double asinh(double x);
double acosh(double x);
double atanh(double x);

}  // namespace fuzzysim::maths
