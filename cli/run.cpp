#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <limits>

#include "cli/console.hpp"
#include "cli/moments.hpp"
#include "cli/progress.hpp"
#include "cli/run_output.hpp"
#include "core/text.hpp"
#include "record/frames.hpp"
#include "spec/limits.hpp"
#include "study/recorder.hpp"

namespace fuzzysim::cli {
namespace {

using Way = record::Ending::Way;

study::Changes changes_of(const Arguments& arguments) {
  study::Changes changes{
      {arguments.all("--set"), arguments.get("--duration"), arguments.get("--every")}};
  if (const auto seed = arguments.get("--seed")) {
    changes.overrides.seed =
        Seed{whole_number("--seed", *seed, 0, std::numeric_limits<std::uint64_t>::max())};
  }
  for (const std::string& path : arguments.all("--events"))
    changes.events.push_back(
        {path, spec::as_source_text(os::read_file(path, spec::max_file_bytes))});
  return changes;
}

/// A progress line would tangle with rows that end up on the same terminal.
bool stdout_is_a_file() {
  std::error_code ignored;
  return std::filesystem::is_regular_file("/dev/stdout", ignored);
}

/// A run from a spec or from a moment of a recording, with all that it writes.
class Runner {
 public:
  explicit Runner(const Arguments& arguments)
      : choice_(arguments), record_path_(arguments.get("--record")) {
    const unsigned threads = thread_count(arguments, "--threads");
    read_input(arguments);
    show(recipe_->model().warnings);
    header_ = recipe_->header();
    std::vector<std::filesystem::path> inputs = recipe_->paths();
    inputs.insert(inputs.end(), arguments.all("--events").begin(), arguments.all("--events").end());
    if (record_path_) check_output_name(*record_path_, ".fzr", inputs);
    output_.emplace(choice_, header_, record::Stretch{from_, header_.duration}, labels_, inputs);
    if (record_path_ && output_->writes(*record_path_))
      throw InputError(
          fmt::format("'{}' cannot be both the recording and a table", record_path_->string()));
    if (record_path_) file_.emplace(*record_path_);
    start(threads);
  }

  void run() {
    const bool shows_progress = is_interactive(os::Stream::error) &&
                                (choice_.summarises || choice_.folder || stdout_is_a_file());
    double seconds = 0;
    try {
      seconds = play(shows_progress);
    } catch (const SpecError& error) {
      end_recording(Way::failed, error.what());
      output_->flush();
      throw;
    }
    end_recording(playback_->tick() == header_.duration ? Way::complete : Way::stopped);
    if (cause_to_stop_) std::rethrow_exception(cause_to_stop_);
    std::vector<record::Stage> stages;
    for (const study::Recipe::Stage& stage : recipe_->stages()) stages.push_back(stage.given);
    output_->finish(playback_->simulation().hash(), stages, seconds);
  }

 private:
  void read_input(const Arguments& arguments) {
    const std::filesystem::path path = *arguments.get("FILE");
    const study::Changes changes = changes_of(arguments);
    if (!record::is_recording(path)) {
      if (arguments.has("--from"))
        throw InputError("--from needs a recording; make one with --record X.fzr");
      recipe_.emplace(spec::load(path), changes);
      return;
    }
    const study::Recipe recorded(past_.emplace(path));
    from_ = moment_in("--from", arguments.get("--from").value_or("0"), *past_);
    recipe_ = recorded.branch(from_, changes);
    if (from_ > recipe_->duration())
      throw InputError(
          fmt::format("--duration counts from the start of the run, and this ends before {}",
                      past_->header().moment(from_)));
    if (from_ == recipe_->duration() && from_ > 0)
      say("note: the run is at its end; to go on, give a longer --duration\n");
    for (const study::Recipe::Stage& stage : recorded.stages()) {
      const Tick branch = stage.given.from;
      if (branch > from_ && branch <= recipe_->duration() &&
          recipe_->stages().back().given.from <= from_)
        say(fmt::format("note: the recording's own branch at {} is left out\n",
                        past_->header().moment(branch)));
    }
    const std::size_t kept = recipe_->commands().size();
    if (kept < recorded.commands().size() && recorded.commands()[kept].tick <= recipe_->duration())
      say(fmt::format("note: what the viewer did from {} is left out\n",
                      past_->header().moment(recorded.commands()[kept].tick)));
  }

  // A new recording holds the whole run, so what cannot be copied from the old is simulated again.
  void start(unsigned threads) {
    sim::Options options = file_ ? study::options_for_all_tables(threads) : sim::Options{threads};
    for (const trace::Table table : output_->tables()) sim::prepare_for(table, options);
    const bool skips_ahead = past_ && from_ > 0 &&
                             (!file_ || study::Recorder::can_copy(*past_, *recipe_)) &&
                             (!output_->wants_all_cells() || has_all_cells());
    skips_ahead ? playback_.emplace(*recipe_, options, labels_, *past_, from_)
                : playback_.emplace(*recipe_, options, labels_);
    if (file_) {
      recorder_.emplace(*file_, *recipe_, labels_);
      if (playback_->tick() > 0) recorder_->copy(*past_, playback_->tick());
      file_->publish();
    }
    if (playback_->tick() == 0) return;
    if (output_->wants_all_cells()) {
      record::Cursor cells(*past_, trace::Table::cells, labels_, {0, playback_->tick()});
      while (const trace::Rows* rows = cells.next()) output_->add(trace::Table::cells, *rows);
    }
    is_observed_ = true;
  }

  bool has_all_cells() {
    past_->check();
    return !past_->has_losses(trace::Table::cells);
  }

  /// Returns the seconds that it took.
  double play(bool shows_progress) {
    Progress progress(shows_progress);
    const Tick first = playback_->tick();
    const auto detail = [&] {
      return fmt::format("{:.0f}s of {:.0f}s", header_.step.seconds(playback_->tick()),
                         header_.step.seconds(header_.duration));
    };
    if (is_observed_) playback_->step();
    while (true) {
      const Tick tick = playback_->tick();
      if (!recorder_) stop_if_interrupted();
      if (interrupts().raised()) cause_to_stop_ = std::make_exception_ptr(os::Interrupted());
      const bool is_last = tick == header_.duration || cause_to_stop_;
      if (recorder_) recorder_->observe(*playback_, is_last);
      const double share =
          static_cast<double>(tick - first) / std::max<Tick>(1, header_.duration - first);
      if (!cause_to_stop_) print(progress.update(share, detail));
      if (is_last) return progress.elapsed_seconds();
      playback_->step();
    }
  }

  // A recording's last tick is a sample, so it takes one more step to stop.
  void print(bool flushes) {
    const bool is_sampled = recipe_->is_sampled(playback_->tick());
    try {
      for (const trace::Table table : output_->tables()) {
        if (is_sampled || !trace::is_sampled(table)) output_->add(table, (*playback_)[table]);
      }
      if (flushes) output_->flush();
    } catch (const SpecError&) {
      throw;
    } catch (const std::exception&) {
      if (!recorder_) throw;
      cause_to_stop_ = std::current_exception();
    }
  }

  void end_recording(Way way, std::string error = {}) {
    if (!recorder_) return;
    way == Way::failed ? recorder_->fail(*playback_, std::move(error)) : recorder_->finish(way);
    file_->commit();
    std::string text = "wrote " + record_path_->string();
    if (way == Way::failed) text += ", up to the error";
    if (way == Way::stopped) {
      text +=
          fmt::format(", up to {}; to go on: fuzzysim run {} --from end",
                      header_.moment(playback_->tick()), quoted_for_shell(record_path_->string()));
    }
    say(text + "\n");
  }

  OutputChoice choice_;
  std::optional<std::filesystem::path> record_path_;
  std::optional<record::Recording> past_;
  std::optional<study::Recipe> recipe_;
  Tick from_ = 0;
  record::Header header_;
  trace::Labels labels_;
  std::optional<RunOutput> output_;
  std::optional<os::AtomicFile> file_;
  std::optional<study::Playback> playback_;
  std::optional<study::Recorder> recorder_;
  bool is_observed_ = false;  ///< The playback stands at a snapshot, whose rows are in the past.
  std::exception_ptr cause_to_stop_;
};

Status run(const Arguments& arguments) {
  Runner(arguments).run();
  return Status::done;
}

}  // namespace

Command run_command() {
  return {"run",
          "Run a scenario, and print a summary or write its tables",
          {{"FILE", Takes::exactly_one, "", "A spec in YAML, a compiled model, or a recording"},
           {"--seed", Takes::one, "N", "The seed of all chance"},
           set_flag(),
           {"--events", Takes::any, "FILE", "Add the 'events' of this YAML file; may be repeated"},
           {"--duration", Takes::one, "T", "How long to run, such as 90s, 5min or 3days"},
           {"--every", Takes::one, "T", "The time between rows of snapshot tables; 1s by default"},
           table_flag(),
           table_format_flag(),
           out_flag(),
           {"--record", Takes::one, "X.fzr", "Also write a recording"},
           {"--from", Takes::one, "T", "Go on from this moment of a recording, or from its 'end'"},
           threads_flag()},
          {"run village.yaml", "run village.yaml --table agents --every 10s > agents.csv",
           "run village.yaml --set villagers=1000 --seed 7 --out results",
           "run village.yaml --record village.fzr",
           "run village.fzr --from 2min --events storm.yaml --record storm.fzr"},
          run};
}

}  // namespace fuzzysim::cli
