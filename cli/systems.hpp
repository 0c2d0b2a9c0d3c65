// What the commands for fuzzy systems share.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "model/model.hpp"

namespace fuzzysim::cli {

using Names = std::vector<std::string>;

Flag system_file_flag();
Flag name_flag();

/// The one that `--name` names, or else all of them. It is an error if there is none.
std::vector<std::size_t> chosen_systems(const model::Model& model, const Arguments& arguments);
/// The same, where only one will do.
std::size_t chosen_system(const model::Model& model, const Arguments& arguments);

/// The size of `names` if it is not there. An exact match goes before one that differs in letter
/// case or punctuation.
std::size_t place_of(const std::string& name, const Names& names);

Names system_names(const model::Model& model);
Names input_names(const fuzzy::System& system);
Names output_names(const fuzzy::System& system);

/// 1 for `true` and 0 for `false`, in any letter case.
std::optional<double> truth_named(std::string_view word);

/// From NAME=VALUE words, by input.
std::vector<std::optional<double>> given_values(const Names& assignments, const Names& inputs);

}  // namespace fuzzysim::cli
