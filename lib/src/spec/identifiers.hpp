// Other tools allow names that an expression cannot hold.
#pragma once

#include <string>
#include <string_view>

#include "fuzzy/system.hpp"

namespace fuzzysim::spec {

/// `text` itself if it is a name. Otherwise `_` stands for what cannot be in one, comes before a
/// leading digit, and follows a word of the language.
std::string identifier(std::string_view text);

/// Every name becomes an identifier, with a number after it where two would be alike.
fuzzy::System with_identifiers(fuzzy::System system);

}  // namespace fuzzysim::spec
