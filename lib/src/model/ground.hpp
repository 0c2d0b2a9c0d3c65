// What the ground and the fire on it both read of a spec.
#pragma once

#include <optional>
#include <vector>

#include "model/binding.hpp"

namespace fuzzysim::model {

/// Cells of the stated size, over all of the world.
GridShape grid_over(Binding& binding, const Node& cell_node, float usual_cell);
std::optional<nav::Area> area_of(Binding& binding, const Node& node);
void warn_if_outside(Binding& binding, const nav::Area& area, Span site);
std::vector<nav::Area> areas_of(Binding& binding, const Node& list);

}  // namespace fuzzysim::model
