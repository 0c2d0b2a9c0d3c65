#pragma once

#include "study/recorder.hpp"

namespace fuzzysim::study {

/// A recorded run that goes on from some tick, takes commands, and is recorded anew. After a
/// SpecError only fail() may be called.
class LiveRun {
 public:
  /// Stands at `from`. It asks for the sink once it knows that `past` can be simulated again.
  LiveRun(record::Recording& past, Tick from, trace::Labels& labels,
          FunctionRef<os::Sink&()> open_sink, const Effort& effort);

  const Recipe& recipe() const { return recipe_; }
  Playback& playback() { return playback_; }
  Tick tick() const { return playback_.tick(); }

  /// Commands may follow, through playback().obey(), once there has been a step.
  void step();
  /// Writes all that has happened, so that it outlasts a kill. No command may follow in this tick.
  void flush();
  void finish();
  void fail(std::string error) { recorder_->fail(playback_, std::move(error)); }

 private:
  void close_tick();

  Recipe recipe_;
  Playback playback_;
  std::optional<Recorder> recorder_;
  std::optional<Tick> last_observed_;
};

}  // namespace fuzzysim::study
