#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace fuzzysim::study {

struct Scenario {
  std::filesystem::path path;
  std::vector<std::filesystem::path> inputs;
  std::vector<std::string> params;
  bool has_checks = false;  ///< Expectations, a baseline, or errors that hide whether it has.
};

/// Each file that is named, and in each folder, at any depth, the specs that are scenarios and not
/// just parts of others. In order of path, and each once.
std::vector<Scenario> find_scenarios(std::span<const std::string> paths);

/// The baselines in those folders that no scenario is beside, as after a renaming.
std::vector<std::filesystem::path> find_orphan_baselines(std::span<const std::string> paths);

}  // namespace fuzzysim::study
