// Where the rows of `eval` go.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "cli/systems.hpp"
#include "trace/table_writer.hpp"

namespace fuzzysim::cli {

class Evaluator {
 public:
  Evaluator() = default;
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;
  virtual ~Evaluator() = default;

  /// `passed` has the cells of the columns that are not inputs.
  virtual void add_row(std::span<const float> inputs, std::span<const std::string_view> passed) = 0;
  /// Writes all rows so far to stdout.
  virtual void flush() = 0;
  virtual void finish() = 0;
};

/// A column that comes before the outputs.
struct LeadingColumn {
  std::string name;
  std::optional<std::size_t> input;  ///< Or else it is passed through.
};

/// A row of outputs for each row of inputs.
std::unique_ptr<Evaluator> table_evaluator(const model::Model& model, std::size_t system,
                                           trace::Format format,
                                           std::vector<LeadingColumn> columns);
/// Why each row gives what it gives: as a table, or without a format as text.
std::unique_ptr<Evaluator> explainer(const model::Model& model, std::size_t system,
                                     std::optional<trace::Format> format);

}  // namespace fuzzysim::cli
