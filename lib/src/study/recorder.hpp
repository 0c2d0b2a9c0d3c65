#pragma once

#include "record/writer.hpp"
#include "study/playback.hpp"

namespace fuzzysim::study {

/// Writes a run as a recording. The playback must have all tables, and the same labels.
class Recorder {
 public:
  Recorder(os::Sink& sink, const Recipe& recipe, const trace::Labels& labels);

  /// Whether copy() can stand in for the ticks up to a snapshot of `past`.
  static bool can_copy(record::Recording& past, const Recipe& recipe);
  void copy(record::Recording& past, Tick snapshot);

  /// Once for each tick, in order. If it throws a SpecError, it has written nothing of the tick.
  void observe(Playback& playback, bool is_last);
  /// Writes what has been observed, so that it outlasts a kill.
  void flush() { writer_.end_stretch(last_); }
  /// The recording ends with the last tick that was observed.
  void finish(record::Ending::Way way, std::string error = {});
  /// The same after a SpecError, but it keeps the commands of the tick that has failed.
  void fail(const Playback& playback, std::string error);

 private:
  record::Writer writer_;
  Tick every_;
  Tick snapshot_every_;
  Tick last_ = 0;
};

/// The bytes of a whole recording, which may be of a run that failed.
std::string record_whole(const Recipe& recipe, const Effort& effort);

}  // namespace fuzzysim::study
