#pragma once

#include "controls/hands.hpp"
#include "player.hpp"
#include "ui/panel.hpp"

namespace fuzzysim::player {

/// Which recording is open, and whether it is watched or played. It follows the viewer's wishes.
class Programme {
 public:
  /// The viewing must outlive it.
  Programme(Options options, Viewing& viewing);

  /// Puts it first in the list.
  void open(const std::filesystem::path& recording);
  void end_play();
  /// Takes the moment that the clock shows. `seconds` have passed for the viewer.
  void update(double seconds);
  void wait(const std::function<void()>& poll);

  bool is_open() const { return replay_ || play_; }
  bool can_run() const { return showing_.moment.crowd && !showing_.is_stalled && !is_changing_; }
  const Showing& showing() const { return showing_; }
  const Playlist& playlist() const { return playlist_; }
  /// Why the last play could not start or be saved.
  const std::string& play_trouble() const { return play_trouble_; }
  bool has_machine_failed() const { return has_machine_failed_; }
  /// Null unless a play is on view.
  Hands* hands() { return hands_ ? &*hands_ : nullptr; }
  const Hands* hands() const { return hands_ ? &*hands_ : nullptr; }
  /// It does what the viewer has asked for since the last frame.
  void follow_wishes();

 private:
  Screening* screening() const { return play_ ? play_.get() : replay_.get(); }
  void list(std::size_t current);
  void switch_to(std::size_t recording);
  void put_first(const std::filesystem::path& recording);
  void take_over();
  /// Returns the place in the list of what is to be watched in its stead.
  std::size_t finish_play();

  Options options_;
  Viewing& viewing_;
  Playlist playlist_;
  std::unique_ptr<Screening> replay_;
  std::unique_ptr<Play> play_;
  Showing showing_;
  bool is_changing_ = false;  ///< The old showing stays until the new has a moment.
  bool wants_end_ = false;    ///< Of a play that has failed.
  std::string play_trouble_;
  bool has_machine_failed_ = false;
  std::optional<Hands> hands_;
};

}  // namespace fuzzysim::player
