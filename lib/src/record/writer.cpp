#include "record/writer.hpp"

#include <algorithm>
#include <utility>

#include "core/hash.hpp"
#include "record/frames.hpp"

namespace fuzzysim::record {

Writer::Writer(os::Sink& sink, const Header& header, const Origin& origin, Land land,
               const trace::Labels& labels)
    : sink_(sink), labels_(labels), cells_(header.cells) {
  for (const trace::Schema& schema : header.tables) encoders_.emplace_back(schema);
  sink_.write(file_start());
  size_ = start_size;
  // No row can be read without it, so there are two, with something between them.
  write({Content::header}, encode(header));
  write({Content::origin}, encode(origin));
  write({Content::land}, encode(std::move(land)));
  write({Content::header}, encode(header));
}

void Writer::copy(Recording& past, Tick last) {
  for (const Chunk& chunk : past.chunks()) {
    const bool is_of_ticks = chunk.content == Content::rows || chunk.content == Content::cells ||
                             chunk.content == Content::snapshot ||
                             chunk.content == Content::commands;
    if (!is_of_ticks || chunk.last > last) continue;
    if (const std::optional<std::string> stored = past.stored(chunk)) write_stored(chunk, *stored);
  }
  stretch_start_ = last + 1;
  if (past.header().has_fire) cells_ = cells_at(past, last);
}

void Writer::add(trace::Table table, const trace::Rows& rows) {
  encoders_[number_of(table)].add(rows);
  if (table != trace::Table::cells || rows.size() == 0) return;
  cells_.apply(rows, labels_);
  cells_changed_ = true;
}

void Writer::end_tick(Tick tick) {
  // A seek decodes up to a whole chunk, but its first frames compress worst.
  const auto is_full = [](const RowEncoder& encoder) {
    return encoder.words() >= std::size_t{1} << 21 && encoder.frames() >= 8;
  };
  const bool is_round = tick % longest_stretch == 0;
  if (is_round || std::any_of(encoders_.begin(), encoders_.end(), is_full)) end_stretch(tick);
  if (is_round && std::exchange(cells_changed_, false))
    write({Content::cells, 0, tick, tick}, cells_.encode());
}

// A table without rows gets a chunk too, so that a missing one always means a loss.
void Writer::end_stretch(Tick last) {
  if (last < stretch_start_) return;
  // Nothing can be simulated again without these, so they stand before and after the rows.
  write_commands(last);
  for (std::uint32_t table = 0; table < encoders_.size(); ++table) {
    plain_.bytes.clear();
    encoders_[table].finish(labels_, plain_);
    write({Content::rows, table, stretch_start_, last}, plain_.bytes);
  }
  write_commands(last);
  commands_.clear();
  stretch_start_ = last + 1;
}

void Writer::add_snapshot(const Snapshot& snapshot) {
  end_stretch(snapshot.tick);
  plain_.bytes.clear();
  plain_(snapshot.hash);
  plain_.raw(snapshot.state);
  write({Content::snapshot, 0, snapshot.tick, snapshot.tick}, plain_.bytes);
}

void Writer::finish(const Ending& ending) {
  end_stretch(ending.tick);
  // What is left is of a tick that has failed, and so has no rows.
  for (int copy = 0; copy < 2; ++copy) write_commands(ending.tick + 1);
  const std::uint64_t index_offset = size_;
  ByteWriter index;
  index(ending.way, ending.error, index_);
  write({Content::index, 0, 0, ending.tick}, index.bytes);
  ByteWriter trailer;
  trailer(index_offset);
  trailer.raw(end_mark);
  sink_.write(trailer.bytes);
}

void Writer::write_commands(Tick last) {
  if (commands_.empty()) return;
  plain_.bytes.clear();
  plain_(commands_);
  write({Content::commands, 0, stretch_start_, last}, plain_.bytes);
}

void Writer::write(Chunk chunk, std::string_view plain) {
  const std::string_view stored = compressor_.compress(plain);
  chunk.plain_size = plain.size();
  chunk.stored_size = stored.size();
  chunk.checksum = hash_text(stored);
  write_stored(chunk, stored);
}

void Writer::write_stored(Chunk chunk, std::string_view stored) {
  chunk.offset = size_;
  sink_.write(head_of(chunk));
  sink_.write(stored);
  size_ = chunk.end();
  index_.push_back(chunk);
}

}  // namespace fuzzysim::record
