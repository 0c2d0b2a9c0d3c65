// The two searches behind Combs' method. Neither knows about fuzzy systems.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace fuzzysim::inspect {

struct Choice {
  std::vector<std::uint32_t> picks;
  double error = 0;
};

/// One of `options` for each place of `start`, for least error. It tries all if `tries` allows, and
/// else descends from `start` and from shaken copies of the best so far.
Choice least_error_choice(std::vector<std::uint32_t> start, std::uint32_t options,
                          std::size_t tries,
                          const std::function<double(std::span<const std::uint32_t>)>& error);

/// The factors for `columns` whose sum is nearest to `target`; of several, those nearest `start`.
std::vector<double> least_squares(std::span<const std::vector<double>> columns,
                                  std::vector<double> target, std::vector<double> start);

}  // namespace fuzzysim::inspect
