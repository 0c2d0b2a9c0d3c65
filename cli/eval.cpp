#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/console.hpp"
#include "cli/evaluator.hpp"
#include "cli/flags.hpp"
#include "trace/csv_reader.hpp"
#include "trace/fld_reader.hpp"

namespace fuzzysim::cli {
namespace {

class Evaluation {
 public:
  Evaluation(const model::Model& model, const Arguments& arguments)
      : model_(model),
        arguments_(arguments),
        number_(chosen_system(model, arguments)),
        system_(model.systems[number_].engine.system()),
        names_(input_names(system_)),
        given_(given_values(arguments.all("VALUES"), names_)) {
    for (std::size_t i = 0; i < names_.size(); ++i) {
      values_.push_back(static_cast<float>(given_[i].value_or(0)));
      if (!given_[i]) missing_.push_back(names_[i]);
    }
  }

  void of_given_values() {
    if (!missing_.empty()) {
      throw InputError(fmt::format("'{}' needs more: add {}=..., or give rows with --input",
                                   system_.name, fmt::join(missing_, "=... ")));
    }
    const auto evaluator = start({});
    evaluator->add_row(values_, {});
    evaluator->finish();
  }

  void of_rows(os::Source& source, const std::string& name) {
    trace::SniffedSource sniffed(source, missing_);
    if (sniffed.is_fld()) {
      trace::FldReader reader(sniffed, name, missing_, output_names(system_));
      return read_all(reader);
    }
    trace::CsvReader reader(sniffed, name, missing_);
    read_all(reader);
  }

 private:
  /// The inputs that were given as values follow the file's columns.
  std::unique_ptr<Evaluator> start(std::vector<LeadingColumn> columns) const {
    const trace::Format format = table_format(arguments_).format;
    if (arguments_.has("--explain")) {
      return explainer(model_, number_,
                       arguments_.has("--format") ? std::optional(format) : std::nullopt);
    }
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (given_[i]) columns.push_back({names_[i], i});
    }
    return table_evaluator(model_, number_, format, std::move(columns));
  }

  template <class Reader>
  void read_row(const Reader& reader, const std::vector<LeadingColumn>& columns) {
    passed_.clear();
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (!columns[column].input) {
        passed_.push_back(reader.text(column));
        continue;
      }
      const double number = reader.number(column);
      if (std::isfinite(number) && std::fabs(number) > std::numeric_limits<float>::max())
        reader.fail(column, "this number is too large");
      values_[*columns[column].input] = static_cast<float>(number);
    }
  }

  template <class Reader>
  void read_all(Reader& reader) {
    std::vector<LeadingColumn> columns;
    for (const std::string& name : reader.header()) columns.push_back({name});
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (given_[i]) continue;
      const std::size_t column = reader.column(names_[i]);
      if (columns[column].input)
        throw InputError(
            fmt::format("'{}' and '{}' need a column each", columns[column].name, names_[i]));
      columns[column] = {names_[i], i};
    }
    const auto evaluator = start(columns);
    try {
      while (reader.next_row()) {
        read_row(reader, columns);
        evaluator->add_row(values_, passed_);
        if (!reader.row_ready()) evaluator->flush();
      }
    } catch (const InputError&) {
      evaluator->flush();
      throw;
    }
    evaluator->finish();
  }

  const model::Model& model_;
  const Arguments& arguments_;
  std::size_t number_;
  const fuzzy::System& system_;
  Names names_;
  std::vector<std::optional<double>> given_;
  Names missing_;
  std::vector<float> values_;
  std::vector<std::string_view> passed_;
};

Status eval(const Arguments& arguments) {
  const model::Model model =
      model::bind(spec::load(*arguments.get("FILE")), {arguments.all("--set")});
  show(model.warnings);
  Evaluation evaluation(model, arguments);
  const std::optional<std::string> input = arguments.get("--input");
  if (input && *input != "-") {
    os::FileSource source(*input);
    evaluation.of_rows(source, *input);
  } else if (input || (!arguments.has("VALUES") && !os::is_terminal(os::Stream::input))) {
    os::StandardInput source;
    evaluation.of_rows(source, "stdin");
  } else {
    evaluation.of_given_values();
  }
  return Status::done;
}

}  // namespace

Command eval_command() {
  return {"eval",
          "Evaluate a fuzzy system on given values, or on rows of CSV or FLD",
          {system_file_flag(),
           {"VALUES", Flag::Takes::any, "NAME=VALUE",
            "Inputs; with --input, those that are the same in every row"},
           name_flag(),
           {"--input", Flag::Takes::one, "ROWS",
            "A file with a column for each input; - or no values reads stdin"},
           {"--explain", Flag::Takes::nothing, "",
            "Show memberships, rule strengths and the clipped output"},
           table_format_flag(),
           set_flag()},
          {"eval danger.yaml distance=6 heat=0 --explain", "eval tipper.fis --input rows.csv"},
          eval};
}

}  // namespace fuzzysim::cli
