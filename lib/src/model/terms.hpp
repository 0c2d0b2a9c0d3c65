// Fuzzy terms as a spec writes them.
#pragma once

#include <cstdint>
#include <vector>

#include "model/binding.hpp"

namespace fuzzysim::model {

/// From a shape such as `left(5, 2)`. Throws a Mistake.
std::vector<fuzzy::Corner> corners_of(Binding& binding, const expr::Syntax& shape);
/// A term that has an error keeps its name, so that its uses report no other.
Terms terms_of(Binding& binding, const Node& terms);
/// Throws a Mistake if there is no term of that name.
std::uint32_t term_index(const Binding& binding, const Terms& terms, const expr::Syntax& name);
/// Those of an `is`, as written.
std::vector<fuzzy::Hedge> hedges_of(const expr::Syntax& is);

}  // namespace fuzzysim::model
