// Reading, writing and running systems in a line.
#pragma once

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "formats/formats.hpp"
#include "fuzzy/engine.hpp"
#include "support/catch.hpp"

namespace fuzzysim::formats::systems {

using Rows = std::vector<std::vector<double>>;

/// A line for each: "LINE: error: MESSAGE (HINT)".
inline std::string findings(Format format, const std::string& text) {
  Diagnostics diagnostics;
  read(format, text, 0, diagnostics);
  std::string all;
  for (const Diagnostic& each : diagnostics.located(std::vector<SourceFile>{{"file", text}})) {
    all += std::to_string(each.line) +
           (each.severity == Severity::error ? ": error: " : ": warning: ");
    all += each.message + (each.hint.empty() ? "\n" : " (" + each.hint + ")\n");
  }
  return all;
}

inline fuzzy::System load(Format format, const std::string& text) {
  Diagnostics diagnostics;
  std::vector<fuzzy::System> found = read(format, text, 0, diagnostics);
  if (found.size() != 1) FAIL(findings(format, text) << text);
  return std::move(found[0]);
}

inline std::string refusals(Format format, const fuzzy::System& system) {
  std::string all;
  for (const Refusal& each : write(format, {&system, 1}).refusals) all += each.message + "\n";
  return all;
}

inline std::string saved(Format format, const fuzzy::System& system) {
  const Written written = write(format, {&system, 1});
  if (written.text.empty()) FAIL(refusals(format, system));
  return written.text;
}

/// The outputs for rows that follow one another, each of which starts with the inputs.
inline Rows run(const fuzzy::System& system, const Rows& rows) {
  const fuzzy::Engine engine(system);
  fuzzy::Scratch scratch;
  std::vector<float> last(system.outputs.size(), NAN);
  Rows results;
  for (const std::vector<double>& row : rows) {
    const std::vector<float> given(row.begin(), row.end());
    std::vector<float> found(last.size());
    std::vector<const float*> inputs(system.inputs.size());
    std::vector<float*> outputs(found.size());
    for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i] = &given.at(i);
    for (std::size_t i = 0; i < outputs.size(); ++i) outputs[i] = &found[i];
    engine.evaluate_series(inputs, outputs, 1, scratch, last);
    results.emplace_back(found.begin(), found.end());
  }
  return results;
}

inline double value(const fuzzy::System& system, const std::vector<double>& row) {
  return run(system, {row})[0][0];
}

inline bool has(std::string_view text, std::string_view part) {
  if (text.find(part) != std::string_view::npos) return true;
  UNSCOPED_INFO(text);
  return false;
}

/// With the first `old` replaced.
inline std::string with(std::string text, std::string_view old, std::string_view fresh) {
  REQUIRE(has(text, old));
  return text.replace(text.find(old), old.size(), fresh);
}

}  // namespace fuzzysim::formats::systems
