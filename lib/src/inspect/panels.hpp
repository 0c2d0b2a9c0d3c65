// The parts of a picture. Each is drawn with its top left corner at the origin.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "inspect/subject.hpp"

namespace fuzzysim::inspect {

inline constexpr double panel_width = 460;

struct Panel {
  std::string svg;
  double height = 0;
};

/// The one row at which terms that move are drawn, and inputs that are not free are held.
struct Moment {
  std::vector<double> inputs;
  std::vector<double> outputs;
};

Panel input_panel(const fuzzy::System& system, std::size_t input, const Moment& moment);
Panel output_panel(const fuzzy::Output& output, const Moment& moment);
/// One for each output, over at most two `free` inputs.
std::vector<Panel> surface_panels(const Subject& subject, std::span<const std::size_t> free,
                                  const Moment& moment);

/// A panel's first line.
std::string heading(std::string_view name, std::string_view remark);

}  // namespace fuzzysim::inspect
