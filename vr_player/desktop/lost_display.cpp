#include <cstdlib>

#include "desktop/shells.hpp"
#include "launch/launch.hpp"

// Last, since its macros take common names.
#include <X11/Xlib.h>

namespace fuzzysim::player {
namespace {

// Xlib's handler takes no argument of ours.
Player* watched = nullptr;

}  // namespace

DisplayWatch::DisplayWatch(Player& player) {
  watched = &player;
  XSetIOErrorHandler([](Display*) -> int {
    complain("the connection to the display was lost");
    if (watched != nullptr) watched->end_play();
    std::exit(machine_failed);
  });
}

DisplayWatch::~DisplayWatch() { watched = nullptr; }

}  // namespace fuzzysim::player
