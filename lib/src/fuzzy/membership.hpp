#pragma once

#include <cstddef>

#include "fuzzy/system.hpp"

namespace fuzzysim::fuzzy {

/// The memberships of `n` values in a term that has at least one corner. NaN gives NaN, and `out`
/// may be `x`.
void membership(const Term& term, const float* x, float* out, std::size_t n);

}  // namespace fuzzysim::fuzzy
