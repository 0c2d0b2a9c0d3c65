#include "cli/systems.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/text.hpp"
#include "spec/identifiers.hpp"

namespace fuzzysim::cli {
std::size_t place_of(const std::string& name, const Names& names) {
  const auto exact = std::find(names.begin(), names.end(), name);
  if (exact != names.end()) return exact - names.begin();
  const auto alike = [&](const std::string& each) {
    return lower(spec::identifier(each)) == lower(spec::identifier(name));
  };
  return std::find_if(names.begin(), names.end(), alike) - names.begin();
}

Names system_names(const model::Model& model) {
  Names names;
  for (const model::FuzzySystem& system : model.systems)
    names.push_back(system.engine.system().name);
  return names;
}

Flag system_file_flag() {
  return {"FILE", Takes::exactly_one, "", "A spec, a compiled model, or an FLL, FCL or FIS file"};
}

Flag name_flag() {
  return {"--name", Takes::one, "NAME", "Which fuzzy system, when the file has several"};
}

std::vector<std::size_t> chosen_systems(const model::Model& model, const Arguments& arguments) {
  const Names names = system_names(model);
  if (names.empty()) throw InputError(fmt::format("'{}' has no fuzzy system", model.files[0].name));
  if (const auto name = arguments.get("--name")) {
    const std::size_t place = place_of(*name, names);
    if (place < names.size()) return {place};
    throw InputError(
        fmt::format("no fuzzy system '{}'; {}", *name, suggestion_or_list(*name, names)));
  }
  std::vector<std::size_t> all(names.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::size_t chosen_system(const model::Model& model, const Arguments& arguments) {
  const std::vector<std::size_t> chosen = chosen_systems(model, arguments);
  if (chosen.size() == 1) return chosen[0];
  throw InputError(fmt::format("'{}' has several systems; add --name with one of: {}",
                               model.files[0].name, fmt::join(system_names(model), ", ")));
}

Names input_names(const fuzzy::System& system) {
  Names names;
  for (const fuzzy::Variable& input : system.inputs) names.push_back(input.name);
  return names;
}

Names output_names(const fuzzy::System& system) {
  Names names;
  for (const fuzzy::Output& output : system.outputs) names.push_back(output.variable.name);
  return names;
}

std::optional<double> truth_named(std::string_view word) {
  if (word.size() < 4 || word[0] < 'A') return std::nullopt;
  const std::string plain = lower(word);
  if (plain != "true" && plain != "false") return std::nullopt;
  return plain == "true" ? 1 : 0;
}

std::vector<std::optional<double>> given_values(const Names& assignments, const Names& inputs) {
  std::vector<std::optional<double>> given(inputs.size());
  for (const std::string_view assignment : assignments) {
    const std::size_t equals = assignment.rfind('=');
    if (equals == std::string::npos)
      throw InputError(fmt::format("expected NAME=VALUE, not '{}'", assignment));
    const std::string name(trim(assignment.substr(0, equals)));
    const std::size_t input = place_of(name, inputs);
    if (input == inputs.size())
      throw InputError(fmt::format("no input '{}'; {}", name, suggestion_or_list(name, inputs)));
    if (given[input]) throw InputError(fmt::format("'{}' is given twice", name));
    const std::string_view value = trim(assignment.substr(equals + 1));
    given[input] = truth_named(value) ? truth_named(value) : parse_number(value);
    if (!given[input] || !std::isfinite(static_cast<float>(*given[input]))) {
      throw InputError(
          fmt::format("'{}' needs a number, not '{}'", name, assignment.substr(equals + 1)));
    }
  }
  return given;
}

}  // namespace fuzzysim::cli
