// Fuzzy systems in the words of a spec.
#pragma once

#include <span>
#include <string>
#include <utility>

#include "formats/formats.hpp"

namespace fuzzysim::spec {

/// A whole spec. The parameters, as names and text, are those that given conditions may use.
formats::Written write_yaml(std::span<const fuzzy::System> systems,
                            std::span<const std::pair<std::string, std::string>> params);

std::string rule_text(const fuzzy::System& system, const fuzzy::Rule& rule);

}  // namespace fuzzysim::spec
