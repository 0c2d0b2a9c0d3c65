#pragma once

#include "fuzzy/program.hpp"
#include "fuzzy/system.hpp"

namespace fuzzysim::fuzzy {

/// `system` must be valid. Throws InputError if it is too large.
Program compile(const System& system);

}  // namespace fuzzysim::fuzzy
