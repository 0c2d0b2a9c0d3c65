#include "study/playback.hpp"

#include <fmt/format.h>

#include "record/frames.hpp"

namespace fuzzysim::study {
namespace {

[[noreturn]] void refuse_other_state(const record::Recording& recording, Tick tick) {
  throw InputError(
      fmt::format("{}: error: at {}, this fuzzysim does not come to the state that was recorded; "
                  "'trace --verify' finds where they part",
                  recording.name(), recording.header().moment(tick)));
}

}  // namespace

Playback::Playback(const Recipe& recipe, sim::Options options, trace::Labels& labels)
    : stages_left_(recipe.stages()),
      commands_left_(recipe.commands()),
      tables_(recipe.model(), labels) {
  start(options);
}

Playback::Playback(const Recipe& recipe, sim::Options options, trace::Labels& labels,
                   record::Recording& recording, Tick tick)
    : stages_left_(recipe.stages()),
      commands_left_(recipe.commands()),
      tables_(recipe.model(), labels) {
  const std::optional<record::Snapshot> snapshot =
      tick > 0 ? recording.snapshot_by(tick - 1) : std::nullopt;
  if (!snapshot) {
    start(options);
    return;
  }
  const Recipe::Stage* stage = stages_left_.data();
  for (; !stages_left_.empty() && stages_left_[0].given.from <= snapshot->tick;
       stages_left_ = stages_left_.subspan(1))
    stage = stages_left_.data();
  while (!commands_left_.empty() && commands_left_[0].tick <= snapshot->tick)
    commands_left_ = commands_left_.subspan(1);
  try {
    simulation_.emplace(*stage->model, stage->seed(), options, snapshot->state);
  } catch (const Malformed&) {
    refuse_other_state(recording, snapshot->tick);
  }
  if (simulation_->hash() != snapshot->hash) refuse_other_state(recording, snapshot->tick);
  tables_.look_at(*simulation_);
}

void Playback::start(sim::Options options) {
  simulation_.emplace(*stages_left_[0].model, stages_left_[0].seed(), options);
  stages_left_ = stages_left_.subspan(1);
  arrive();
}

void Playback::step() {
  simulation_->step();
  arrive();
}

std::optional<std::string_view> Playback::obey(trace::Command command) {
  command.tick = tick();
  // First, since it may make the run fail.
  obeyed_.push_back(std::move(command));
  const std::optional<std::string_view> refusal = simulation_->obey(obeyed_.back());
  tables_.look_at(*simulation_);
  return refusal;
}

void Playback::arrive() {
  obeyed_.clear();
  for (; !commands_left_.empty() && commands_left_[0].tick <= tick();
       commands_left_ = commands_left_.subspan(1))
    obey(commands_left_[0]);
  for (; !stages_left_.empty() && stages_left_[0].given.from <= tick();
       stages_left_ = stages_left_.subspan(1))
    simulation_->branch(*stages_left_[0].model, stages_left_[0].seed());
  tables_.look_at(*simulation_);
}

void Playback::run_to(Tick last, const Effort& effort) {
  while (tick() < last) {
    effort.between_ticks();
    step();
  }
}

sim::Options options_for_all_tables(unsigned threads) {
  return {.threads = threads, .keep_events = true, .keep_cell_changes = true};
}

void require_as_recorded(Playback& playback, record::Recording& recording) {
  trace::Labels labels;
  record::Cursor hashes(recording, trace::Table::hashes, labels,
                        {playback.tick(), playback.tick()});
  const trace::Rows* rows = hashes.next();
  if (rows && rows->size() == 1 && rows->wide(0, 0) != playback.simulation().hash())
    refuse_other_state(recording, playback.tick());
}

}  // namespace fuzzysim::study
