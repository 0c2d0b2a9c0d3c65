#include "cli/run_output.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/json.hpp"

namespace fuzzysim::cli {

RunOutput::RunOutput(const spec::Spec& spec, const model::Model& model,
                     const std::vector<std::string>& tables, const TableFormat& format,
                     std::optional<std::filesystem::path> folder)
    : folder_(std::move(folder)) {
  if (folder_) make_folder(*folder_);
  for (const std::string& table : tables) {
    os::Sink& sink =
        folder_ ? open_file(spec, file_names_.emplace_back(table + "." + format.name)) : stdout_;
    tables_.push_back(sim::Table::open(table, model, format.format, sink));
  }
  if (folder_) open_file(spec, "run.json");
}

os::Sink& RunOutput::open_file(const spec::Spec& spec, const std::string& name) {
  refuse_to_overwrite_input(*folder_ / name, spec);
  return *files_.emplace_back(std::make_unique<os::AtomicFile>(*folder_ / name));
}

sim::Options RunOutput::options(unsigned threads) const {
  sim::Options options{threads};
  for (const auto& table : tables_) table->prepare(options);
  return options;
}

void RunOutput::observe(sim::Simulation& simulation, bool sampled) {
  for (const auto& table : tables_) table->observe(simulation, sampled);
}

void RunOutput::flush() {
  if (folder_) return;
  for (const auto& table : tables_) table->flush();
}

void RunOutput::finish(const sim::Simulation& simulation) {
  for (const auto& table : tables_) table->finish();
  if (!folder_) return;
  files_.back()->write(run_json(simulation.model(), simulation.hash(), file_names_));
  for (const auto& file : files_) file->commit();
  say(fmt::format("wrote {} and run.json in {}\n", fmt::join(file_names_, ", "),
                  folder_->string()));
  warn_of_older_tables();
}

void RunOutput::warn_of_older_tables() const {
  std::vector<std::string> older;
  for (const std::string& table : sim::table_names()) {
    for (const char* ending : {".csv", ".jsonl", ".json"}) {
      const std::string name = table + ending;
      std::error_code ignored;
      const bool ours = std::count(file_names_.begin(), file_names_.end(), name) > 0;
      if (!ours && std::filesystem::exists(*folder_ / name, ignored)) older.push_back(name);
    }
  }
  if (!older.empty())
    say(fmt::format("warning: left there from another run: {}\n", fmt::join(older, ", ")));
}

}  // namespace fuzzysim::cli
