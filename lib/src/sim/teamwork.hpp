// Joint actions of two agents.
#pragma once

#include "sim/commands.hpp"

namespace fuzzysim::sim {

/// Two who invite each other are partners at once.
Failure invite(Run& run, Address by, Handle whom);
Failure accept(Run& run, Address by);
/// Tells agents that their partner, inviter or invitee has turned to something else. It may leave
/// commands to be applied.
void review_teams(Run& run);

}  // namespace fuzzysim::sim
