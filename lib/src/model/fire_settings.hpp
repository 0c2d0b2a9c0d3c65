#pragma once

#include <vector>

#include "expr/program.hpp"
#include "fire/grid.hpp"

namespace fuzzysim::model {

struct Ignition {
  Tick at = 0;
  Cell cell;
};

struct FireSettings {
  GridShape grid;
  fire::Rule rule;
  float height = 0;                   ///< What is higher above the ground is not in a cell.
  std::vector<std::uint8_t> classes;  ///< As in fire::Land.
  std::vector<float> healths;
  std::vector<std::uint8_t> fireproof;  ///< As for fire::Grid.
  expr::Program wind;                   ///< Of the world: a fire::Wind, or no outputs.
  std::vector<Ignition> ignitions;      ///< In order of time.
};

}  // namespace fuzzysim::model
