#include "study/recorder.hpp"

#include <algorithm>

namespace fuzzysim::study {
namespace {

// A snapshot weighs as much as many samples, so a run that is sampled thinly has fewer.
Tick ticks_between_snapshots(Tick every) {
  constexpr Tick stretch = record::Writer::longest_stretch;
  return stretch * std::clamp<Tick>(every / (stretch / 10), 1, 10);
}

}  // namespace

Recorder::Recorder(os::Sink& sink, const Recipe& recipe, const trace::Labels& labels)
    : writer_(sink, recipe.header(), recipe.origin(), recipe.land(), labels),
      every_(recipe.every()),
      snapshot_every_(ticks_between_snapshots(every_)) {}

bool Recorder::can_copy(record::Recording& past, const Recipe& recipe) {
  past.check();
  const std::optional<record::Snapshot> last = past.snapshot_by(max_ticks);
  const auto is_whole = [&](trace::Table table) {
    const std::vector<record::Stretch> lost = past.losses(table);
    return lost.empty() || (last && lost[0].first > last->tick);
  };
  return past.header().every == recipe.every() &&
         past.header().tables == sim::schemas_of(recipe.model()) &&
         std::all_of(trace::all_tables.begin(), trace::all_tables.end(), is_whole);
}

void Recorder::copy(record::Recording& past, Tick snapshot) {
  writer_.copy(past, snapshot);
  last_ = snapshot;
}

void Recorder::observe(Playback& playback, bool is_last) {
  const Tick tick = playback.tick();
  const bool is_sampled = is_last || tick % every_ == 0;
  // Only this table can meet a fault of the spec.
  if (is_sampled) playback[trace::Table::metrics];
  for (const trace::Table table : trace::all_tables) {
    if (is_sampled || !trace::is_sampled(table)) writer_.add(table, playback[table]);
  }
  for (const trace::Command& command : playback.commands()) writer_.add(command);
  writer_.end_tick(tick);
  last_ = tick;
  if (tick > 0 && tick % snapshot_every_ == 0 && !is_last)
    writer_.add_snapshot({tick, playback.simulation().hash(), playback.simulation().snapshot()});
}

void Recorder::finish(record::Ending::Way way, std::string error) {
  writer_.finish({way, last_, std::move(error)});
}

void Recorder::fail(const Playback& playback, std::string error) {
  // They get a stretch of their own, which a copy up to the last snapshot leaves out.
  flush();
  for (const trace::Command& command : playback.commands()) {
    if (command.tick > last_) writer_.add(command);
  }
  finish(record::Ending::Way::failed, std::move(error));
}

std::string record_whole(const Recipe& recipe, const Effort& effort) {
  os::MemorySink sink;
  trace::Labels labels;
  Playback playback(recipe, options_for_all_tables(effort.threads), labels);
  Recorder recorder(sink, recipe, labels);
  try {
    for (; playback.tick() < recipe.duration(); playback.run_to(playback.tick() + 1, effort))
      recorder.observe(playback, false);
    recorder.observe(playback, true);
    recorder.finish(record::Ending::Way::complete);
  } catch (const SpecError& error) {
    recorder.fail(playback, error.what());
  }
  return std::move(sink.bytes);
}

}  // namespace fuzzysim::study
