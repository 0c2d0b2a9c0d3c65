#pragma once

#include <vector>

#include "record/cell_states.hpp"
#include "record/chunk.hpp"
#include "record/header.hpp"
#include "record/recording.hpp"
#include "record/row_coding.hpp"

namespace fuzzysim::record {

/// Writes a recording from start to end, never going back, so that whatever has reached the sink
/// can be read.
class Writer {
 public:
  /// Rows go out at every multiple of this at the latest.
  static constexpr Tick longest_stretch = 600;

  Writer(os::Sink& sink, const Header& header, const Origin& origin, Land land,
         const trace::Labels& labels);

  /// In place of the ticks up to `last`, for which `past` must have a snapshot and no damage.
  void copy(Recording& past, Tick last);

  void add(trace::Table table, const trace::Rows& rows);
  void add(const trace::Command& command) { commands_.push_back(command); }
  /// After all the rows and commands of each tick.
  void end_tick(Tick tick);
  /// After that, it writes all that has been added.
  void end_stretch(Tick last);
  /// After that.
  void add_snapshot(const Snapshot& snapshot);
  void finish(const Ending& ending);

 private:
  void write_commands(Tick last);
  void write(Chunk chunk, std::string_view plain);
  void write_stored(Chunk chunk, std::string_view stored);

  os::Sink& sink_;
  const trace::Labels& labels_;
  Compressor compressor_;
  std::uint64_t size_ = 0;
  std::vector<Chunk> index_;
  std::vector<RowEncoder> encoders_;  ///< By table.
  std::vector<trace::Command> commands_;
  Tick stretch_start_ = 0;
  CellStates cells_;
  bool cells_changed_ = false;
  ByteWriter plain_;
};

}  // namespace fuzzysim::record
