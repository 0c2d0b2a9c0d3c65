#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "inspect/subject.hpp"

namespace fuzzysim::inspect {

struct View {
  Subject subject;
  /// By input: where it is held. The surface is over the first two that are not, and any others
  /// are held at the middle of their range.
  std::vector<std::optional<double>> held;
};

/// One SVG document: for each system, the terms of each variable and the surface of each output.
std::string picture(std::span<const View> views);

}  // namespace fuzzysim::inspect
