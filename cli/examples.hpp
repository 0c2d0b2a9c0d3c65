#pragma once

#include <string_view>
#include <vector>

namespace fuzzysim::cli {

struct Example {
  std::string_view path;  ///< Within examples/.
  std::string_view text;
};

/// The build generates its definition.
std::vector<Example> examples();

}  // namespace fuzzysim::cli
