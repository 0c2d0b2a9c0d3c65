// The shells of the desktop program. Each returns when its work is done or its user has left,
// throws os::Interrupted if the watch is raised, and throws a MachineError that says what to do if
// the machine lacks something.
#pragma once

#include "core/os.hpp"
#include "launch/request.hpp"
#include "player.hpp"

namespace fuzzysim::player {

/// A shell calls this after each update. It is where tests follow the player's status.
using AfterUpdate = std::function<void()>;

/// Xlib cannot go on without its display. From now on, losing that gives a message and the right
/// exit status, and for as long as this lives it saves the player's play first.
class DisplayWatch {
 public:
  explicit DisplayWatch(Player& player);
  DisplayWatch(const DisplayWatch&) = delete;
  DisplayWatch& operator=(const DisplayWatch&) = delete;
  ~DisplayWatch();
};

void run_window(Player& player, const Request& request, const AfterUpdate& after_update,
                const os::InterruptWatch& watch);
void run_headset(Player& player, const AfterUpdate& after_update, const os::InterruptWatch& watch);
/// These need no display.
void write_shot(Player& player, const Request& request, const os::InterruptWatch& watch);
void write_frames(Player& player, const Request& request, const os::InterruptWatch& watch);
/// Returns whether all is within a Quest 2's budget.
bool print_stats(Player& player, const os::InterruptWatch& watch);

}  // namespace fuzzysim::player
