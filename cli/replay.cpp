// The player is a program of its own, so that this one needs no graphics. All flags are checked
// here.
#include <fmt/format.h>

#include <random>

#include "cli/console.hpp"
#include "cli/flags.hpp"
#include "cli/moments.hpp"
#include "cli/progress.hpp"
#include "cli/quest.hpp"
#include "core/text.hpp"
#include "record/frames.hpp"
#include "study/recorder.hpp"

namespace fuzzysim::cli {
namespace {

namespace fs = std::filesystem;

/// Without its dashes, the flag that says where the picture goes.
std::string shell_of(const Arguments& arguments) {
  std::string chosen;
  for (const std::string flag : {"--xr", "--web", "--quest", "--shot", "--frames", "--stats"}) {
    if (!arguments.has(flag)) continue;
    if (!chosen.empty()) throw InputError(fmt::format("--{} does not go with {}", chosen, flag));
    chosen = flag.substr(2);
  }
  if (chosen.empty()) chosen = "window";
  const auto only_for = [&](const char* flag, std::initializer_list<std::string_view> shells) {
    if (!arguments.has(flag) || std::count(shells.begin(), shells.end(), chosen) > 0) return;
    throw InputError(fmt::format("{} does not go with {}", flag,
                                 chosen == "window" ? "a window" : "--" + chosen));
  };
  for (const char* flag : {"--to", "--fps"}) only_for(flag, {"frames"});
  for (const char* flag : {"--lan", "--port", "--output"}) only_for(flag, {"web"});
  only_for("--camera", {"window", "web", "shot", "frames"});
  only_for("--size", {"window", "shot", "frames"});
  for (const char* flag : {"--at", "--agent", "--daylight"})
    only_for(flag, {"window", "xr", "web", "shot", "frames", "stats"});
  only_for("--speed", {"window", "xr", "web", "frames"});
  only_for("--paused", {"window", "xr", "web"});
  only_for("--panel", {"shot", "frames"});
  only_for("--live", {"window", "xr", "quest", "stats"});
  only_for("--record", {"window", "xr"});
  if (arguments.has("--live") && arguments.has("--duration"))
    throw InputError("--duration does not go with --live, which goes on until you stop it");
  if (arguments.has("--output") && (arguments.has("--lan") || arguments.has("--port")))
    throw InputError("-o writes a page, and --lan and --port are for serving one");
  return chosen;
}

struct NumberPart {
  const char* name;
  double least;
  double most;
};

/// Gives them again with commas between.
std::string numbers_in(const std::string& flag, std::string_view text, char separator,
                       std::initializer_list<NumberPart> parts) {
  std::vector<std::string> numbers;
  for (const NumberPart& part : parts) {
    const std::size_t end = numbers.size() + 1 < parts.size()
                                ? std::min(text.find(separator), text.size())
                                : text.size();
    const std::optional<double> number = parse_number(trim(text.substr(0, end)));
    if (!number || *number < part.least || *number > part.most) {
      throw InputError(fmt::format("{} needs {} from {} to {}; see 'fuzzysim replay --help'", flag,
                                   part.name, number_text(part.least), number_text(part.most)));
    }
    numbers.push_back(number_text(*number));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return fmt::format("{}", fmt::join(numbers, ","));
}

std::uint64_t agent_id(const std::string& text) {
  return whole_number("--agent", text, 1, 1ULL << 53);
}

/// For vr_player/launch/request.cpp.
std::vector<std::string> view_words(const Arguments& arguments) {
  std::vector<std::string> words;
  const auto add = [&](const std::string& flag, char separator,
                       std::initializer_list<NumberPart> parts) {
    if (const auto text = arguments.get(flag))
      words.push_back(flag.substr(2) + "=" + numbers_in(flag, lower(*text), separator, parts));
  };
  add("--camera", ',',
      {{"an X", -1e6, 1e6},
       {"a Y", -1e6, 1e6},
       {"a DISTANCE", 1, 1e7},
       {"a BEARING", -360, 360},
       {"a DIP", -30, 90}});
  add("--size", 'x', {{"a width", 16, 8192}, {"a height", 16, 8192}});
  add("--speed", ',', {{"a number", 0.01, 10'000}});
  add("--fps", ',', {{"a number", 0.01, 1000}});
  if (const auto agent = arguments.get("--agent"))
    words.push_back(fmt::format("agent={}", agent_id(*agent)));
  if (const auto port = arguments.get("--port"))
    words.push_back(fmt::format("port={}", whole_number("--port", *port, 0, 65'535)));
  for (const std::string flag : {"--paused", "--panel", "--daylight", "--lan", "--live"}) {
    if (arguments.has(flag)) words.push_back(flag.substr(2) + "=1");
  }
  for (const char* flag : {"--shot", "--frames", "--output"}) {
    if (const auto path = arguments.get(flag)) words.push_back("output=" + *path);
  }
  if (const auto path = arguments.get("--record")) words.push_back("record=" + *path);
  return words;
}

/// It may be born later, so that is no error.
void warn_if_absent(record::Recording& recording, std::uint64_t id, Tick tick) {
  trace::Labels labels;
  for (const trace::Table table : {trace::Table::agents, trace::Table::objects}) {
    const std::optional<trace::Rows> rows = record::rows_by(recording, table, labels, tick);
    for (std::size_t row = 0; rows && row < rows->size(); ++row) {
      if (rows->wide(0, row) == id) return;
    }
  }
  say(fmt::format("warning: there is no entity {} at {}\n", id, recording.header().moment(tick)));
}

void add_time_words(const Arguments& arguments, const fs::path& path, const std::string& shell,
                    std::vector<std::string>& words) {
  std::optional<record::Recording> recording;
  try {
    recording.emplace(os::open_store(path), *arguments.get("FILE"));
  } catch (const InputError&) {
    // Whoever wears a headset cannot see the terminal, so the player says it too.
    std::error_code ignored;
    if ((shell == "xr" || shell == "window") && fs::is_regular_file(path, ignored)) return;
    throw;
  }
  // The others say this themselves.
  if (const std::string& error = recording->ending().error; shell == "quest" && !error.empty())
    say(error + "\n");
  const Tick first = moment_in("--at", arguments.get("--at").value_or("0"), *recording);
  const Tick last = moment_in("--to", arguments.get("--to").value_or("end"), *recording);
  if (last < first) throw InputError("--to is before --at");
  if (const auto agent = arguments.get("--agent"))
    warn_if_absent(*recording, agent_id(*agent), first);
  words.push_back("at=" + number_text(recording->header().step.seconds(first)));
  words.push_back("to=" + number_text(recording->header().step.seconds(last)));
}

study::Recipe recipe_to_watch(const Arguments& arguments) {
  study::Changes changes{
      {arguments.all("--set"), arguments.get("--duration"), arguments.get("--every")}};
  if (const auto seed = arguments.get("--seed"))
    changes.overrides.seed = Seed{whole_number("--seed", *seed, 0, UINT64_MAX)};
  const auto spec = std::make_shared<const spec::Spec>(spec::load(*arguments.get("FILE")));
  study::Recipe recipe(spec, changes);
  const TimeStep step = recipe.model().run.step;
  // Between rows that are further apart, agents would cut corners.
  const bool is_sparse = !changes.overrides.every && recipe.every() > step.ticks_covering(1);
  if (is_sparse) changes.overrides.every = "1s";
  if (arguments.has("--live")) {
    const Tick start =
        ticks_in("--at", arguments.get("--at").value_or("0"), recipe.header(), recipe.duration());
    changes.overrides.duration = number_text(step.seconds(start));
  }
  return is_sparse || arguments.has("--live") ? study::Recipe(spec, changes) : recipe;
}

/// A scenario's recording, in a folder of its own. If the player starts, it removes the folder.
class PassingRecording {
 public:
  PassingRecording() {
    std::random_device chance;
    do folder_ = fs::temp_directory_path() / fmt::format("fuzzysim-{:08x}", chance());
    while (!fs::create_directory(folder_));
  }
  PassingRecording(const PassingRecording&) = delete;
  PassingRecording& operator=(const PassingRecording&) = delete;
  ~PassingRecording() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  /// A run that fails can be watched up to its error.
  fs::path make(const study::Recipe& recipe, const fs::path& scenario) const {
    fs::path path = folder_ / scenario.filename().replace_extension(".fzr");
    os::AtomicFile file(path);
    trace::Labels labels;
    study::Playback playback(recipe, study::options_for_all_tables(0), labels);
    study::Recorder recorder(file, recipe, labels);
    Progress progress(is_interactive(os::Stream::error));
    try {
      for (; playback.tick() < recipe.duration(); playback.step()) {
        stop_if_interrupted();
        recorder.observe(playback, false);
        progress.update(static_cast<double>(playback.tick()) / recipe.duration(),
                        [] { return std::string("recording"); });
      }
      recorder.observe(playback, true);
      recorder.finish(record::Ending::Way::complete);
    } catch (const SpecError& error) {
      if (playback.tick() == 0) throw;
      recorder.finish(record::Ending::Way::failed, error.what());
    }
    file.commit();
    return path;
  }

 private:
  fs::path folder_;
};

fs::path program_for(const std::string& shell) {
  const bool is_web = shell == "web";
  fs::path path = os::own_program().replace_filename(is_web ? "fuzzysim-web" : "fuzzysim-player");
  std::error_code ignored;
  if (!path.has_parent_path() || fs::exists(path, ignored)) return path;
  throw MachineError(
      fmt::format("this build has no player{}. The same command with 'scripts/fuzzysim' installs "
                  "what that needs "
                  "and builds it; by hand, give CMake -DFUZZYSIM_{}=ON",
                  is_web ? " for browsers" : "", is_web ? "WEB" : "PLAYER"));
}

void check_output(const Arguments& arguments, const char* flag, std::string_view ending,
                  std::span<const fs::path> inputs) {
  const std::optional<std::string> name = arguments.get(flag);
  if (!name) return;
  os::refuse_to_overwrite_input(*name, inputs);
  if (*name == "-" || !ending.starts_with(ending_of(*name)))
    throw InputError(fmt::format("{} writes a {} file, so it cannot be '{}'", flag, ending, *name));
}

void require_folder_of(const fs::path& file) {
  std::error_code ignored;
  if (!file.has_parent_path() || fs::is_directory(file.parent_path(), ignored)) return;
  throw InputError(fmt::format("cannot write '{}': there is no folder '{}'", file.string(),
                               file.parent_path().string()));
}

Status replay(const Arguments& arguments) {
  const std::string shell = shell_of(arguments);
  std::vector<std::string> words = view_words(arguments);
  if (shell != "quest")
    words.insert(words.begin(), {program_for(shell).string(), "shell=" + shell});
  fs::path path = *arguments.get("FILE");
  std::vector<fs::path> inputs = {path};
  std::optional<study::Recipe> recipe;
  if (record::is_recording(path)) {
    for (const char* flag : {"--seed", "--set", "--duration", "--every"}) {
      if (arguments.has(flag))
        throw InputError(fmt::format(
            "{} is for a scenario; 'fuzzysim run X.fzr --from T' branches a recording", flag));
    }
  } else {
    recipe = recipe_to_watch(arguments);
    show(recipe->model().warnings);
    inputs = recipe->paths();
  }
  check_output(arguments, "--shot", ".png", inputs);
  check_output(arguments, "--output", ".html", inputs);
  check_output(arguments, "--record", ".fzr", inputs);
  if (const auto name = arguments.get("--record")) require_folder_of(*name);

  std::optional<PassingRecording> passing;
  if (recipe) path = passing.emplace().make(*recipe, path);
  add_time_words(arguments, path, shell, words);
  if (shell == "quest")
    return play_on_quest(path, path.filename().string(), arguments.has("--live")), Status::done;
  words.push_back((passing ? "passing=" : "file=") + path.string());
  os::become_program(words);
}

}  // namespace

Command replay_command() {
  return {"replay",
          "Watch a recording or a scenario in a window, a browser or a headset, or take pictures",
          {{"FILE", Takes::exactly_one, "", "A recording, or a scenario to record first"},
           {"--xr", Takes::nothing, "", "In a headset, through this computer's OpenXR runtime"},
           {"--web", Takes::nothing, "",
            "In a browser: serve it on this computer, and print the address"},
           {"--lan", Takes::nothing, "", "With --web: serve the local network, over HTTPS"},
           {"--port", Takes::one, "N", "With --web: 8642 by default if that is free; 0 for any"},
           {"--output,-o", Takes::one, "X.html", "With --web: write one page that holds it all"},
           {"--quest", Takes::nothing, "", "Copy it to a Quest on a USB cable, and play it there"},
           {"--shot", Takes::one, "X.png", "Write one picture; it needs no display"},
           {"--frames", Takes::one, "DIR", "Write the numbered pictures of a film"},
           {"--stats", Takes::nothing, "", "Measure what a headset's frames would cost"},
           {"--live", Takes::nothing, "",
            "Take over at once: simulate live, and use the spec's powers"},
           {"--record", Takes::one, "X.fzr",
            "Where to save the first play; NAME-play-1.fzr by default"},
           {"--at", Takes::one, "T", "The moment to show, or to start from"},
           {"--to", Takes::one, "T", "With --frames: where to end"},
           {"--fps", Takes::one, "N", "With --frames: pictures in a second of film; 30 by default"},
           {"--speed", Takes::one, "N", "Seconds of the run in a second"},
           {"--paused", Takes::nothing, "", "Start without playing"},
           {"--camera", Takes::one, "X,Y,DISTANCE,BEARING,DIP",
            "Look at X,Y from so far, towards a compass bearing, and so many degrees down"},
           {"--size", Takes::one, "WxH", "In pixels; 1280x720 by default"},
           {"--agent", Takes::one, "ID", "Open its card; without --camera, follow it"},
           {"--panel", Takes::nothing, "", "Show the time line and the legend in pictures"},
           {"--daylight", Takes::nothing, "", "Keep the sun up"},
           {"--seed", Takes::one, "N", "For a scenario, as in 'run'"},
           set_flag(),
           {"--duration", Takes::one, "T", "For a scenario, as in 'run'"},
           {"--every", Takes::one, "T", "For a scenario; at most 1s by default"}},
          {"replay village.yaml", "replay village.yaml --live", "replay village.fzr --xr",
           "replay village.fzr --web --lan", "replay village.fzr --web -o village.html",
           "replay village.fzr --quest",
           "replay village.fzr --shot fire.png --at 15min --camera 100,100,60,30,25",
           "replay village.fzr --frames film --at 14min --to 16min --speed 8"},
          replay};
}

}  // namespace fuzzysim::cli
