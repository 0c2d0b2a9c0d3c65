#pragma once

#include <cstdint>
#include <vector>

#include "nav/cost_router.hpp"
#include "nav/crowd.hpp"
#include "nav/router.hpp"
#include "sim/run.hpp"

namespace fuzzysim::sim {

enum class Departure : std::uint8_t { under_way, already_there, no_target, no_path };

/// Starts a walk to `target`, or to `place` if there is none. The agent wakes when it arrives.
Departure set_out(Run& run, Address walker, Point place, Handle target);

struct Guidance {
  Point place;
  Address target;  ///< What stands there, if it is alive.
  float step = 0;  ///< How far the walker gets in a tick.
  bool failed_before = false;
};

/// Keeps a behaviour's walk aimed. Returns false if there is no way there, and then looks again
/// only once a second.
bool guide(Run& run, Address walker, const Guidance& guidance);
/// After that: aims at ground that can be reached, and is nearer than any around it.
void guide_near(Run& run, Address walker, Point place);

/// One tick of movement for all agents. Walks that fail may leave commands to be applied.
class Walking {
 public:
  void step(Run& run);

 private:
  void find_routes(Run& run);
  void route_travellers(Run& run, const model::Kind& kind);
  void start_journeys(Run& run);
  void feel_the_crowd(Run& run);

  nav::Router router_;
  std::vector<nav::CostRouter> cost_routers_;  ///< By path cost, then with and without fire.
  std::vector<nav::CostedTrip> costed_trips_;
  std::vector<Address> noted_;
  std::vector<Address> travellers_;
  std::vector<nav::Trip> trips_;
  std::vector<nav::Route> routes_;
  nav::Crowd crowd_;
  std::vector<nav::Bodies> groups_;  ///< By kind.
};

}  // namespace fuzzysim::sim
