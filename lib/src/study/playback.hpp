#pragma once

#include <functional>
#include <optional>

#include "sim/tables.hpp"
#include "study/recipe.hpp"

namespace fuzzysim::study {

/// How a long piece of work may use the machine.
struct Effort {
  unsigned threads = 1;
  std::function<void()> between_ticks = [] {};  ///< It may throw, to end the work.
};

/// A recipe being run. The recipe must outlive it.
class Playback {
 public:
  /// Stands at tick 0.
  Playback(const Recipe& recipe, sim::Options options, trace::Labels& labels);
  /// Stands at the last snapshot before `tick`, or else at tick 0. Up to `tick`, the recording must
  /// be of this recipe.
  Playback(const Recipe& recipe, sim::Options options, trace::Labels& labels,
           record::Recording& recording, Tick tick);

  Tick tick() const { return simulation_->state().tick; }
  sim::Simulation& simulation() { return *simulation_; }
  const trace::Rows& operator[](trace::Table table) { return tables_[table]; }

  void step();
  /// The part of a step that follows Simulation::step. Witnesses do not outlast it.
  void arrive();
  void run_to(Tick last, const Effort& effort);
  /// As Simulation::obey, in a tick that has no stage.
  std::optional<std::string_view> obey(trace::Command command);
  /// Of this tick, but for those that the spec has itself. One that has thrown is among them.
  std::span<const trace::Command> commands() const { return obeyed_; }

 private:
  void start(sim::Options options);

  std::span<const Recipe::Stage> stages_left_;
  std::span<const trace::Command> commands_left_;
  std::vector<trace::Command> obeyed_;
  std::optional<sim::Simulation> simulation_;
  sim::Tables tables_;
};

/// With them, a playback has every table.
sim::Options options_for_all_tables(unsigned threads);

/// Throws an InputError if the recording has another hash for the playback's tick.
void require_as_recorded(Playback& playback, record::Recording& recording);

}  // namespace fuzzysim::study
