#pragma once

#include <string_view>

namespace fuzzysim {

/// The build reads the project's version from here.
inline constexpr std::string_view version = "0.1.0";

}  // namespace fuzzysim
