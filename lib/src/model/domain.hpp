#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "model/binding.hpp"

namespace fuzzysim::model {

using Words = std::initializer_list<std::string_view>;

inline bool is_one_of(std::string_view name, Words words) {
  return std::count(words.begin(), words.end(), name) > 0;
}

/// Of the declaration of a variable. Throws a Mistake.
Domain domain_of(Binding& binding, const Node& entry, const Terms* terms);

}  // namespace fuzzysim::model
