#include "fuzzy/corners.hpp"

#include <cmath>

#include "fuzzy/shapes.hpp"

namespace fuzzysim::fuzzy {

std::optional<Corners> Corners::of(const Term& term) {
  if (!is_straight(term.shape) || term.height > 1) return std::nullopt;
  for (const Formula& parameter : term.parameters) {
    if (!parameter.constant()) return std::nullopt;
  }
  const Corners corners(term);
  if (corners.size() == 0) return std::nullopt;
  const auto limit = static_cast<float>(max_magnitude);
  if (corners[0].x < -limit || corners[corners.size() - 1].x > limit) return std::nullopt;
  return corners;
}

Corners::Corners(const Term& term) : term_(&term) {
  const auto p = [&](std::size_t index) { return term.parameters[index].value; };
  switch (term.shape) {
    case Shape::triangle: add_trapezoid(p(0), p(1), p(1), p(2)); break;
    case Shape::trapezoid: add_trapezoid(p(0), p(1), p(2), p(3)); break;
    case Shape::rectangle: add_trapezoid(p(0), p(0), p(1), p(1)); break;
    case Shape::ramp:
      if (p(0) < p(1)) add_trapezoid(p(0), p(1), infinity, infinity);
      if (p(0) > p(1)) add_trapezoid(-infinity, -infinity, p(1), p(0));
      break;
    case Shape::step:
      if (p(0) < p(1)) add_trapezoid(p(0), p(0), infinity, infinity);
      if (p(0) > p(1)) add_trapezoid(-infinity, -infinity, p(0), p(0));
      break;
    default: size_ = term.parameters.size() / 2;
  }
}

void Corners::add(double x, double y) {
  few_[size_++] = {static_cast<float>(x), static_cast<float>(y * term_->height)};
}

void Corners::add_trapezoid(double a, double b, double c, double d) {
  if (a != -infinity) {
    add(a, 0);
    add(b, 1);
  }
  if (d != infinity) {
    if (size_ == 0 || c != b) add(c, 1);
    add(d, 0);
  }
}

Corner Corners::operator[](std::size_t index) const {
  if (term_->shape != Shape::points) return few_[index];
  return {static_cast<float>(term_->parameters[2 * index].value),
          static_cast<float>(term_->parameters[2 * index + 1].value * term_->height)};
}

std::vector<Corner> Corners::list() const {
  std::vector<Corner> corners(size_);
  for (std::size_t i = 0; i < size_; ++i) corners[i] = (*this)[i];
  return corners;
}

}  // namespace fuzzysim::fuzzy
