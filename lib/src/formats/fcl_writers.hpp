// The two ways to write FCL. Each takes a system whose names are safe, and appends to `written`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/formats.hpp"

namespace fuzzysim::formats::fcl {

inline constexpr std::string_view dialect_name = "fuzzylite's dialect of FCL";

/// Its refusals only name what the standard lacks.
void write_standard(const fuzzy::System& system, Written& written);
void write_fuzzylite(const fuzzy::System& system, Written& written);

/// By output, whether some term is concluded more than once. If none is, merging changes nothing.
std::vector<bool> repeated_conclusions(const fuzzy::System& system);

/// Says so if `output` is integrated in another way than it will be once written.
void note_sampling(const fuzzy::Output& output, std::uint32_t samples, Written& written);

/// On one line, and without what would end a comment.
std::string comment_text(std::string_view about);

}  // namespace fuzzysim::formats::fcl
