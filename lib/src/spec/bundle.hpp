// The compiled model, `.fzm`: a spec's sources in one checksummed file. See docs/formats.md.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "spec/limits.hpp"
#include "spec/spec.hpp"

namespace fuzzysim::spec {

/// Without its data files.
inline constexpr std::size_t max_bundle_bytes = 2 * max_total_bytes;

/// File names are stored relative to the main file, so the bytes do not depend on where it lay.
std::string bundle(const Sources& sources);

bool is_bundle(std::string_view bytes);
/// Throws InputError, naming `name`, if the bytes are damaged or from a later version.
Sources unbundle(std::string_view bytes, std::string_view name);

}  // namespace fuzzysim::spec
