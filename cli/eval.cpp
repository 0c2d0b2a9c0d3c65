#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/console.hpp"
#include "cli/flags.hpp"
#include "core/text.hpp"
#include "model/inference.hpp"
#include "trace/csv_reader.hpp"

namespace fuzzysim::cli {
namespace {

using Names = std::vector<std::string>;
using Given = std::vector<std::optional<float>>;

std::size_t place_of(const std::string& name, const Names& names) {
  const auto exact = std::find(names.begin(), names.end(), name);
  if (exact != names.end()) return exact - names.begin();
  return std::find_if(names.begin(), names.end(),
                      [&](const std::string& each) { return lower(each) == lower(name); }) -
         names.begin();
}

std::size_t choose_system(const model::Model& model, const std::optional<std::string>& name) {
  Names names;
  for (const model::FuzzySystem& system : model.systems)
    names.push_back(system.engine.system().name);
  const std::string& file = model.files[0].name;
  if (names.empty()) throw InputError(fmt::format("'{}' has no fuzzy system to evaluate", file));
  if (!name && names.size() > 1) {
    throw InputError(fmt::format("'{}' has several systems; add --name with one of: {}", file,
                                 fmt::join(names, ", ")));
  }
  const std::size_t place = name ? place_of(*name, names) : 0;
  if (place < names.size()) return place;
  throw InputError(
      fmt::format("no fuzzy system '{}'; {}", *name, suggestion_or_list(*name, names)));
}

Given given_values(const Names& assignments, const Names& inputs) {
  Given given(inputs.size());
  for (const std::string& assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos)
      throw InputError(fmt::format("expected NAME=VALUE, not '{}'", assignment));
    const std::string name(trim(assignment.substr(0, equals)));
    const std::size_t input = place_of(name, inputs);
    if (input == inputs.size())
      throw InputError(fmt::format("no input '{}'; {}", name, suggestion_or_list(name, inputs)));
    if (given[input]) throw InputError(fmt::format("'{}' is given twice", name));
    const auto value = parse_number(trim(std::string_view(assignment).substr(equals + 1)));
    if (!value || !std::isfinite(static_cast<float>(*value))) {
      throw InputError(
          fmt::format("'{}' needs a number, not '{}'", name, assignment.substr(equals + 1)));
    }
    given[input] = static_cast<float>(*value);
  }
  return given;
}

/// Gathers rows, and writes each with its outputs once a block is full.
class Evaluator {
 public:
  Evaluator(const model::Model& model, std::size_t system, trace::Format format,
            const Names& columns)
      : inference_(model), system_(system), writer_(format, columns, stdout_) {
    const fuzzy::System& declared = model.systems[system].engine.system();
    blocks_.resize(declared.inputs.size() + declared.outputs.size());
    for (expr::Block& block : blocks_) {
      if (inputs_.size() < declared.inputs.size()) {
        inputs_.push_back(block.lanes.data());
      } else {
        outputs_.push_back(block.lanes.data());
      }
    }
  }

  void set_input(std::size_t input, float value) { blocks_[input].lanes[rows_] = value; }
  void end_row() {
    if (++rows_ == expr::block_size) write_block();
  }
  void flush() {
    write_block();
    writer_.flush();
  }
  void finish() {
    write_block();
    writer_.finish();
  }

 private:
  void write_block() {
    stop_if_interrupted();
    if (rows_ > 0) inference_.evaluate(system_, inputs_, outputs_, rows_);
    for (std::size_t row = 0; row < rows_; ++row) {
      for (const expr::Block& block : blocks_) writer_.add(block.lanes[row]);
      writer_.end_row();
    }
    rows_ = 0;
  }

  model::Inference inference_;
  std::size_t system_;
  os::StandardOutput stdout_;
  trace::TableWriter writer_;
  std::vector<expr::Block> blocks_;  ///< The inputs, then the outputs.
  std::vector<const float*> inputs_;
  std::vector<float*> outputs_;
  std::size_t rows_ = 0;
};

float number_in(const trace::CsvReader& reader, std::size_t column) {
  const auto value = static_cast<float>(reader.number(column));
  if (!std::isfinite(value)) reader.fail(column, "this number is too large");
  return value;
}

void evaluate_rows(Evaluator& evaluator, os::Source& source, const std::string& name,
                   const Names& inputs, const Given& given, const Names& missing) {
  trace::CsvReader reader(source, name, missing);
  std::vector<std::size_t> columns(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (!given[i]) columns[i] = reader.column(inputs[i]);
  }
  try {
    while (reader.next_row()) {
      for (std::size_t i = 0; i < inputs.size(); ++i)
        evaluator.set_input(i, given[i] ? *given[i] : number_in(reader, columns[i]));
      evaluator.end_row();
      if (!reader.row_ready()) evaluator.flush();
    }
  } catch (const InputError&) {
    evaluator.flush();
    throw;
  }
}

Status eval(const Arguments& arguments) {
  const trace::Format format = table_format(arguments).format;
  const model::Model model =
      model::bind(spec::load(*arguments.get("FILE")), {arguments.all("--set")});
  const std::size_t number = choose_system(model, arguments.get("--name"));
  const fuzzy::System& system = model.systems[number].engine.system();
  Names inputs;
  for (const fuzzy::Variable& input : system.inputs) inputs.push_back(input.name);
  Names columns = inputs;
  for (const fuzzy::Output& output : system.outputs) columns.push_back(output.variable.name);

  const Given given = given_values(arguments.all("VALUES"), inputs);
  Names missing;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (!given[i]) missing.push_back(inputs[i]);
  }
  std::optional<std::string> input = arguments.get("--input");
  if (!input && !arguments.has("VALUES") && !os::is_terminal(os::Stream::input)) input.emplace("-");
  if (!input && !missing.empty()) {
    throw InputError(fmt::format("'{}' needs more: add {}=..., or give CSV rows with --input",
                                 system.name, fmt::join(missing, "=... ")));
  }

  Evaluator evaluator(model, number, format, columns);
  if (!input) {
    for (std::size_t i = 0; i < given.size(); ++i) evaluator.set_input(i, *given[i]);
    evaluator.end_row();
  } else if (*input == "-") {
    os::StandardInput source;
    evaluate_rows(evaluator, source, "stdin", inputs, given, missing);
  } else {
    os::FileSource source(*input);
    evaluate_rows(evaluator, source, *input, inputs, given, missing);
  }
  evaluator.finish();
  return Status::done;
}

}  // namespace

Command eval_command() {
  return {"eval",
          "Evaluate a fuzzy system on given values, or on CSV rows",
          {spec_flag(),
           {"VALUES", Flag::Takes::any, "NAME=VALUE",
            "Inputs; with --input, those that are the same in every row"},
           {"--name", Flag::Takes::one, "NAME", "Which system, when the file has several"},
           {"--input", Flag::Takes::one, "CSV",
            "Rows with a column for each input; - or no values reads stdin"},
           table_format_flag(),
           set_flag()},
          {"eval danger.yaml distance=6 heat=0", "eval danger.yaml --input rows.csv"},
          eval};
}

}  // namespace fuzzysim::cli
