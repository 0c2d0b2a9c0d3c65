// Defuzzifiers of samples that go from left to right. Each gives nothing if they have no area.
#pragma once

#include <optional>
#include <span>

#include "fuzzy/plain.hpp"

namespace fuzzysim::fuzzy {

/// Takes the samples for a discrete set, as MATLAB does.
std::optional<double> defuzzify_points(Defuzzifier defuzzifier, std::span<const Sample> points);

/// Takes each for the middle of a cell, as fuzzylite does: the bisector lies between two samples,
/// and the mean of the maximum is the middle of its first plateau.
std::optional<double> defuzzify_cells(const Output& output, std::span<const Sample> cells,
                                      bool follows_fuzzylite);

}  // namespace fuzzysim::fuzzy
