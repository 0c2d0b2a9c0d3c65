#pragma once

#include <vector>

#include "core/os.hpp"
#include "sim/simulation.hpp"

namespace fuzzysim::sim {

/// When each cell first caught fire. The simulation must keep its cell changes.
class IgnitionGrid {
 public:
  explicit IgnitionGrid(const model::Model& model);

  /// Call it at every tick.
  void observe(const Simulation& simulation);
  /// As an ESRI grid of seconds, on the map of the world's own grids.
  void write(os::Sink& sink) const;

 private:
  const model::Model& model_;
  GridShape shape_;
  std::vector<std::vector<Tick>> rows_;  ///< A row is empty until fire reaches it.
};

}  // namespace fuzzysim::sim
