// What the programs that `fuzzysim replay` starts have in common.
#pragma once

#include "core/os.hpp"
#include "launch/request.hpp"

namespace fuzzysim::player {

/// As for `fuzzysim`.
enum Status : int { done, check_failed, bad_input, machine_failed };

/// To the standard error. That may have gone with its terminal, which must not end the program.
void say(std::string_view text);
void complain(std::string_view message);

/// Runs the program, reports its errors, and removes a passing recording after it.
Status launch(std::span<char* const> words,
              Status (*program)(const Request&, const os::InterruptWatch&));

}  // namespace fuzzysim::player
