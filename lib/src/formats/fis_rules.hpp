// The rules of FIS: an index for each input, one for each output, a weight and a connective.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/fis_words.hpp"
#include "formats/formats.hpp"

namespace fuzzysim::formats::fis {

/// Nothing after an error, or a warning that the rule has no effect.
std::optional<fuzzy::Rule> read_rule(const SourceText& source, std::string_view line,
                                     const fuzzy::System& system, Dialect dialect);

/// Adds a line for the rule, or several if it mixes `and` with `or`; or else a refusal.
void write_rule(const fuzzy::System& system, const fuzzy::RuleBlock& block, const fuzzy::Rule& rule,
                Dialect dialect, std::vector<std::string>& lines, Written& written);

}  // namespace fuzzysim::formats::fis
