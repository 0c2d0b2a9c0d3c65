#pragma once

#include "fire/grid.hpp"

namespace fuzzysim::model {

struct FireSettings {
  GridShape grid;
  fire::Rule rule;
};

}  // namespace fuzzysim::model
