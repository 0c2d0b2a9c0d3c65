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

Subject chosen_subject(const spec::Spec& spec, const model::Model& model,
                       const Arguments& arguments) {
  const Names systems = system_names(model);
  const Names machines = spec.root["machines"].keys();
  Names names = systems;
  for (const model::LoneMachine& machine : model.lone_machines) names.push_back(machine.name);
  const std::optional<std::string> name = arguments.get("--name");
  std::size_t chosen = name ? place_of(*name, names) : 0;
  if (chosen == names.size() && (name ? place_of(*name, machines) : 0) < machines.size()) {
    throw InputError(
        fmt::format("the machine '{}' has no 'inputs', so there is nothing to step it on",
                    name.value_or(machines[0])));
  }
  if (model.lone_machines.empty()) chosen = chosen_system(model, arguments);
  if (chosen == names.size()) {
    throw InputError(fmt::format("no fuzzy system or machine '{}'; {}", *name,
                                 suggestion_or_list(*name, names)));
  }
  if (!name && names.size() > 1) {
    throw InputError(fmt::format("'{}' has several things to evaluate; add --name with one of: {}",
                                 model.files[0].name, fmt::join(names, ", ")));
  }
  return chosen < systems.size()
             ? system_subject(model, chosen)
             : machine_subject(model, model.lone_machines[chosen - systems.size()]);
}

class Evaluation {
 public:
  Evaluation(const Subject& subject, const Arguments& arguments)
      : subject_(subject),
        arguments_(arguments),
        names_(subject.inputs),
        given_(given_values(arguments.all("VALUES"), names_)) {
    for (std::size_t i = 0; i < names_.size(); ++i) {
      values_.push_back(static_cast<float>(given_[i].value_or(0)));
      if (!given_[i]) missing_.push_back(names_[i]);
    }
  }

  void of_given_values() {
    if (!missing_.empty()) {
      throw InputError(fmt::format("'{}' needs more: add {}=..., or give rows with --input",
                                   subject_.name, fmt::join(missing_, "=... ")));
    }
    const auto evaluator = start({});
    evaluator->add_row(values_, {});
    evaluator->finish();
  }

  void of_rows(os::Source& source, const std::string& name) {
    trace::SniffedSource sniffed(source, missing_);
    if (sniffed.is_fld()) {
      trace::FldReader reader(sniffed, name, missing_, subject_.outputs);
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
      return subject_.explainer(arguments_.has("--format") ? std::optional(format) : std::nullopt);
    }
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (given_[i]) columns.push_back({names_[i], i});
    }
    return table_evaluator(subject_, format, std::move(columns));
  }

  template <class Reader>
  void read_row(const Reader& reader, const std::vector<LeadingColumn>& columns) {
    passed_.clear();
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (!columns[column].input) {
        passed_.push_back(reader.text(column));
        continue;
      }
      const std::optional<double> truth = truth_named(reader.text(column));
      const double number = truth ? *truth : reader.number(column);
      if (std::isfinite(number) && std::fabs(number) > std::numeric_limits<float>::max())
        reader.fail(column, "this number is too large");
      if (!std::isfinite(number) && !subject_.takes_gaps)
        reader.fail(column, "a machine needs a finite number");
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

  const Subject& subject_;
  const Arguments& arguments_;
  const Names& names_;
  std::vector<std::optional<double>> given_;
  Names missing_;
  std::vector<float> values_;
  std::vector<std::string_view> passed_;
};

Status eval(const Arguments& arguments) {
  const spec::Spec spec = spec::load(*arguments.get("FILE"));
  const model::Model model = model::bind(spec, {arguments.all("--set")});
  show(model.warnings);
  const Subject subject = chosen_subject(spec, model, arguments);
  Evaluation evaluation(subject, arguments);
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
          "Evaluate a fuzzy system, or step a machine, on given values or on rows",
          {system_file_flag(),
           {"VALUES", Takes::any, "NAME=VALUE",
            "Inputs; with --input, those that are the same in every row"},
           {"--name", Takes::one, "NAME", "Which system or machine, when the file has several"},
           {"--input", Takes::one, "ROWS",
            "A file with a column for each input; - or no values reads stdin"},
           {"--explain", Takes::nothing, "",
            "Show how each row came about: the rules or transitions that held"},
           table_format_flag(),
           set_flag()},
          {"eval danger.yaml distance=6 heat=0 --explain", "eval tipper.fis --input rows.csv",
           "eval guards.yaml --name guarding --input rows.csv"},
          eval};
}

}  // namespace fuzzysim::cli
