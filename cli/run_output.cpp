#include "cli/run_output.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/json.hpp"

namespace fuzzysim::cli {

std::vector<std::string> RunOutput::names() {
  std::vector<std::string> all = sim::table_names();
  all.emplace_back("ignition");
  return all;
}

std::vector<std::string> RunOutput::usual_names(const model::Model& model) {
  std::vector<std::string> usual = names();
  if (!model.fire) std::erase(usual, "ignition");
  if (model.links.empty()) std::erase(usual, "links");
  return usual;
}

RunOutput::RunOutput(const spec::Spec& spec, const model::Model& model,
                     const std::vector<std::string>& tables, const TableFormat& format,
                     std::optional<std::filesystem::path> folder)
    : folder_(std::move(folder)), inputs_(spec.paths) {
  inputs_.insert(inputs_.end(), model.flag_files.begin(), model.flag_files.end());
  if (folder_) make_folder(*folder_);
  for (const std::string& table : tables) {
    if (table != "ignition") {
      tables_.push_back(sim::Table::open(
          table, model, format.format, open(table_files_.emplace_back(table + "." + format.name))));
      continue;
    }
    ignitions_.emplace(model);
    ignition_sink_ = &open(grid_files_.emplace_back("ignition.asc"));
    if (folder_ && !model.georeference.projection.empty())
      open("ignition.prj").write(model.georeference.projection);
  }
  if (folder_) open("run.json");
}

os::Sink& RunOutput::open(const std::string& name) {
  if (!folder_) return stdout_;
  refuse_to_overwrite_input(*folder_ / name, inputs_);
  file_names_.push_back(name);
  return *files_.emplace_back(std::make_unique<os::AtomicFile>(*folder_ / name));
}

sim::Options RunOutput::options(unsigned threads) const {
  sim::Options options{.threads = threads, .keep_cell_changes = ignitions_.has_value()};
  for (const auto& table : tables_) table->prepare(options);
  return options;
}

void RunOutput::observe(sim::Simulation& simulation, bool sampled) {
  for (const auto& table : tables_) table->observe(simulation, sampled);
  if (ignitions_) ignitions_->observe(simulation);
}

void RunOutput::flush() {
  if (folder_) return;
  for (const auto& table : tables_) table->flush();
}

void RunOutput::finish(const sim::Simulation& simulation) {
  for (const auto& table : tables_) table->finish();
  if (ignitions_) ignitions_->write(*ignition_sink_);
  if (!folder_) return;
  files_.back()->write(run_json(simulation.model(), simulation.hash(), table_files_, grid_files_));
  for (const auto& file : files_) file->commit();
  say(fmt::format("wrote {} and run.json in {}\n",
                  fmt::join(file_names_.begin(), file_names_.end() - 1, ", "), folder_->string()));
  warn_of_older_files();
}

void RunOutput::warn_of_older_files() const {
  std::vector<std::string> possible;
  for (const std::string& table : sim::table_names()) {
    for (const char* ending : {".csv", ".jsonl", ".json"}) possible.push_back(table + ending);
  }
  possible.insert(possible.end(), {"ignition.asc", "ignition.prj"});
  std::erase_if(possible, [&](const std::string& name) {
    std::error_code ignored;
    return std::count(file_names_.begin(), file_names_.end(), name) > 0 ||
           !std::filesystem::exists(*folder_ / name, ignored);
  });
  if (!possible.empty())
    say(fmt::format("warning: left there from another run: {}\n", fmt::join(possible, ", ")));
}

}  // namespace fuzzysim::cli
