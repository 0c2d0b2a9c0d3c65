// Infix formulas in fuzzylite's grammar. From tightest to loosest: `!` and `~` (negation), `^`
// (from the right), `* / %`, `+ -`, `and`, `or`. A leading `-`, which fuzzylite lacks, is also
// read.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/function_ref.hpp"
#include "formats/source_text.hpp"
#include "fuzzy/formula.hpp"

namespace fuzzysim::formats {

/// What a name in a formula stands for, if anything.
using FormulaVariable = FunctionRef<std::optional<fuzzy::Formula>(std::string_view name)>;

/// `piece` is a view into the source. `x` is Op::x unless `variable` knows it. Reports any error.
std::optional<fuzzy::Formula> read_formula(const SourceText& source, std::string_view piece,
                                           FormulaVariable variable);

/// Text that both we and fuzzylite read. `name` gives that of an Op::input or Op::output.
std::string formula_text(const fuzzy::Formula& formula,
                         FunctionRef<std::string(const fuzzy::Formula&)> name);

}  // namespace fuzzysim::formats
