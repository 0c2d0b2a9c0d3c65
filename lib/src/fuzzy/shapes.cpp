#include "fuzzy/shapes.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"
#include "fuzzy/logic.hpp"

namespace fuzzysim::fuzzy {
namespace {

double square(double x) { return x * x; }

bool same_float(double a, double b) {
  return static_cast<float>(a) == static_cast<float>(b) && std::isfinite(static_cast<float>(a));
}

double trapezoid(double x, double a, double b, double c, double d) {
  if (x < a || x > d) return 0;
  if (x < b) return a == -infinity ? 1 : (x - a) / (b - a);
  if (x <= c || d == infinity) return 1;
  return (d - x) / (d - c);
}

double ramp(double x, double start, double end) {
  return start == end ? 0 : std::clamp((x - start) / (end - start), 0.0, 1.0) + 0.0;
}

double step(double x, double start, double direction) {
  return (direction > start && x >= start) || (direction < start && x <= start) ? 1 : 0;
}

double gaussian(double x, double mean, double deviation) {
  return maths::exp(-square((x - mean) / deviation) / 2);
}

double gaussian_tail(double beyond, double deviation) {
  return beyond > 0 ? gaussian(beyond, 0, deviation) : 1;
}

double cosine(double offset, double width) {
  return std::abs(offset) > width / 2 ? 0 : (1 + maths::cos(2 * maths::pi * offset / width)) / 2;
}

double concave(double x, double inflection, double end) {
  const bool reached = inflection <= end ? x >= end : x <= end;
  return reached ? 1 : std::abs((end - inflection) / (2 * end - inflection - x));
}

double sigmoid(double x, double inflection, double slope) {
  return 1 / (1 + maths::exp(slope * (inflection - x)));
}

double s_shape(double x, double start, double end) {
  if (x <= start) return 0;
  if (x <= (start + end) / 2) return 2 * square((x - start) / (end - start));
  return x < end ? 1 - 2 * square((x - end) / (end - start)) : 1;
}

double z_shape(double x, double start, double end) {
  if (x <= start) return 1;
  if (x <= (start + end) / 2) return 1 - 2 * square((x - start) / (end - start));
  return x < end ? 2 * square((x - end) / (end - start)) : 0;
}

}  // namespace

std::size_t Figure::points_before(double x) const {
  std::size_t first = 0;
  std::size_t last = term_.parameters.size() / 2;
  while (first < last) {
    const std::size_t middle = (first + last) / 2;
    if (parameter(2 * middle) < x) {
      first = middle + 1;
    } else {
      last = middle;
    }
  }
  return first;
}

double Figure::between_points(double x) const {
  const std::size_t size = term_.parameters.size();
  std::size_t i = 2 * points_before(x);
  if (i == size) return parameter(size - 1);
  if (parameter(i) == x) {
    double top = 0;
    for (; i < size && parameter(i) == x; i += 2) top = std::max(top, parameter(i + 1));
    return top;
  }
  if (i == 0) return parameter(1);
  const double share = (x - parameter(i - 2)) / (parameter(i) - parameter(i - 2));
  return parameter(i - 1) + share * (parameter(i + 1) - parameter(i - 1));
}

double Figure::unscaled_at(double x) const {
  const auto p = [&](std::size_t index) { return parameter(index); };
  const std::size_t size = term_.parameters.size();
  double y = 0;
  switch (term_.shape) {
    case Shape::points: return between_points(x);
    case Shape::triangle: return trapezoid(x, p(0), p(1), p(1), p(2));
    case Shape::trapezoid: return trapezoid(x, p(0), p(1), p(2), p(3));
    case Shape::rectangle: return trapezoid(x, p(0), p(0), p(1), p(1));
    case Shape::ramp: return ramp(x, p(0), p(1));
    case Shape::step: return step(x, p(0), p(1));
    case Shape::singletons:
      for (std::size_t i = 0; i < size; i += 2) {
        if (same_float(p(i), x)) y = std::max(y, p(i + 1));
      }
      return y;
    case Shape::gaussian: return gaussian(x, p(0), p(1));
    case Shape::gaussian_product:
      return gaussian_tail(p(0) - x, p(1)) * gaussian_tail(x - p(2), p(3));
    case Shape::bell: return 1 / (1 + maths::pow(std::abs((x - p(0)) / p(1)), 2 * p(2)));
    case Shape::cosine: return cosine(x - p(0), p(1));
    case Shape::spike: return maths::exp(-std::abs(10 / p(1) * (x - p(0))));
    case Shape::concave: return concave(x, p(0), p(1));
    case Shape::sigmoid: return sigmoid(x, p(0), p(1));
    case Shape::sigmoid_difference:
      return std::abs(sigmoid(x, p(0), p(1)) - sigmoid(x, p(3), p(2)));
    case Shape::sigmoid_product: return sigmoid(x, p(0), p(1)) * sigmoid(x, p(3), p(2));
    case Shape::s_shape: return s_shape(x, p(0), p(1));
    case Shape::z_shape: return z_shape(x, p(0), p(1));
    case Shape::pi_shape: return s_shape(x, p(0), p(1)) * z_shape(x, p(2), p(3));
    case Shape::linear:
      for (std::size_t i = 0; i + 1 < size; ++i) {
        y += p(i) * (i < values_.inputs.size() ? values_.inputs[i] : no_value);
      }
      return y + p(size - 1);
    case Shape::constant:
    case Shape::formula: break;
  }
  return calculate(term_.parameters[0], x, values_);
}

double Figure::exactly_at(double x) const {
  if (std::isnan(x) && !is_function(term_.shape)) return no_value;
  return term_.height * unscaled_at(x);
}

double Figure::at(double x) const {
  if (!is_straight(term_.shape)) return exactly_at(x);
  std::size_t first = 0;
  std::size_t end = term_.parameters.size();
  std::size_t stride = 1;
  if (term_.shape == Shape::points) {
    const std::size_t next = 2 * points_before(x);
    first = std::max<std::size_t>(next, 2) - 2;
    end = std::min(end, next + 2);
    stride = 2;
  }
  for (std::size_t i = first; i < end; i += stride) {
    const double corner = parameter(i);
    if (same_float(corner, x)) return exactly_at(corner);
  }
  return exactly_at(x);
}

double Figure::points_reaching(double level) const {
  const std::size_t size = term_.parameters.size();
  const bool rises = parameter(1) < parameter(size - 1);
  // Walks from the low end to the high one.
  const auto index = [&](std::size_t i) { return rises ? i : size - 2 - i; };
  level = std::min(level, parameter(index(size - 2) + 1));
  for (std::size_t i = 2; i < size; i += 2) {
    const double foot = parameter(index(i - 2) + 1);
    const double head = parameter(index(i) + 1);
    if (head < level || head == foot) continue;
    const double from = parameter(index(i - 2));
    return from + std::max(level - foot, 0.0) / (head - foot) * (parameter(index(i)) - from);
  }
  return no_value;
}

double Figure::reaching(double level, const Variable& variable) const {
  level = std::min(level / term_.height, 1.0);
  if (term_.shape == Shape::points) return points_reaching(level);
  const double a = parameter(0);
  const double b = parameter(1);
  switch (term_.shape) {
    case Shape::ramp: return a + level * (b - a);
    case Shape::concave: return 2 * b - a - (b - a) / level;
    case Shape::s_shape: return a + hedged(Hedge::seldom, level) * (b - a);
    case Shape::z_shape: return b - hedged(Hedge::seldom, level) * (b - a);
    case Shape::sigmoid:
      if (level == 1) return b >= 0 ? variable.high : variable.low;
      return a - maths::log(1 / level - 1) / b;
    default: return a;
  }
}

double Figure::fuzzylite_reaching(double level, const Variable& variable) const {
  if (term_.shape == Shape::points || term_.shape == Shape::step || !is_monotonic(term_)) {
    return at(level);
  }
  const double a = parameter(0);
  const double b = parameter(1);
  if (term_.shape == Shape::ramp) return a + level * (b - a);
  if (term_.shape == Shape::concave) return 2 * b - a - (b - a) / at(level);
  if (term_.shape == Shape::sigmoid) {
    if (close(level, 1)) return b >= 0 ? variable.high : variable.low;
    if (close(level, 0)) return b >= 0 ? variable.low : variable.high;
    return a - maths::log(1 / level - 1) / b;
  }
  const double risen = term_.shape == Shape::s_shape ? level : 1 - level;
  const double first = a + std::sqrt(risen / 2) * std::abs(b - a);
  const double second = b + std::sqrt((1 - risen) / 2) * std::abs(b - a);
  return std::abs(level - at(first)) < std::abs(level - at(second)) ? first : second;
}

bool is_monotonic(const Term& term) {
  switch (term.shape) {
    case Shape::ramp:
    case Shape::step:
    case Shape::concave:
    case Shape::sigmoid:
    case Shape::s_shape:
    case Shape::z_shape: return true;
    case Shape::points: break;
    default: return false;
  }
  bool rises = false;
  bool falls = false;
  for (std::size_t i = 3; i < term.parameters.size(); i += 2) {
    rises = rises || term.parameters[i].value > term.parameters[i - 2].value;
    falls = falls || term.parameters[i].value < term.parameters[i - 2].value;
  }
  return rises != falls;
}

}  // namespace fuzzysim::fuzzy
