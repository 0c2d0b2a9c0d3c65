#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/flags.hpp"
#include "sim/ignition_grid.hpp"
#include "sim/tables.hpp"

namespace fuzzysim::cli {

/// The tables of a run, on stdout or as files that appear only when the run is complete.
class RunOutput {
 public:
  /// The tables, and the grid `ignition`.
  static std::vector<std::string> names();
  /// Those that are written unless some are named.
  static std::vector<std::string> usual_names(const model::Model& model);

  RunOutput(const spec::Spec& spec, const model::Model& model,
            const std::vector<std::string>& tables, const TableFormat& format,
            std::optional<std::filesystem::path> folder);

  sim::Options options(unsigned threads) const;
  void observe(sim::Simulation& simulation, bool sampled);
  /// Hands the rows so far to whoever reads stdout.
  void flush();
  void finish(const sim::Simulation& simulation);

 private:
  os::Sink& open(const std::string& name);
  void warn_of_older_files() const;

  std::optional<std::filesystem::path> folder_;
  std::vector<std::filesystem::path> inputs_;
  os::StandardOutput stdout_;
  std::vector<std::string> table_files_;
  std::vector<std::string> grid_files_;
  std::vector<std::string> file_names_;
  std::vector<std::unique_ptr<os::AtomicFile>> files_;  ///< The last is run.json.
  std::vector<std::unique_ptr<sim::Table>> tables_;
  std::optional<sim::IgnitionGrid> ignitions_;
  os::Sink* ignition_sink_ = nullptr;
};

}  // namespace fuzzysim::cli
