#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/fcl.hpp"
#include "fuzzy/engine.hpp"
#include "support/catch.hpp"

namespace fuzzysim::test::fcl {

struct Loaded {
  std::vector<fuzzy::System> systems;
  std::string errors;  ///< "LINE: MESSAGE; HINT" for each.
  std::string warnings;
};

inline Loaded load(std::string_view text) {
  Diagnostics diagnostics;
  Loaded loaded{formats::read_fcl(text, 0, diagnostics), {}, {}};
  const std::vector<SourceFile> files{{"test.fcl", std::string(text)}};
  for (const Diagnostic& each : diagnostics.located(files)) {
    (each.severity == Severity::error ? loaded.errors : loaded.warnings) +=
        std::to_string(each.line) + ": " + each.message + "; " + each.hint + "\n";
  }
  return loaded;
}

inline fuzzy::System system_of(std::string_view text) {
  Loaded loaded = load(text);
  CAPTURE(loaded.errors);
  REQUIRE(loaded.errors.empty());
  REQUIRE(loaded.systems.size() == 1);
  return std::move(loaded.systems[0]);
}

inline bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

using Row = std::vector<float>;

/// The outputs of rows that follow one another.
inline std::vector<Row> run(const fuzzy::System& system, const std::vector<Row>& rows) {
  const fuzzy::Engine engine(system);
  fuzzy::Scratch scratch;
  Row last(system.outputs.size(), std::nanf(""));
  std::vector<Row> results;
  for (const Row& row : rows) {
    Row& result = results.emplace_back(last.size());
    std::vector<const float*> inputs;
    std::vector<float*> outputs;
    for (const float& value : row) inputs.push_back(&value);
    for (float& value : result) outputs.push_back(&value);
    engine.evaluate_series(inputs, outputs, 1, scratch, last);
  }
  return results;
}

inline Row outputs_at(const fuzzy::System& system, const Row& row) { return run(system, {row})[0]; }

/// Spread over the inputs' ranges, and the same every time.
inline std::vector<Row> some_rows(const fuzzy::System& system, std::size_t count) {
  std::uint32_t state = 1;
  std::vector<Row> rows(count);
  for (Row& row : rows) {
    for (const fuzzy::Variable& input : system.inputs) {
      state = state * 1664525 + 1013904223;
      const double share = (state >> 8U) / 16777216.0;
      const double width = input.high - input.low;
      row.push_back(
          static_cast<float>(std::isfinite(width) ? input.low + share * width : 1 + share));
    }
  }
  return rows;
}

/// The greatest difference as a share of its output's range. It is 1 where only one is NaN.
inline double worst_difference(const fuzzy::System& system, const std::vector<Row>& a,
                               const std::vector<Row>& b) {
  REQUIRE(a.size() == b.size());
  double worst = 0;
  for (std::size_t row = 0; row < a.size(); ++row) {
    for (std::size_t i = 0; i < system.outputs.size(); ++i) {
      if (std::isnan(a[row][i]) && std::isnan(b[row][i])) continue;
      const double width = system.outputs[i].variable.high - system.outputs[i].variable.low;
      const double share = std::abs(a[row][i] - b[row][i]) / (std::isfinite(width) ? width : 1);
      worst = std::max(worst, std::isnan(share) ? 1 : share);
    }
  }
  return worst;
}

}  // namespace fuzzysim::test::fcl
