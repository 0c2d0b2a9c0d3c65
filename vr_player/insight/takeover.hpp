#pragma once

#include "replay/screening.hpp"

namespace fuzzysim::player {

/// Where plays are saved. Each is NAME-play-N.fzr, with an N that no file has yet.
struct PlayFiles {
  /// In place of that name, for the first play. If a play may be there, it gives the folder and
  /// NAME.
  std::filesystem::path first;
  std::filesystem::path folder;  ///< If empty, that of the recording that is taken over.
  bool are_kept = true;
  std::function<void(const Play::Saved&)> report = [](const Play::Saved&) {};
  std::string advice;  ///< Follows the message that a file cannot be made.
};

/// Each play simulates on a thread of its own.
Takeover simulating_takeover(PlayFiles files);

}  // namespace fuzzysim::player
