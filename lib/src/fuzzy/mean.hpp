#pragma once

#include <cstddef>

#include "fuzzy/column.hpp"
#include "fuzzy/program.hpp"

namespace fuzzysim::fuzzy {

/// One output, from the columns that the steps left. A row with NaN in one of the first
/// `input_count` columns gives NaN. Returns false if any row gave NaN.
bool take_mean(const Mean& mean, const Column* columns, std::size_t input_count, std::size_t rows,
               Column& out);

}  // namespace fuzzysim::fuzzy
