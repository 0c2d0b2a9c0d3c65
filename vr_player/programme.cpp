#include "programme.hpp"

#include <utility>

namespace fuzzysim::player {

Programme::Programme(Options options, Viewing& viewing)
    : options_(std::move(options)), viewing_(viewing) {
  viewing.clock = {options_.start, options_.start, options_.speed, !options_.is_paused};
  viewing.agent = options_.agent;
  viewing.follows = options_.agent != 0 && !options_.camera;
  viewing.shows_panel = options_.shows_panel;
  viewing.is_always_day = options_.is_always_day;
  viewing.can_take_over = options_.takeover != nullptr;
  viewing.clock.is_live =
      options_.starts_live && viewing.can_take_over && !options_.recordings.empty();
  list(0);
  follow_wishes();
}

void Programme::list(std::size_t current) {
  playlist_ = {{}, current};
  for (const std::filesystem::path& path : options_.recordings)
    playlist_.names.push_back(path.filename().string());
  replay_.reset();
  if (current < options_.recordings.size())
    replay_ = open_screening(options_.recordings[current], options_.explainer);
}

void Programme::put_first(const std::filesystem::path& recording) {
  std::erase(options_.recordings, recording);
  options_.recordings.insert(options_.recordings.begin(), recording);
}

void Programme::switch_to(std::size_t recording) {
  const std::filesystem::path wanted = options_.recordings[recording];
  play_trouble_.clear();
  if (play_) finish_play();
  const auto& all = options_.recordings;
  list(static_cast<std::size_t>(std::find(all.begin(), all.end(), wanted) - all.begin()));
  showing_ = {};
  is_changing_ = wants_end_ = false;
  viewing_.clock = {0, 0, viewing_.clock.speed};
  viewing_.agent = 0;
  viewing_.wants_overview = viewing_.shows_trouble = true;
}

void Programme::open(const std::filesystem::path& recording) {
  put_first(recording);
  switch_to(0);
}

void Programme::take_over() {
  replay_.reset();
  play_trouble_.clear();
  play_ = options_.takeover(options_.recordings[playlist_.current], viewing_.clock.time);
  is_changing_ = true;
}

std::size_t Programme::finish_play() {
  hands_.reset();
  viewing_.tool.reset();
  viewing_.verdict.reset();
  viewing_.clock.is_live = false;
  Play::Saved saved = std::exchange(play_, nullptr)->finish();
  play_trouble_ = std::move(saved.trouble);
  has_machine_failed_ |= saved.has_machine_failed;
  if (saved.file.empty()) return playlist_.current;
  put_first(saved.file);
  return 0;
}

void Programme::end_play() {
  if (!play_) return;
  wants_end_ = play_->has_ended() && !is_changing_;
  viewing_.shows_trouble = true;
  list(finish_play());
  is_changing_ = true;
}

void Programme::follow_wishes() {
  if (const auto wanted = std::exchange(viewing_.wants_recording, {})) switch_to(*wanted);
  if (play_ && (play_->has_ended() || !viewing_.clock.is_live)) end_play();
  if (!play_ && viewing_.clock.is_live) take_over();
}

void Programme::update(double seconds) {
  Clock& clock = viewing_.clock;
  if (!is_open()) return;
  if (play_) play_->keep_ahead(clock.is_playing ? std::max(0.07, 2 * seconds) * clock.speed : 0);
  const Showing& next = screening()->at(clock.time, viewing_.agent);
  if (is_changing_ && !next.moment.crowd && !next.trouble) return;
  is_changing_ = false;
  showing_ = next;
  if (!showing_.stage) return;
  clock.length = showing_.live ? showing_.live->front : showing_.stage->length();
  if (std::exchange(wants_end_, false)) clock.time = clock.length;
  // A play that is paused shows at once what a deed has done.
  if (clock.time > clock.length || (play_ && !clock.is_playing)) {
    clock.time = clock.length;
    if (play_) showing_ = play_->at(clock.time, viewing_.agent);
  }
  if (play_ && !hands_) hands_.emplace(*play_, showing_, viewing_);
  if (hands_) hands_->update(static_cast<float>(seconds));
}

void Programme::wait(const std::function<void()>& poll) {
  if (play_) play_->wait(poll);
  follow_wishes();
  update(0);
  if (replay_) replay_->wait(poll);
}

}  // namespace fuzzysim::player
