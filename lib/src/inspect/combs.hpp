#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "inspect/subject.hpp"

namespace fuzzysim::inspect {

struct Combs {
  struct Error {
    double largest = 0;
    double mean = 0;
    std::vector<double> worst_inputs;
  };

  fuzzy::System system;            ///< One rule for each term of each input.
  std::vector<Error> errors;       ///< By output, against the original.
  std::size_t points = 0;          ///< How many rows the errors were measured on.
  std::vector<std::string> notes;  ///< What else the user should know: a changed aggregation, say.
};

/// Combs' method, with the conclusions that give the least squared error. Rows where the original
/// has no value do not count. Throws fuzzy::Unsound for a system that it cannot apply to.
Combs combs(const Subject& subject);

}  // namespace fuzzysim::inspect
