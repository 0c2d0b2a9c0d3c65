#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/run.hpp"

namespace fuzzysim::sim {

/// One tick of flight, for this tick's shots too. A projectile is tested along all of its path.
class Projectiles {
 public:
  void step(Run& run);

 private:
  struct Ending {
    std::string_view why;  ///< For a miss.
    Address victim;
  };

  void launch(Run& run);
  static std::optional<Ending> advance(Run& run, Projectile& projectile);
  static void land(Run& run, const Projectile& projectile, Ending ending);

  std::vector<Shot> shots_;
  std::vector<std::optional<Ending>> endings_;
};

}  // namespace fuzzysim::sim
