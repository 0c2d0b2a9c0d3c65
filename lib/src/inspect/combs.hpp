#pragma once

#include <cstddef>
#include <vector>

#include "inspect/subject.hpp"

namespace fuzzysim::inspect {

struct Combs {
  struct Error {
    double largest = 0;
    double mean = 0;
    std::vector<double> worst_inputs;
  };

  fuzzy::System system;       ///< One rule for each term of each input.
  std::vector<Error> errors;  ///< By output, against the original.
  std::size_t points = 0;     ///< How many rows the errors were measured on.
};

/// Combs' method, with the conclusions that give the least error. Throws fuzzy::Unsound for a
/// system that it cannot apply to.
Combs combs(const Subject& subject);

}  // namespace fuzzysim::inspect
