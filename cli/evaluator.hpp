// Where the rows of `eval` go.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "cli/systems.hpp"
#include "expr/evaluation.hpp"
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

/// A fuzzy system or a machine, as `eval` sees it.
struct Subject {
  std::string name;
  Names inputs;
  Names outputs;
  /// Takes at most a block of rows. They follow one another, and those of the call before.
  std::function<void(expr::Arguments, expr::Results, std::size_t rows)> evaluate;
  /// Why each row gives what it gives: as a table, or without a format as text.
  std::function<std::unique_ptr<Evaluator>(std::optional<trace::Format>)> explainer;
  bool takes_gaps = false;  ///< An input may be NaN or infinite.
};

Subject system_subject(const model::Model& model, std::size_t system);
Subject machine_subject(const model::Model& model, const model::LoneMachine& machine);

/// A row of outputs for each row of inputs.
std::unique_ptr<Evaluator> table_evaluator(const Subject& subject, trace::Format format,
                                           std::vector<LeadingColumn> columns);

/// Writes explanations to stdout, as text or as a table.
class Explainer : public Evaluator {
 public:
  explicit Explainer(std::optional<trace::Format> format);

  void add_row(std::span<const float> inputs, std::span<const std::string_view> passed) final;
  void flush() final;
  void finish() final;

 protected:
  /// Calls `add` for the table, and returns the text. Only one of them is used.
  virtual std::string explain(std::span<const float> inputs) = 0;
  bool tabulates() const { return table_.has_value(); }
  void add(std::string_view part, std::string_view name, std::string_view term, double value);

 private:
  os::StandardOutput stdout_;
  std::optional<trace::TableWriter> table_;
  std::uint64_t row_ = 0;
};

}  // namespace fuzzysim::cli
