#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "inspect/axis.hpp"

namespace fuzzysim::inspect {

/// The values of one output that a simpler system should come close to.
struct Target {
  Target(const std::vector<float>& column, const fuzzy::Output& output) : values(column) {
    for (const double value : values) {
      if (std::isfinite(value)) span = {std::min(span.low, value), std::max(span.high, value)};
    }
    if (span.low > span.high) span = extent(output.variable);
    miss = std::max(span.width(), extent(output.variable).width());
  }

  double error(std::size_t row, double value) const {
    if (!std::isfinite(values[row])) return 0;
    return std::isfinite(value) ? std::abs(value - values[row]) : miss;
  }

  /// It is 0 where rounding would explain it.
  double squared_error(const std::vector<float>& found) const {
    double sum = 0;
    for (std::size_t row = 0; row < found.size(); ++row) {
      const double own = error(row, found[row]);
      sum += own * own;
    }
    return sum > 1e-12 * miss * miss * static_cast<double>(found.size()) ? sum : 0;
  }

  double mean(const std::vector<double>& weights) const {
    double sum = 0;
    double weight = 0;
    for (std::size_t row = 0; row < values.size(); ++row) {
      if (!std::isfinite(values[row])) continue;
      sum += weights[row] * values[row];
      weight += weights[row];
    }
    return weight > 0 ? sum / weight : span.at(0.5);
  }

  const std::vector<float>& values;
  Interval span{fuzzy::infinity, -fuzzy::infinity};
  double miss = 0;  ///< The error of giving no value at all.
};

}  // namespace fuzzysim::inspect
