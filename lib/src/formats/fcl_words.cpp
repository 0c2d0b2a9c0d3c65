#include "formats/fcl_words.hpp"

#include <cmath>
#include <set>

namespace fuzzysim::formats::fcl {

bool has_equal_constants(const fuzzy::Variable& variable) {
  std::set<double> places;
  for (const fuzzy::Term& term : variable.terms) {
    if (term.shape != fuzzy::Shape::constant) continue;
    const double place = term.parameters[0].constant().value_or(fuzzy::no_value);
    if (!std::isnan(place) && !places.insert(place).second) return true;
  }
  return false;
}

}  // namespace fuzzysim::formats::fcl
