#include <algorithm>
#include <limits>

#include "cli/console.hpp"
#include "cli/evaluator.hpp"
#include "core/text.hpp"
#include "model/inference.hpp"

namespace fuzzysim::cli {
namespace {

/// A passed column that has the name of another, such as expected outputs, gets `_in` after it.
Names header_of(const std::vector<LeadingColumn>& columns, const fuzzy::System& system) {
  const Names outputs = output_names(system);
  Names taken = input_names(system);
  taken.insert(taken.end(), outputs.begin(), outputs.end());
  Names header;
  for (const LeadingColumn& column : columns) {
    std::string& name = header.emplace_back(column.name);
    if (column.input) continue;
    while (std::count(taken.begin(), taken.end(), name) > 0) name += "_in";
    taken.push_back(name);
  }
  header.insert(header.end(), outputs.begin(), outputs.end());
  return header;
}

/// Gathers rows, and writes each with its outputs once a block is full.
class TableEvaluator final : public Evaluator {
 public:
  TableEvaluator(const model::Model& model, std::size_t system, trace::Format format,
                 std::vector<LeadingColumn> columns)
      : inference_(model),
        system_(system),
        columns_(std::move(columns)),
        writer_(format, header_of(columns_, model.systems[system].engine.system()), stdout_),
        inputs_(model.systems[system].engine.system().inputs.size()),
        outputs_(model.systems[system].engine.system().outputs.size()),
        last_(outputs_.size(), std::numeric_limits<float>::quiet_NaN()) {
    for (const expr::Block& block : inputs_) input_columns_.push_back(block.lanes.data());
    for (expr::Block& block : outputs_) output_columns_.push_back(block.lanes.data());
  }

  void add_row(std::span<const float> inputs, std::span<const std::string_view> passed) override {
    for (std::size_t i = 0; i < inputs.size(); ++i) inputs_[i].lanes[rows_] = inputs[i];
    for (const std::string_view cell : passed) {
      passed_text_ += cell;
      passed_sizes_.push_back(cell.size());
    }
    if (++rows_ == expr::block_size) write_block();
  }
  void flush() override {
    write_block();
    writer_.flush();
  }
  void finish() override {
    write_block();
    writer_.finish();
  }

 private:
  /// In JSON a cell is a number only if that keeps its text, as it would not for 007.
  void add_passed(std::string_view cell) {
    if (cell.empty()) return writer_.add_blank();
    const auto number = writer_.format() == trace::Format::csv ? std::nullopt : parse_number(cell);
    number&& number_text(*number) == cell ? writer_.add(*number) : writer_.add(cell);
  }

  void write_block() {
    stop_if_interrupted();
    if (rows_ > 0)
      inference_.evaluate_series(system_, input_columns_, output_columns_, rows_, last_);
    std::string_view passed = passed_text_;
    const std::size_t* size = passed_sizes_.data();
    for (std::size_t row = 0; row < rows_; ++row) {
      for (const LeadingColumn& column : columns_) {
        if (column.input) {
          writer_.add(inputs_[*column.input].lanes[row]);
        } else {
          add_passed(passed.substr(0, *size));
          passed.remove_prefix(*size++);
        }
      }
      for (const expr::Block& output : outputs_) writer_.add(output.lanes[row]);
      writer_.end_row();
    }
    rows_ = 0;
    passed_text_.clear();
    passed_sizes_.clear();
  }

  model::Inference inference_;
  std::size_t system_;
  std::vector<LeadingColumn> columns_;
  os::StandardOutput stdout_;
  trace::TableWriter writer_;
  std::vector<expr::Block> inputs_;
  std::vector<expr::Block> outputs_;
  std::vector<float> last_;
  std::vector<const float*> input_columns_;
  std::vector<float*> output_columns_;
  std::string passed_text_;
  std::vector<std::size_t> passed_sizes_;
  std::size_t rows_ = 0;
};

}  // namespace

std::unique_ptr<Evaluator> table_evaluator(const model::Model& model, std::size_t system,
                                           trace::Format format,
                                           std::vector<LeadingColumn> columns) {
  return std::make_unique<TableEvaluator>(model, system, format, std::move(columns));
}

}  // namespace fuzzysim::cli
