#pragma once

#include <stdexcept>

namespace fuzzysim {

/// The user's input is at fault. The message is complete and ready to show.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The machine failed us: disk, memory or a device.
class MachineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Whoever read our output has stopped reading, which is not a failure.
class ClosedPipe : public std::runtime_error {
 public:
  ClosedPipe() : std::runtime_error("the output pipe was closed") {}
};

}  // namespace fuzzysim
