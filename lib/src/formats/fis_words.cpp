#include "formats/fis_words.hpp"

#include "core/text.hpp"

namespace fuzzysim::formats::fis {

std::span<const Word<fuzzy::Conjunction>> conjunctions() {
  using enum fuzzy::Conjunction;
  static constexpr auto words = std::to_array<Word<fuzzy::Conjunction>>({
      {"min", min},
      {"prod", product},
      {"algebraic_product", product, octave},
      {"bounded_difference", bounded, octave | fuzzylite},
      {"drastic_product", drastic, octave | fuzzylite},
      {"einstein_product", einstein, octave | fuzzylite},
      {"hamacher_product", hamacher, octave | fuzzylite},
      {"nilpotent_minimum", nilpotent, fuzzylite},
  });
  return words;
}

std::span<const Word<fuzzy::Disjunction>> disjunctions() {
  using enum fuzzy::Disjunction;
  static constexpr auto words = std::to_array<Word<fuzzy::Disjunction>>({
      {"max", max},
      {"sum", sum},
      {"probor", probor, matlab | fuzzylite},
      {"algebraic_sum", probor, octave},
      {"bounded_sum", bounded, octave | fuzzylite},
      {"drastic_sum", drastic, octave | fuzzylite},
      {"einstein_sum", einstein, octave | fuzzylite},
      {"hamacher_sum", hamacher, octave | fuzzylite},
      {"nilpotent_maximum", nilpotent, fuzzylite},
      {"normalized_sum", normalised, fuzzylite},
  });
  return words;
}

std::span<const Word<fuzzy::Defuzzifier>> defuzzifiers() {
  using enum fuzzy::Defuzzifier;
  static constexpr auto words = std::to_array<Word<fuzzy::Defuzzifier>>({
      {"centroid", centroid},
      {"bisector", bisector},
      {"mom", mean_of_max},
      {"som", smallest_of_max},
      {"lom", largest_of_max},
      {"wtaver", weighted_average},
      {"wtsum", weighted_sum},
  });
  return words;
}

std::span<const Word<Function>> functions() {
  using fuzzy::Shape;
  static constexpr auto words = std::to_array<Word<Function>>({
      {"trimf", {Shape::triangle}},
      {"trapmf", {Shape::trapezoid}},
      {"gaussmf", {Shape::gaussian, {1, 0, 2, 3}}},
      {"gauss2mf", {Shape::gaussian_product, {1, 0, 3, 2}}},
      {"gbellmf", {Shape::bell, {2, 0, 1, 3}}},
      {"sigmf", {Shape::sigmoid, {1, 0, 2, 3}}},
      {"dsigmf", {Shape::sigmoid_difference, {1, 0, 2, 3}}},
      {"psigmf", {Shape::sigmoid_product, {1, 0, 2, 3}}},
      {"smf", {Shape::s_shape}},
      {"zmf", {Shape::z_shape}},
      {"pimf", {Shape::pi_shape}},
      {"constant", {Shape::constant}},
      {"linear", {Shape::linear}},
      {"linsmf", {Shape::ramp}, matlab},
      {"linzmf", {Shape::ramp, {1, 0, 2, 3}}, matlab},
      {"rampmf", {Shape::ramp}, fuzzylite},
      {"rectmf", {Shape::rectangle}, fuzzylite},
      {"binarymf", {Shape::step}, fuzzylite},
      {"concavemf", {Shape::concave}, fuzzylite},
      {"cosinemf", {Shape::cosine}, fuzzylite},
      {"spikemf", {Shape::spike}, fuzzylite},
      {"discretemf", {Shape::points}, fuzzylite},
      {"function", {Shape::formula}, fuzzylite},
  });
  return words;
}

std::vector<Fraction> fractions(Dialect dialect, bool sugeno_conclusion) {
  using enum fuzzy::Hedge;
  if (dialect == matlab) return {{0, {}}};
  if (dialect == fuzzylite) {
    return {{0, {}},      {1, {seldom}},     {5, {fairly}},
            {20, {very}}, {30, {extremely}}, {40, {very, very}}};
  }
  const fuzzy::Hedge half = sugeno_conclusion ? very : fairly;
  const fuzzy::Hedge two = sugeno_conclusion ? fairly : very;
  const fuzzy::Hedge three = sugeno_conclusion ? cube_root : cubed;
  return {{0, {}},
          {5, {half}},
          {10, {}},
          {15, {three, half}},
          {20, {two}},
          {30, {three}},
          {40, {two, two}},
          {60, {three, two}},
          {80, {two, two, two}},
          {90, {three, three}}};
}

fuzzy::SampleAt usual_sample_at(Dialect dialect) {
  if (dialect == fuzzylite) return fuzzy::SampleAt::midpoints;
  return dialect == octave ? fuzzy::SampleAt::trapezoids : fuzzy::SampleAt::ends;
}

double usual_fallback(Dialect dialect, const fuzzy::Variable& output) {
  return dialect == matlab ? (output.low + output.high) / 2 : fuzzy::no_value;
}

bool changes_sign(const fuzzy::Term& term) {
  const std::vector<fuzzy::Formula>& given = term.parameters;
  return term.shape == fuzzy::Shape::sigmoid_difference && given.size() == 4 &&
         (given[1] != given[2] || given[1].value * (given[3].value - given[0].value) < 0);
}

std::string value_key(const fuzzy::Term& term) {
  std::string key;
  for (const fuzzy::Formula& parameter : term.parameters) {
    // Leading zeros are left out, since a linear term with no slope is a constant.
    if (!key.empty() || parameter.value != 0) key += number_text(parameter.value) + " ";
  }
  return key;
}

}  // namespace fuzzysim::formats::fis
