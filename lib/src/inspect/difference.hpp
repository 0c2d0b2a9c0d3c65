#pragma once

#include <cstddef>
#include <vector>

#include "inspect/subject.hpp"

namespace fuzzysim::inspect {

/// How far one output of two systems is apart.
struct Difference {
  double largest = 0;
  std::vector<double> worst_inputs;
  double unmatched = 0;  ///< The share of the rows in which only one of them has a value.
};

/// By output, over rows spread across the inputs. The systems have the same variables, in order.
std::vector<Difference> differences(const Subject& first, const Subject& second);

}  // namespace fuzzysim::inspect
