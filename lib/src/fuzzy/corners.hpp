#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "fuzzy/system.hpp"

namespace fuzzysim::fuzzy {

/// Of a corner or of an end of an output's range. Sums and differences of such stay finite floats.
inline constexpr double max_magnitude = 1e30;

struct Corner {
  float x = 0;
  float y = 0;
};

/// A straight term as the kernels see it. It borrows the term, and allocates nothing.
class Corners {
 public:
  /// Nothing if the term curves, moves, rises above 1 or lies beyond `max_magnitude`.
  static std::optional<Corners> of(const Term& term);

  std::size_t size() const { return size_; }
  Corner operator[](std::size_t index) const;
  std::vector<Corner> list() const;

 private:
  explicit Corners(const Term& term);
  void add(double x, double y);
  void add_trapezoid(double a, double b, double c, double d);

  const Term* term_;
  std::size_t size_ = 0;
  std::array<Corner, 4> few_{};  ///< For every shape but `points`.
};

}  // namespace fuzzysim::fuzzy
