// The Fuzzy Control Language of IEC 61131-7, with the dialects of jFuzzyLogic and fuzzylite.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "formats/formats.hpp"

namespace fuzzysim::formats {

/// A system for each function block.
std::vector<fuzzy::System> read_fcl(std::string_view text, std::uint32_t file,
                                    Diagnostics& diagnostics);

/// Standard FCL where that suffices, and otherwise fuzzylite's dialect.
Written write_fcl(std::span<const fuzzy::System> systems);

}  // namespace fuzzysim::formats
