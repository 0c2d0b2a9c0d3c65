#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/function_ref.hpp"
#include "record/chunk.hpp"
#include "record/header.hpp"
#include "trace/command.hpp"

namespace fuzzysim::record {

/// A whole state, in a layout that only the engine which wrote it knows.
struct Snapshot {
  Tick tick = 0;
  std::uint64_t hash = 0;
  std::string state;
};

struct Stretch {
  Tick first = 0;
  Tick last = 0;
};

/// Whether the file starts as a recording does, or is named as one.
bool is_recording(const std::filesystem::path& path);

/// A recording that is open for reading. Damage is passed over and remembered, so that all which is
/// intact can be had; it is an InputError only where nothing can be given.
class Recording {
 public:
  Recording(std::unique_ptr<os::Store> store, std::string name);
  explicit Recording(const std::filesystem::path& path)
      : Recording(os::open_store(path), path.string()) {}

  const std::string& name() const { return name_; }
  std::uint64_t size() const { return store_->size(); }
  const Header& header() const { return header_; }
  const Ending& ending() const { return ending_; }
  Origin origin();
  Land land();
  /// What a viewer did, in order. If the run failed, also in the tick after its last.
  std::vector<trace::Command> commands();
  /// The latest intact one up to `tick`.
  std::optional<Snapshot> snapshot_by(Tick tick);

  /// In the order of the file.
  std::span<const Chunk> chunks() const { return chunks_; }
  /// In order of time.
  std::span<const Chunk> chunks_of(trace::Table table) const { return rows_[number_of(table)]; }
  std::optional<std::string> stored(const Chunk& chunk);
  /// Passes the chunk's plain bytes to `use`, which may throw Malformed. Returns whether all was
  /// well.
  bool read(const Chunk& chunk, FunctionRef<void(std::string)> use);
  void note_damage(const Chunk& chunk) { damaged_.insert(chunk.offset); }

  /// Tests the checksums of all chunks, so that what follows knows of every loss.
  void check();
  bool is_damaged() const { return !damaged_.empty() || ending_.way == Ending::Way::unfinished; }
  /// The ticks up to its end for which a table is known to have lost its rows.
  std::vector<Stretch> losses(trace::Table table) const;
  bool has_losses(trace::Table table) const { return !losses(table).empty(); }
  /// For a file that is damaged: where, and what that has cost.
  std::string damage_report() const;

 private:
  void read_start();
  bool read_index(const Chunk& chunk, bool take_chunks);
  bool has_end_mark() const;
  bool follow_trailer();
  void scan();
  std::uint64_t next_chunk_after(std::uint64_t offset) const;
  /// The first that is intact.
  bool read_first(Content content, FunctionRef<void(std::string)> use);

  std::unique_ptr<os::Store> store_;
  std::string name_;
  Header header_;
  Ending ending_;
  std::vector<Chunk> chunks_;
  std::vector<std::vector<Chunk>> rows_;  ///< By table.
  std::set<std::uint64_t> damaged_;       ///< Offsets.
};

/// None if that part of the file is damaged.
std::vector<Stage> stages_of(Recording& recording);

}  // namespace fuzzysim::record
