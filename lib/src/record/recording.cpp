#include "record/recording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/text.hpp"

namespace fuzzysim::record {

bool is_recording(const std::filesystem::path& path) {
  if (ending_of(path) == ".fzr") return true;
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) &&
         os::open_store(path)->read(0, signature.size()) == signature;
}

Recording::Recording(std::unique_ptr<os::Store> store, std::string name)
    : store_(std::move(store)), name_(std::move(name)), rows_(trace::all_tables.size()) {
  read_start();
  if (!follow_trailer()) scan();
  if (!read_first(Content::header,
                  [&](const std::string& bytes) { header_ = decode_header(bytes); }))
    throw InputError(
        fmt::format("{}: error: the recording is damaged or cut short at its very "
                    "start, so nothing of it can be read",
                    name_));
  for (const Chunk& chunk : chunks_) {
    if (chunk.content != Content::rows || chunk.table >= rows_.size()) continue;
    std::vector<Chunk>& list = rows_[chunk.table];
    if (!list.empty() && chunk.first <= list.back().last) {
      note_damage(chunk);
      continue;
    }
    list.push_back(chunk);
    if (ending_.way == Ending::Way::unfinished) ending_.tick = std::max(ending_.tick, chunk.last);
  }
  if (header_.duration == Header::open_ended) header_.duration = std::min(ending_.tick, max_ticks);
}

void Recording::read_start() {
  const std::string start = store_->read(0, start_size);
  const std::string expected = file_start();
  if (start.empty()) throw InputError(fmt::format("{}: error: the file is empty", name_));
  if (expected.starts_with(start)) return;
  if (start.size() == start_size && start.starts_with(signature)) {
    ByteReader in(std::string_view(start).substr(signature.size()));
    if (const auto version = in.next<std::uint32_t>(); version == ~in.next<std::uint32_t>()) {
      throw InputError(
          fmt::format("{}: error: this is a recording of format {}, and this fuzzysim reads up to "
                      "{}; use a later one",
                      name_, version, format_version));
    }
  } else if (!chunk_at(*store_, start_size)) {
    const bool was_text = start.find("FZR") < 4;
    throw InputError(fmt::format(
        "{}: error: {}", name_,
        was_text ? "the recording was copied as if it were text, which has destroyed it"
                 : "this is not a recording; make one with 'fuzzysim run FILE --record X.fzr'"));
  }
  damaged_.insert(0);
}

bool Recording::read_index(const Chunk& chunk, bool take_chunks) {
  return read(chunk, [&](const std::string& bytes) {
    Ending stated{.tick = chunk.last};
    std::vector<Chunk> listed;
    ByteReader{bytes}(stated.way, stated.error, listed);
    require_well_formed(stated.way < Ending::Way::unfinished);
    ending_ = std::move(stated);
    if (take_chunks) chunks_ = std::move(listed);
  });
}

bool Recording::has_end_mark() const {
  return size() >= start_size + trailer_size &&
         store_->read(size() - end_mark.size(), end_mark.size()) == end_mark;
}

bool Recording::follow_trailer() {
  if (!has_end_mark()) return false;
  const std::string trailer = store_->read(size() - trailer_size, trailer_size);
  const std::optional<Chunk> index = chunk_at(*store_, ByteReader(trailer).next<std::uint64_t>());
  return index && index->content == Content::index && index->end() == size() - trailer_size &&
         read_index(*index, true);
}

void Recording::scan() {
  for (std::uint64_t offset = start_size; offset < size();) {
    const std::optional<Chunk> chunk = chunk_at(*store_, offset);
    if (!chunk) {
      const std::uint64_t next = next_chunk_after(offset);
      const bool is_only_cut = next == size() && !has_end_mark();
      if (!is_only_cut) damaged_.insert(offset);
      offset = next;
      continue;
    }
    offset = chunk->end();
    if (chunk->content != Content::index) {
      chunks_.push_back(*chunk);
    } else if (read_index(*chunk, false)) {
      damaged_.insert(offset);
      return;
    }
  }
}

std::uint64_t Recording::next_chunk_after(std::uint64_t offset) const {
  constexpr std::size_t window = 1 << 20;
  for (++offset; offset < size(); offset += window) {
    const std::string bytes = store_->read(offset, window + chunk_mark.size());
    for (std::size_t at = bytes.find(chunk_mark); at != std::string::npos;
         at = bytes.find(chunk_mark, at + 1)) {
      if (chunk_at(*store_, offset + at)) return offset + at;
    }
  }
  return size();
}

std::optional<std::string> Recording::stored(const Chunk& chunk) {
  std::optional<std::string> bytes = stored_bytes(*store_, chunk);
  if (!bytes) note_damage(chunk);
  return bytes;
}

bool Recording::read(const Chunk& chunk, FunctionRef<void(std::string)> use) {
  try {
    const std::optional<std::string> bytes = stored(chunk);
    if (bytes) use(expand(chunk, *bytes));
    return bytes.has_value();
  } catch (const Malformed&) {
    note_damage(chunk);
    return false;
  }
}

bool Recording::read_first(Content content, FunctionRef<void(std::string)> use) {
  return std::any_of(chunks_.begin(), chunks_.end(), [&](const Chunk& chunk) {
    return chunk.content == content && read(chunk, use);
  });
}

Origin Recording::origin() {
  Origin result;
  if (read_first(Content::origin, [&](const std::string& bytes) { result = decode_origin(bytes); }))
    return result;
  throw InputError(fmt::format(
      "{}: error: the spec in the recording is damaged, so it cannot be simulated again", name_));
}

std::vector<Stage> stages_of(Recording& recording) {
  try {
    return recording.origin().stages;
  } catch (const InputError&) {
    return {};
  }
}

Land Recording::land() {
  Land result;
  if (read_first(Content::land, [&](const std::string& bytes) { result = decode_land(bytes); }))
    return result;
  throw InputError(fmt::format("{}: error: the terrain in the recording is damaged", name_));
}

std::vector<trace::Command> Recording::commands() {
  std::vector<trace::Command> all;
  const Tick last = ending_.tick + (ending_.way == Ending::Way::failed ? 1 : 0);
  const auto take = [&](const std::string& bytes) {
    for (trace::Command& command : ByteReader(bytes).next<std::vector<trace::Command>>()) {
      require_well_formed(all.empty() || all.back().tick <= command.tick);
      if (command.tick <= last) all.push_back(std::move(command));
    }
  };
  // Each is written twice, so that one may be lost.
  Tick next = 0;
  std::optional<Tick> lost;
  for (const Chunk& chunk : chunks_) {
    if (chunk.content != Content::commands || chunk.first < next) continue;
    if (lost && *lost != chunk.first) break;
    lost = chunk.first;
    if (!read(chunk, take)) continue;
    lost.reset();
    next = chunk.last + 1;
  }
  if (!lost) return all;
  throw InputError(
      fmt::format("{}: error: the commands from {} are damaged, so it cannot be simulated again",
                  name_, header_.moment(*lost)));
}

std::optional<Snapshot> Recording::snapshot_by(Tick tick) {
  for (std::size_t left = chunks_.size(); left > 0; --left) {
    const Chunk& chunk = chunks_[left - 1];
    if (chunk.content != Content::snapshot || chunk.last > tick) continue;
    Snapshot snapshot{chunk.last};
    const auto take = [&](std::string bytes) {
      ByteReader{bytes}(snapshot.hash);
      snapshot.state = std::move(bytes.erase(0, sizeof snapshot.hash));
    };
    if (read(chunk, take)) return snapshot;
  }
  return std::nullopt;
}

void Recording::check() {
  for (const Chunk& chunk : chunks_) stored(chunk);
}

std::vector<Stretch> Recording::losses(trace::Table table) const {
  std::vector<Stretch> lost;
  Tick next = 0;
  for (const Chunk& chunk : chunks_of(table)) {
    if (damaged_.contains(chunk.offset)) continue;
    if (chunk.first > next) lost.push_back({next, chunk.first - 1});
    next = chunk.last + 1;
  }
  if (next <= ending_.tick) lost.push_back({next, ending_.tick});
  return lost;
}

std::string Recording::damage_report() const {
  constexpr std::size_t most_listed = 10;
  std::vector<std::string> faults;
  if (ending_.way == Ending::Way::unfinished)
    faults.push_back("is cut short after " + header_.moment(ending_.tick));
  if (!damaged_.empty()) {
    faults.push_back(fmt::format(
        "is damaged in the part from byte {}{}", *damaged_.begin(),
        damaged_.size() > 1 ? fmt::format(" and in {} more", damaged_.size() - 1) : ""));
  }
  std::string text = fmt::format("{}: error: the recording {}", name_, fmt::join(faults, ", and "));

  std::map<std::pair<Tick, Tick>, std::vector<std::string_view>> tables_by_stretch;
  for (const trace::Table table : trace::all_tables) {
    for (const Stretch lost : losses(table))
      tables_by_stretch[{lost.first, lost.last}].push_back(trace::table_names[number_of(table)]);
  }
  std::size_t listed = 0;
  for (const auto& [stretch, tables] : tables_by_stretch) {
    if (++listed > most_listed) return text + "\n  and more";
    text += fmt::format("\n  lost from {} to {}: {}", header_.moment(stretch.first),
                        header_.moment(stretch.second), fmt::join(tables, ", "));
  }
  return text;
}

}  // namespace fuzzysim::record
