#pragma once

#include <cstddef>
#include <span>

#include "fuzzy/column.hpp"
#include "fuzzy/program.hpp"

namespace fuzzysim::fuzzy {

/// `columns` starts with the program's inputs.
void run_steps(const Program& program, Column* columns, std::size_t rows);

/// The curve of these pieces, and NaN at NaN. `y` may be `x`.
void apply_pieces(float start, std::span<const Piece> pieces, const float* x, float* y,
                  std::size_t n);

}  // namespace fuzzysim::fuzzy
