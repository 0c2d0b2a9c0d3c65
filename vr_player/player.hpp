// The player, without graphics or a platform. A shell gives it input, and has a Renderer draw its
// picture. Its members are for one thread, and never wait for a recording unless they say so.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "controls/input.hpp"
#include "controls/orbit.hpp"
#include "replay/screening.hpp"
#include "scene/picture.hpp"

namespace fuzzysim::player {

struct Options {
  /// The panel lists them, and the first is opened. There may be none.
  std::vector<std::filesystem::path> recordings;
  double start = 0;  ///< In seconds.
  double speed = 1;
  bool is_paused = false;
  bool shows_panel = true;
  bool is_always_day = false;
  std::uint64_t agent = 0;  ///< Whose card is open.
  std::optional<Orbit> camera;
  Explainer explainer;  ///< Without one, cards have no priorities.
  Takeover takeover;    ///< Without one, a run can only be watched.
  bool starts_live = false;
};

/// The recordings in a folder, the newest first.
std::vector<std::filesystem::path> recordings_in(const std::filesystem::path& folder);

class Player {
 public:
  explicit Player(const Options& options);
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  ~Player();

  /// Either of these, once a frame. `seconds` have passed since the last was shown.
  void update(double seconds, const HeadsetInput& input);
  void update(double seconds, const DeskInput& input);

  const Picture& picture() const;
  /// After DeskInput, the one eye to draw for.
  Eye desk_eye() const;
  /// After HeadsetInput, how strongly each controller should give a short pulse, from 0 to 1.
  std::array<float, 2> pulses() const;

  /// Puts a recording first in the list, and opens it.
  void open(const std::filesystem::path& recording);
  void seek(double seconds);
  /// Saves a play that is going on, as the destructor does too, and opens its recording.
  void end_play();
  /// Waits until all that belongs to the present moment is ready for the next update. It calls
  /// `poll` now and then, which may throw.
  void wait(const std::function<void()>& poll = [] {});

  /// What is wrong with the recording or its run, as the picture says too; empty if nothing is.
  std::string trouble() const;
  /// Whether a play has ended by a fault of the machine, such as a full disk.
  bool has_machine_failed() const;
  /// Of the recording that is open.
  std::string_view name() const;
  bool has_scene() const;
  bool is_live() const;
  /// The moment on view, in seconds.
  double time() const;
  /// The flags of `replay` that give this moment and view again.
  std::string view_flags() const;
  /// A line of JSON for tests that drive the player from outside.
  std::string status() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace fuzzysim::player
