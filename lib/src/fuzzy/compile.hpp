#pragma once

#include <optional>

#include "fuzzy/plain.hpp"
#include "fuzzy/program.hpp"
#include "fuzzy/system.hpp"

namespace fuzzysim::fuzzy {

/// Nothing if the system, which must be valid, needs what the kernels lack or is too large.
std::optional<Program> compile(const System& system, const Plan& plan);

}  // namespace fuzzysim::fuzzy
