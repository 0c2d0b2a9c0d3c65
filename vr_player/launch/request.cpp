#include "launch/request.hpp"

#include <fmt/format.h>

#include <map>

#include "core/error.hpp"
#include "core/os.hpp"
#include "core/text.hpp"
#include "insight/explainer.hpp"
#include "insight/takeover.hpp"
#include "launch/launch.hpp"

namespace fuzzysim::player {
namespace {

void say_where_saved(const Play::Saved& saved) {
  if (saved.file.empty()) return;
  if (!saved.spared.empty())
    say(fmt::format("note: {} may hold an earlier play, so it was not written over\n",
                    saved.spared.string()));
  const std::string name = saved.file.string();
  const std::string news = saved.trouble.empty()
                               ? "wrote " + name + "; for what you did"
                               : name + " is cut short; for the deeds that it has";
  say(fmt::format("{}: fuzzysim trace {} --commands\n", news, shell_path(name)));
}

}  // namespace

Request::Request(std::span<char* const> words) {
  std::map<std::string_view, std::string_view> given;
  for (const std::string_view word : words)
    given[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
  const auto number = [&](std::string_view key, double otherwise, std::size_t place = 0) {
    std::string_view text = given.contains(key) ? given[key] : "";
    for (; place > 0; --place) text.remove_prefix(text.find(',') + 1);
    return parse_number(text.substr(0, text.find(','))).value_or(otherwise);
  };
  shell = given["shell"];
  is_passing = given.contains("passing");
  file = given[is_passing ? "passing" : "file"];
  if (shell.empty() || file.empty())
    throw InputError("this program is started by 'fuzzysim replay'");
  output = given["output"];
  size = {number("size", size.x), number("size", size.y, 1)};
  end = number("to", 0);
  frames_a_second = number("fps", frames_a_second);

  if (given.contains("port")) port = static_cast<int>(number("port", 0));
  is_for_network = given.contains("lan");

  const bool is_watched = shell == "window" || shell == "xr";
  options = {.recordings = {file},
             .start = number("at", 0),
             .speed = number("speed", 1),
             .is_paused = given.contains("paused"),
             .shows_panel = is_watched || shell == "stats" || given.contains("panel"),
             .is_always_day = given.contains("daylight"),
             .agent = static_cast<std::uint64_t>(number("agent", 0)),
             .explainer = simulating_explainer()};
  options.starts_live = given.contains("live");
  if (is_watched || shell == "stats") {
    options.takeover =
        simulating_takeover({given["record"], is_passing ? "." : "", is_watched, say_where_saved,
                             "; to save the play elsewhere, start with --record FOLDER/X.fzr"});
  }
  if (given.contains("camera")) {
    const auto part = [&](std::size_t place) {
      return static_cast<float>(number("camera", 0, place));
    };
    options.camera = Orbit{{part(0), part(1)}, part(2), part(3), part(4)};
  }
  if (!is_watched) return;
  for (const std::filesystem::path& other :
       recordings_in(file.has_parent_path() ? file.parent_path() : ".")) {
    if (!os::same_file(other, file)) options.recordings.push_back(other);
  }
}

}  // namespace fuzzysim::player
