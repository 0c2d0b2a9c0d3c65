#pragma once

#include <string>

#include "core/error.hpp"

namespace fuzzysim::test {

/// The message of the Error that `action` throws. Errors of other types pass through.
template <class Error = InputError, class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace fuzzysim::test
