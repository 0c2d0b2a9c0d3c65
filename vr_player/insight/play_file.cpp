#include "insight/play_file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace fuzzysim::player {
namespace {

std::filesystem::path claim_play_name(const std::filesystem::path& folder, std::string stem) {
  constexpr std::string_view mark = "-play-";
  const std::size_t at = stem.rfind(mark);
  if (at != std::string::npos &&
      stem.find_first_not_of("0123456789", at + mark.size()) == std::string::npos)
    stem.erase(at);
  for (std::size_t number = 1;; ++number) {
    std::filesystem::path path = folder / fmt::format("{}{}{}.fzr", stem, mark, number);
    if (os::claim_name(path)) return path.lexically_normal();
  }
}

/// A file that cannot be read may be of a later format, or only damaged.
bool may_hold_commands(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored) || std::filesystem::is_empty(path, ignored))
    return false;
  try {
    const record::Recording recording(path);
    return std::any_of(
        recording.chunks().begin(), recording.chunks().end(),
        [](const record::Chunk& chunk) { return chunk.content == record::Content::commands; });
  } catch (const InputError&) {
    return true;
  }
}

}  // namespace

PlayFile::PlayFile(const PlayFiles& files, const std::filesystem::path& past) : path_(files.first) {
  if (!files.are_kept) return;
  // A play cannot be made again, as a run can.
  is_claimed_ = path_.empty() || os::same_file(path_, past) || may_hold_commands(path_);
  if (path_.empty()) path_ = files.folder.empty() ? past : files.folder / past.filename();
  try {
    if (is_claimed_) path_ = claim_play_name(path_.parent_path(), path_.stem().string());
    file_.emplace(path_);
  } catch (const InputError& error) {
    throw InputError(error.what() + files.advice);
  }
}

PlayFile::~PlayFile() {
  std::error_code ignored;
  if (is_claimed_ && !is_published_) std::filesystem::remove(path_, ignored);
}

void PlayFile::write(std::string_view bytes) {
  if (file_) file_->write(bytes);
}

void PlayFile::publish() {
  if (file_) file_->publish();
  is_published_ = file_.has_value();
}

void PlayFile::commit() {
  if (file_) file_->commit();
}

}  // namespace fuzzysim::player
