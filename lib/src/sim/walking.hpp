#pragma once

#include <cstdint>
#include <vector>

#include "nav/crowd.hpp"
#include "nav/router.hpp"
#include "sim/run.hpp"

namespace fuzzysim::sim {

enum class Departure : std::uint8_t { under_way, already_there, no_target, no_path };

/// Starts a walk to `target`, or to `place` if there is none. The agent wakes when it arrives.
Departure set_out(Run& run, Address walker, Point place, Handle target);

/// Keeps a behaviour's walk aimed at `target`, or at `place` if that is not alive. Returns false if
/// there is no way there. `step` is how far the walker gets in a tick.
bool guide(Run& run, Address walker, Point place, Address target, float step);

/// One tick of movement for all agents. Walks that fail may leave commands to be applied.
class Walking {
 public:
  void step(Run& run);

 private:
  void find_routes(Run& run);
  void feel_the_crowd(Run& run);

  nav::Router router_;
  std::vector<Address> travellers_;
  std::vector<nav::Trip> trips_;
  std::vector<nav::Route> routes_;
  nav::Crowd crowd_;
  std::vector<nav::Bodies> groups_;  ///< By kind.
};

}  // namespace fuzzysim::sim
