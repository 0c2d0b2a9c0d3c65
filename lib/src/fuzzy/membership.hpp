#pragma once

#include <cstddef>
#include <span>

#include "fuzzy/system.hpp"

namespace fuzzysim::fuzzy {

/// The memberships of `n` values in a sound term that reads no variable. NaN gives NaN, and `out`
/// may be `x`.
void membership(const Term& term, const float* x, float* out, std::size_t n);

/// One membership, plainly. A variable that is past the end of its span is NaN.
double membership(const Term& term, double x, std::span<const double> inputs = {},
                  std::span<const double> outputs = {});

/// Whether the term's parameters read an input or an output.
bool reads_variables(const Term& term);
/// Throws Unsound unless the term has the parameters that its shape needs.
void require_sound(const Term& term);

}  // namespace fuzzysim::fuzzy
