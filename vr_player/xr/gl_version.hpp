#pragma once

#include <openxr/openxr.h>

#include <string_view>

namespace fuzzysim::player {

/// It is a MachineError if the current context is older than the runtime needs. `api` is its name.
void require_gl_version(std::string_view api, XrVersion least);

}  // namespace fuzzysim::player
