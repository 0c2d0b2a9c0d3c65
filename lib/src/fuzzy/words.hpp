// What specs and messages call each choice, in the order of its enum.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "fuzzy/system.hpp"

namespace fuzzysim::fuzzy {

template <class... Text>
constexpr auto word_list(Text... text) {
  return std::array<std::string_view, sizeof...(Text)>{text...};
}

constexpr auto words_of(Shape) {
  return word_list("points", "triangle", "trapezoid", "rectangle", "ramp", "step", "singletons",
                   "gaussian", "gaussian_product", "bell", "cosine", "spike", "concave", "sigmoid",
                   "sigmoid_difference", "sigmoid_product", "s_shape", "z_shape", "pi_shape",
                   "constant", "linear", "formula");
}
constexpr auto words_of(Hedge) {
  return word_list("very", "fairly", "not", "extremely", "seldom", "cubed", "cube_root");
}
constexpr auto words_of(Conjunction) {
  return word_list("min", "product", "bounded", "drastic", "einstein", "hamacher", "nilpotent");
}
constexpr auto words_of(Disjunction) {
  return word_list("max", "probor", "bounded", "drastic", "einstein", "hamacher", "nilpotent",
                   "normalised", "sum");
}
constexpr auto words_of(Activation::Method) {
  return word_list("general", "first", "last", "highest", "lowest", "proportional", "threshold");
}
constexpr auto words_of(Habits) { return word_list("fuzzysim", "fuzzylite"); }
constexpr auto words_of(Defuzzifier) {
  return word_list("centroid", "maxav", "bisector", "mean_of_max", "smallest_of_max",
                   "largest_of_max", "weighted_average", "weighted_sum");
}
constexpr auto words_of(Weighting) { return word_list("automatic", "sugeno", "tsukamoto"); }
constexpr auto words_of(Merge) { return word_list("terms", "rules"); }
constexpr auto words_of(SampleAt) { return word_list("midpoints", "ends", "trapezoids", "starts"); }
constexpr auto words_of(Formula::Op) {
  return word_list("", "x", "", "", "+", "-", "*", "/", "^", "-", "fmod", "min", "max", "atan2",
                   "lt", "le", "gt", "ge", "eq", "neq", "both", "either", "neither", "abs", "ceil",
                   "floor", "round", "sqrt", "exp", "log", "log10", "log1p", "sin", "cos", "tan",
                   "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh");
}

template <class Enum>
constexpr std::string_view word_for(Enum choice) {
  return words_of(choice)[static_cast<std::size_t>(choice)];
}

template <class Enum>
constexpr std::optional<Enum> named(std::string_view word) {
  constexpr auto words = words_of(Enum{});
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == word) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

constexpr std::size_t operand_count(Formula::Op op) {
  using Op = Formula::Op;
  if (op <= Op::output) return 0;
  return op == Op::negate || op >= Op::neither ? 1 : 2;
}

}  // namespace fuzzysim::fuzzy
