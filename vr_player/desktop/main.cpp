#include <cstdlib>
#include <fstream>

#include "desktop/shells.hpp"
#include "launch/launch.hpp"

namespace fuzzysim::player {
namespace {

Status play(const Request& request, const os::InterruptWatch& watch) {
  Player player(request.options);
  const DisplayWatch display(player);
  std::ofstream status;
  if (const char* path = std::getenv("FUZZYSIM_PLAYER_STATUS")) status.open(path, std::ios::app);
  std::string told;
  const auto tell_trouble = [&] {
    if (player.trouble().empty() || player.trouble() == told) return;
    told = player.trouble();
    complain(told);
  };
  const AfterUpdate after_update = [&] {
    if (status.is_open()) status << player.status() << std::endl;
    tell_trouble();
  };

  bool is_within_budget = true;
  if (request.shell == "window") run_window(player, request, after_update, watch);
  if (request.shell == "xr") run_headset(player, after_update, watch);
  if (request.shell == "shot") write_shot(player, request, watch);
  if (request.shell == "frames") write_frames(player, request, watch);
  if (request.shell == "stats") is_within_budget = print_stats(player, watch);
  player.end_play();
  tell_trouble();
  if (player.has_machine_failed()) return machine_failed;
  if (!told.empty()) return bad_input;
  return is_within_budget ? done : check_failed;
}

}  // namespace
}  // namespace fuzzysim::player

int main(int argc, char** argv) {
  return fuzzysim::player::launch({argv + 1, argv + argc}, fuzzysim::player::play);
}
