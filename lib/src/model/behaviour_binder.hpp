#pragma once

#include <cstdint>
#include <string>

#include "model/script_binder.hpp"

namespace fuzzysim::model {

/// Adds the movement and shooting of a state. Where the movement has an end, `script`, which holds
/// the state's steps, goes on to wait for it.
void bind_behaviours(Binding& binding, KindId kind, std::uint32_t state, const std::string& owner,
                     ScriptBinder& script);

}  // namespace fuzzysim::model
