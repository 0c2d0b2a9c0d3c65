// Running a system on many rows, within a budget that does not depend on the machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "inspect/subject.hpp"

namespace fuzzysim::inspect {

struct Rows {
  Rows(std::size_t column_count, std::size_t row_count)
      : columns(column_count, std::vector<float>(row_count)), count(row_count) {}

  std::vector<std::vector<float>> columns;
  std::size_t count;
};

/// Every combination of one value from each list. The first column changes fastest.
Rows grid(std::span<const std::vector<double>> values);

enum class Spread : std::uint8_t { midpoints, end_to_end };

/// At most `most` rows: a grid, or a scattering where a grid would step over terms.
Rows spread_rows(const fuzzy::System& system, std::size_t most, Spread spread);

/// The outputs for rows of inputs.
Rows evaluate(const Subject& subject, const Rows& inputs);
fuzzy::Explanation explain(const Subject& subject, std::span<const double> inputs);

/// A system that is quick to run, and whose outputs are NaN just where no rule of `system` fires.
fuzzy::System firing_probe(fuzzy::System system);

/// Whether the output is likely to be integrated from samples.
bool is_sampled(const fuzzy::System& system, const fuzzy::Output& output);
/// Roughly how many steps one row takes. A step is a fraction of a nanosecond.
double row_cost(const fuzzy::System& system);
/// How many rows `steps` pay for, kept between `least` and `most`.
std::size_t affordable_rows(const fuzzy::System& system, double steps, std::size_t least,
                            std::size_t most);

/// Evenly spread over [0, 1), and always the same for the same arguments.
double scatter(std::uint64_t stream, std::uint64_t index);
/// Likewise, among the whole numbers below `count`.
std::size_t scatter_below(std::size_t count, std::uint64_t stream, std::uint64_t index);

}  // namespace fuzzysim::inspect
