#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "fuzzy/engine.hpp"

namespace fuzzysim::fuzzy {

using Row = std::vector<float>;

/// The outputs of each row, from one call. Columns have no slack, so a sanitizer sees any overrun.
inline std::vector<Row> evaluate_rows(const Engine& engine, const std::vector<Row>& rows,
                                      Scratch& scratch) {
  const System& system = engine.system();
  const std::vector<float> blank(rows.size());
  std::vector<std::vector<float>> inputs(system.inputs.size() + system.givens.size(), blank);
  std::vector<std::vector<float>> outputs(system.outputs.size(), blank);
  std::vector<const float*> input_columns(inputs.size());
  std::vector<float*> output_columns(outputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    for (std::size_t r = 0; r < rows.size(); ++r) inputs[i][r] = rows[r].at(i);
    input_columns[i] = inputs[i].data();
  }
  for (std::size_t i = 0; i < outputs.size(); ++i) output_columns[i] = outputs[i].data();

  engine.evaluate(input_columns, output_columns, rows.size(), scratch);

  std::vector<Row> results(rows.size());
  for (std::size_t r = 0; r < rows.size(); ++r) {
    for (const std::vector<float>& output : outputs) results[r].push_back(output[r]);
  }
  return results;
}

inline std::vector<Row> evaluate_rows(const Engine& engine, const std::vector<Row>& rows) {
  Scratch scratch;
  return evaluate_rows(engine, rows, scratch);
}

inline float first_output(const System& system, const Row& row) {
  return evaluate_rows(Engine(system), {row}).front().front();
}

/// `within` grows with large numbers, and NaN agrees with NaN.
inline bool agree(double a, double b, double within) {
  return a == b || (std::isnan(a) && std::isnan(b)) ||
         std::abs(a - b) < within * (1 + std::abs(b) / 10);
}

inline std::vector<std::uint32_t> bits_of(const std::vector<Row>& rows) {
  std::vector<std::uint32_t> bits;
  for (const Row& row : rows) {
    for (const float number : row) bits.push_back(std::bit_cast<std::uint32_t>(number));
  }
  return bits;
}

}  // namespace fuzzysim::fuzzy
