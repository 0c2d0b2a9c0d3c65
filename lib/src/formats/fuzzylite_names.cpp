#include "formats/fuzzylite_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "fuzzy/words.hpp"

namespace fuzzysim::formats {
namespace {

using fuzzy::infinity;
using fuzzy::Shape;
using fuzzy::Term;
using fuzzy::word_list;

// Each in the order of its enum.
constexpr auto classes(fuzzy::Conjunction) {
  return word_list("Minimum", "AlgebraicProduct", "BoundedDifference", "DrasticProduct",
                   "EinsteinProduct", "HamacherProduct", "NilpotentMinimum");
}
constexpr auto classes(fuzzy::Disjunction) {
  return word_list("Maximum", "AlgebraicSum", "BoundedSum", "DrasticSum", "EinsteinSum",
                   "HamacherSum", "NilpotentMaximum", "NormalizedSum", "UnboundedSum");
}
constexpr auto classes(fuzzy::Hedge) {
  return word_list("very", "somewhat", "not", "extremely", "seldom");
}
constexpr auto classes(fuzzy::Defuzzifier) {
  return word_list("Centroid", "", "Bisector", "MeanOfMaximum", "SmallestOfMaximum",
                   "LargestOfMaximum", "WeightedAverage", "WeightedSum");
}
constexpr auto classes(fuzzy::Weighting) {
  return word_list("Automatic", "TakagiSugeno", "Tsukamoto");
}
constexpr auto classes(fuzzy::Activation::Method) {
  return word_list("General", "First", "Last", "Highest", "Lowest", "Proportional", "Threshold");
}
constexpr auto classes(Shape) {
  return word_list("Discrete", "Triangle", "Trapezoid", "Rectangle", "Ramp", "Binary", "",
                   "Gaussian", "GaussianProduct", "Bell", "Cosine", "Spike", "Concave", "Sigmoid",
                   "SigmoidDifference", "SigmoidProduct", "SShape", "ZShape", "PiShape", "Constant",
                   "Linear", "Function");
}

template <class Enum>
std::string_view class_of(Enum choice) {
  constexpr auto names = classes(Enum{});
  const auto index = static_cast<std::size_t>(choice);
  return index < names.size() ? names[index] : "";
}

/// Takes any height off the end. Returns what was expected if the count is wrong.
std::string take_height(Term& term, std::vector<double>& numbers, std::size_t input_count) {
  const std::size_t given = numbers.size();
  if (term.shape == Shape::constant) return given == 1 ? "" : "1 number";
  if (term.shape == Shape::linear) {
    // Missing factors are 0. The limit keeps a short file from filling the memory.
    constexpr std::size_t most_missing = 64;
    if (given == 0 || given > input_count + 1 || given + most_missing < input_count) {
      return fmt::format("{} numbers (one for each input, then a constant)", input_count + 1);
    }
    numbers.resize(input_count + 1);
    return "";
  }
  const bool paired = term.shape == Shape::points;
  const std::size_t needed = paired ? given / 2 * 2 : parameter_count(term.shape);
  if (needed == 0) return "pairs of numbers";
  if (given != needed && given != needed + 1) return fmt::format("{} numbers", needed);
  if (given > needed) term.height = numbers.back();
  numbers.resize(needed);
  return "";
}

std::optional<std::vector<double>> numbers_of(const Term& term) {
  std::vector<double> numbers;
  for (const fuzzy::Formula& parameter : term.parameters) {
    if (!parameter.constant()) return std::nullopt;
    numbers.push_back(parameter.value);
  }
  return numbers;
}

fuzzy::Formula scaled(const fuzzy::Formula& formula, double height) {
  if (height == 1) return formula;
  return {fuzzy::Formula::Op::multiply, {height, formula}};
}

struct Point {
  double x;
  double y;
};

/// Without the points that change nothing because they are level with what is on both sides.
std::vector<Point> corners_of(const std::vector<double>& numbers) {
  std::vector<Point> corners;
  for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) {
    const double y = numbers[i + 1];
    const bool level =
        (i == 0 || numbers[i - 1] == y) && (i + 3 >= numbers.size() || numbers[i + 3] == y);
    if (!level) corners.push_back({numbers[i], y});
  }
  return corners;
}

}  // namespace

std::string_view fuzzylite_name(fuzzy::Conjunction choice) { return class_of(choice); }
std::string_view fuzzylite_name(fuzzy::Disjunction choice) { return class_of(choice); }
std::string_view fuzzylite_name(fuzzy::Hedge choice) { return class_of(choice); }
std::string_view fuzzylite_name(fuzzy::Defuzzifier choice) { return class_of(choice); }
std::string_view fuzzylite_name(fuzzy::Weighting choice) { return class_of(choice); }
std::string_view fuzzylite_name(fuzzy::Activation::Method choice) { return class_of(choice); }
std::string_view fuzzylite_name(Shape choice) { return class_of(choice); }

template <class Enum>
std::optional<Enum> from_fuzzylite(std::string_view name) {
  constexpr auto names = classes(Enum{});
  for (std::size_t i = 0; i < names.size() && !name.empty(); ++i) {
    if (same_but_for_case(names[i], name)) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

template <class Enum>
std::vector<std::string> fuzzylite_names() {
  std::vector<std::string> names;
  for (const std::string_view name : classes(Enum{})) {
    if (!name.empty()) names.emplace_back(name);
  }
  return names;
}

template std::optional<fuzzy::Conjunction> from_fuzzylite(std::string_view);
template std::vector<std::string> fuzzylite_names<fuzzy::Conjunction>();
template std::optional<fuzzy::Disjunction> from_fuzzylite(std::string_view);
template std::vector<std::string> fuzzylite_names<fuzzy::Disjunction>();
template std::optional<fuzzy::Hedge> from_fuzzylite(std::string_view);
template std::vector<std::string> fuzzylite_names<fuzzy::Hedge>();
template std::optional<fuzzy::Defuzzifier> from_fuzzylite(std::string_view);
template std::vector<std::string> fuzzylite_names<fuzzy::Defuzzifier>();
template std::optional<fuzzy::Weighting> from_fuzzylite(std::string_view);
template std::vector<std::string> fuzzylite_names<fuzzy::Weighting>();
template std::optional<fuzzy::Activation::Method> from_fuzzylite(std::string_view);
template std::vector<std::string> fuzzylite_names<fuzzy::Activation::Method>();
template std::optional<fuzzy::Shape> from_fuzzylite(std::string_view);
template std::vector<std::string> fuzzylite_names<fuzzy::Shape>();

std::optional<Term> fuzzylite_term(const SourceText& source, std::string_view piece, Shape shape,
                                   std::vector<double> numbers, std::size_t input_count) {
  Term term;
  term.shape = shape;
  if (const std::string wanted = take_height(term, numbers, input_count); !wanted.empty()) {
    source.error(piece, fmt::format("expected {} for this term, found {}", wanted, numbers.size()));
    return std::nullopt;
  }
  if (shape == Shape::step) {
    if (numbers[0] == numbers[1]) {
      source.error(piece, "expected a direction that differs from the start", "use inf or -inf");
      return std::nullopt;
    }
    numbers[1] = numbers[1] > numbers[0] ? infinity : -infinity;
  }
  if (shape == Shape::ramp && numbers[0] == numbers[1]) {
    source.warning(piece, "a ramp that ends where it starts is 0 everywhere");
    term.shape = Shape::points;
    numbers[1] = 0;
  }
  if (shape == Shape::trapezoid) {
    // A shoulder is often written with both of its corners infinite.
    if (numbers[1] == -infinity) numbers[1] = std::isfinite(numbers[2]) ? numbers[2] : 0;
    if (numbers[2] == infinity) numbers[2] = numbers[1];
  }
  term.parameters.assign(numbers.begin(), numbers.end());
  return term;
}

Term simplest(Term term) {
  const auto numbers = numbers_of(term);
  if (term.shape != Shape::points || !numbers) return term;
  const std::vector<Point> corners = corners_of(*numbers);
  double top = 0;
  for (const Point corner : corners) top = std::max(top, corner.y);
  std::string outline;
  std::vector<fuzzy::Formula> places;
  for (const Point corner : corners) {
    if (corner.y != 0 && corner.y != top) return term;
    outline += corner.y == 0 ? '0' : '1';
    places.emplace_back(corner.x);
  }
  if (outline == "01" || outline == "10") {
    const bool rises = outline == "01";
    term.shape = places[0] == places[1] ? Shape::step : Shape::ramp;
    if (!rises) std::swap(places[0], places[1]);
    if (term.shape == Shape::step) places[1] = rises ? infinity : -infinity;
  } else if (outline == "010" || outline == "0110") {
    term.shape = outline == "010" ? Shape::triangle : Shape::trapezoid;
  } else {
    return term;
  }
  term.parameters = std::move(places);
  term.height *= top;
  return term;
}

std::optional<FuzzyliteTerm> to_fuzzylite(const Term& term) {
  auto numbers = numbers_of(term);
  const bool plain = numbers && term.height == 1;
  if (term.shape == Shape::formula || (term.shape == Shape::constant && !plain)) {
    if (term.parameters.size() != 1) return std::nullopt;
    return FuzzyliteTerm{Shape::formula, {}, scaled(term.parameters[0], term.height)};
  }
  if (!numbers || term.shape == Shape::singletons) return std::nullopt;
  if (term.shape == Shape::linear) {
    for (double& factor : *numbers) factor *= term.height;
    return FuzzyliteTerm{term.shape, std::move(*numbers), {}};
  }
  if (term.shape == Shape::points) {
    // On a vertical edge a Discrete takes the first value, and the other classes the highest.
    const Term simple = simplest(term);
    if (simple.shape != Shape::points) return to_fuzzylite(simple);
  }
  if (term.height != 1) numbers->push_back(term.height);
  return FuzzyliteTerm{term.shape, std::move(*numbers), {}};
}

}  // namespace fuzzysim::formats
