// Other tools' files of fuzzy systems, each read with that tool's own defaults and meaning.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"
#include "fuzzy/system.hpp"

namespace fuzzysim::formats {

enum class Format : std::uint8_t { fll, fcl, fis };

/// By the ending of a file's name, in any letter case.
std::optional<Format> format_of(std::string_view file_name);

/// `text` is UTF-8 with plain line ends, and `file` its number in spans. Errors and warnings go to
/// `diagnostics`, and a system with errors is left out. A system without a name has an empty one.
std::vector<fuzzy::System> read(Format format, std::string_view text, std::uint32_t file,
                                Diagnostics& diagnostics);

/// What a format cannot hold, by name.
struct Refusal {
  Span site;
  std::string message;
  std::string hint;
};

struct Written {
  std::string text;  ///< Empty if there are refusals.
  std::vector<Refusal> refusals;
  std::vector<std::string> notes;  ///< What had to change, though the meaning stays: names, say.
};

/// Only FCL holds more than one system.
Written write(Format format, std::span<const fuzzy::System> systems);

}  // namespace fuzzysim::formats
