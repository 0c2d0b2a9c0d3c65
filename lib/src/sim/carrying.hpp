// Things that are held, thrown, and come to rest.
#pragma once

#include "sim/commands.hpp"

namespace fuzzysim::sim {

/// Holds it at a place, `to.z` above the ground. What is held already is moved there.
Failure grab(Run& run, Address by, Handle whom, Spot to);
/// Sets it flying from where it is, held or not.
Failure let_go(Run& run, Address by, Handle whom, Spot velocity);
/// One tick of flight and sliding for all that has been thrown.
void move_the_thrown(Run& run);

}  // namespace fuzzysim::sim
