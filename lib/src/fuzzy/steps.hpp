#pragma once

#include <cstddef>

#include "fuzzy/column.hpp"
#include "fuzzy/program.hpp"

namespace fuzzysim::fuzzy {

/// `columns` starts with the program's inputs.
void run_steps(const Program& program, Column* columns, std::size_t rows);

/// Overwrites `y` in the rows whose `x` the piece covers.
void apply_piece(const Piece& piece, const Column& x, Column& y, std::size_t rows);

}  // namespace fuzzysim::fuzzy
