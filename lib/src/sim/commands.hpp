#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/run.hpp"

namespace fuzzysim::sim {

/// Why a command failed, if it did.
using Failure = std::optional<std::string_view>;

/// Applies queued commands in a fixed order, lets the steps that waited for them go on, and repeats
/// until none is left. So a step that touches shared things costs no tick either.
class Settler {
 public:
  void settle(Run& run);
  /// Runs steps of the world to their end.
  void perform(Run& run, Pc start);

 private:
  struct Cursor {
    Address at;
    Pc pc = 0;
  };

  void apply_all(Run& run, int round);
  Failure send_each(Run& run, const Command& command);
  void claim_again(Run& run, const Command& command, int round);
  void resume_all(Run& run);

  std::vector<Command> commands_;
  std::vector<Cursor> cursors_;
  std::vector<std::size_t> task_starts_;
};

}  // namespace fuzzysim::sim
