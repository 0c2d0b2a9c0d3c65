// Fuzzy terms as a spec writes them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "model/binding.hpp"

namespace fuzzysim::model {

/// The variables that a term's values may read.
using FormulaNames = std::map<std::string, fuzzy::Formula>;

// Those that take Syntax throw a Mistake.

/// From a shape such as `left(5, 2)`.
fuzzy::Term term_of(Binding& binding, const expr::Syntax& shape, const FormulaNames& names = {});
/// A term that has an error keeps its name, so that its uses report no other.
Terms terms_of(Binding& binding, const Node& terms, const FormulaNames& names = {});
std::uint32_t term_index(const Binding& binding, const Terms& terms, const expr::Syntax& name);
/// Those of an `is`, as written.
std::vector<fuzzy::Hedge> hedges_of(const expr::Syntax& is);

}  // namespace fuzzysim::model
