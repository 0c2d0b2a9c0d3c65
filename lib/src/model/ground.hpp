// What the ground and the fire on it both read of a spec.
#pragma once

#include <vector>

#include "model/binding.hpp"

namespace fuzzysim::model {

/// Cells of the stated size, over all of the world.
GridShape grid_over(Binding& binding, const Node& cell_node, float usual_cell);
std::vector<nav::Area> areas_of(Binding& binding, const Node& list);

}  // namespace fuzzysim::model
