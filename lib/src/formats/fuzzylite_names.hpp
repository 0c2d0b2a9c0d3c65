// fuzzylite's classes, to and from ours. Names are read in any letter case.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/source_text.hpp"
#include "fuzzy/system.hpp"

namespace fuzzysim::formats {

/// Such as "AlgebraicProduct". Empty for what fuzzylite lacks: maxav, for one.
std::string_view fuzzylite_name(fuzzy::Conjunction choice);
std::string_view fuzzylite_name(fuzzy::Disjunction choice);
std::string_view fuzzylite_name(fuzzy::Hedge choice);
std::string_view fuzzylite_name(fuzzy::Defuzzifier choice);
std::string_view fuzzylite_name(fuzzy::Weighting choice);
std::string_view fuzzylite_name(fuzzy::Activation::Method choice);
std::string_view fuzzylite_name(fuzzy::Shape choice);

/// For any of the enums above. Of shapes, "Discrete" is `points` and "Function" is `formula`.
template <class Enum>
std::optional<Enum> from_fuzzylite(std::string_view name);
/// All the names, for a hint.
template <class Enum>
std::vector<std::string> fuzzylite_names();

/// The term, without name or site, that fuzzylite makes of a class and its numbers, of which one
/// more than it needs is the height. Not for Shape::formula. Errors are reported at `piece`.
std::optional<fuzzy::Term> fuzzylite_term(const SourceText& source, std::string_view piece,
                                          fuzzy::Shape shape, std::vector<double> numbers,
                                          std::size_t input_count);

/// The ramp, triangle or trapezoid that a term's points form; or else the term as it is.
fuzzy::Term simplest(fuzzy::Term term);

/// A term as fuzzylite has it.
struct FuzzyliteTerm {
  fuzzy::Shape shape = fuzzy::Shape::points;
  std::vector<double> numbers;  ///< With the height last, unless that is 1.
  fuzzy::Formula formula;       ///< For Shape::formula, which has no numbers.
};

/// Nothing if fuzzylite has no term with the same memberships.
std::optional<FuzzyliteTerm> to_fuzzylite(const fuzzy::Term& term);

}  // namespace fuzzysim::formats
