#pragma once

#include "model/terms.hpp"

namespace fuzzysim::model {

/// Arithmetic on `names`, parameters, `inf` and `nan`, folded to a number where it can be. Throws a
/// Mistake.
fuzzy::Formula formula_of(Binding& binding, const expr::Syntax& syntax, const FormulaNames& names);
/// The same, for what must be a number.
double any_number(Binding& binding, const expr::Syntax& syntax);

}  // namespace fuzzysim::model
