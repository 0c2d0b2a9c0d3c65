#include "study/scenarios.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/text.hpp"
#include "spec/limits.hpp"
#include "spec/spec.hpp"
#include "study/baseline.hpp"

namespace fuzzysim::study {
namespace {

namespace fs = std::filesystem;

struct Candidate {
  Scenario scenario;
  bool is_named = false;
  bool acts = false;  ///< Something happens in it.
  bool has_baseline = false;
  bool is_sweep = false;  ///< It would only repeat the checks of its scenario.
};

/// A folder may hold YAML of any kind, and what is not ours need not even parse.
bool looks_like_a_spec(const fs::path& path) {
  std::string text = "\n";
  try {
    text += lower(spec::as_source_text(os::read_file(path, spec::max_file_bytes)));
  } catch (const InputError&) {
    return true;
  }
  for (std::size_t at = 0; (at = text.find("fuzzysim", at + 1)) != std::string::npos;) {
    const std::size_t before = text.find_last_not_of(" \"'", at - 1);
    const std::size_t colon = text.find_first_not_of(" \"'", at + 8);
    const std::size_t value = text.find_first_not_of(" \"':", colon);
    if (std::string_view("\n{,").find(text[before]) != std::string_view::npos &&
        value != std::string::npos && text[colon] == ':' && text[value] >= '0' &&
        text[value] <= '9')
      return true;
  }
  const auto has = [&](const char* key) {
    return text.find(fmt::format("\n{}:", key)) != std::string::npos;
  };
  constexpr std::array others = {"include", "spawn", "agents", "world", "fire", "metrics", "run"};
  return has("expect") && std::any_of(others.begin(), others.end(), has);
}

bool is_spec(const fs::path& path) {
  std::error_code ignored;
  return is_yaml_name(path) &&
         (fs::exists(baseline_path(path), ignored) || looks_like_a_spec(path));
}

void add_files_in(const fs::path& folder, bool (*is_wanted)(const fs::path&),
                  std::vector<fs::path>& found) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const fs::path& path = entry->path();
    std::error_code ignored;
    if (path.filename().string().starts_with('.')) continue;
    if (entry->is_directory(ignored)) {
      if (!entry->is_symlink(ignored)) add_files_in(path, is_wanted, found);
    } else if (entry->is_regular_file(ignored) && is_wanted(path)) {
      found.push_back(path.lexically_normal());
    }
  }
  if (error)
    throw InputError(
        fmt::format("{}: error: cannot read the folder: {}", folder.string(), error.message()));
}

fs::path identity_of(const fs::path& path) {
  std::error_code error;
  const fs::path canonical = fs::weakly_canonical(path, error);
  return error ? path : canonical;
}

void look_into(Candidate& candidate, std::set<fs::path>& included) {
  Scenario& scenario = candidate.scenario;
  std::error_code ignored;
  candidate.has_baseline = fs::exists(baseline_path(scenario.path), ignored);
  scenario.has_checks = true;
  try {
    const spec::Spec spec = spec::load(scenario.path);
    const spec::Node& root = spec.root;
    candidate.is_sweep = root["sweep"]["scenario"].present();
    if (candidate.is_sweep && !candidate.is_named && !candidate.has_baseline) return;
    for (const fs::path& part : std::span(spec.paths).subspan(1))
      included.insert(identity_of(part));
    scenario.inputs = spec.paths;
    scenario.params = root["params"].keys();
    scenario.has_checks =
        candidate.has_baseline || !root["expect"].children.empty() || spec.diagnostics.has_errors();
    candidate.acts =
        root["spawn"].present() || root["events"].present() || root["fire"]["ignitions"].present();
  } catch (const InputError&) {
    // Testing it will report this.
    return;
  }
}

/// A compiled model may share its spec's.
void refuse_shared_baselines(const std::vector<Scenario>& scenarios) {
  std::map<fs::path, fs::path> owners;
  for (const Scenario& scenario : scenarios) {
    if (!is_yaml_name(scenario.path)) continue;
    const auto [owner, is_new] = owners.try_emplace(baseline_path(scenario.path), scenario.path);
    if (is_new) continue;
    throw InputError(fmt::format("'{}' and '{}' would share the baseline '{}'; rename one",
                                 owner->second.string(), scenario.path.string(),
                                 owner->first.string()));
  }
}

}  // namespace

std::vector<Scenario> find_scenarios(std::span<const std::string> paths) {
  std::map<fs::path, Candidate> candidates;
  for (const fs::path path : paths) {
    std::error_code ignored;
    if (!fs::exists(path, ignored))
      throw InputError(fmt::format("{}: error: there is no such file or folder", path.string()));
    const bool is_named = !fs::is_directory(path, ignored);
    std::vector<fs::path> found;
    is_named ? found.push_back(path) : add_files_in(path, is_spec, found);
    std::sort(found.begin(), found.end());
    for (const fs::path& file : found)
      candidates.try_emplace(identity_of(file), Candidate{{file}}).first->second.is_named |=
          is_named;
  }
  std::set<fs::path> included;
  for (auto& entry : candidates) look_into(entry.second, included);

  std::vector<Scenario> scenarios;
  for (auto& [identity, candidate] : candidates) {
    const bool has_checks = candidate.scenario.has_checks;
    const bool stands_alone =
        included.contains(identity) ? candidate.acts && has_checks : candidate.acts || has_checks;
    if (candidate.is_named || candidate.has_baseline || (stands_alone && !candidate.is_sweep))
      scenarios.push_back(std::move(candidate.scenario));
  }
  refuse_shared_baselines(scenarios);
  return scenarios;
}

std::vector<fs::path> find_orphan_baselines(std::span<const std::string> paths) {
  const auto may_count = [](const fs::path& path) {
    return is_yaml_name(path) || ending_of(path) == ".fzm" || path == baseline_path(path);
  };
  std::vector<fs::path> files;
  for (const fs::path path : paths) {
    if (std::error_code ignored; fs::is_directory(path, ignored))
      add_files_in(path, may_count, files);
  }
  std::set<fs::path> orphans(files.begin(), files.end());
  for (const fs::path& file : files) {
    if (file == baseline_path(file)) continue;
    orphans.erase(file);
    orphans.erase(baseline_path(file));
  }
  return {orphans.begin(), orphans.end()};
}

}  // namespace fuzzysim::study
