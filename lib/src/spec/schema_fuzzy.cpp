#include "fuzzy/words.hpp"
#include "spec/shapes.hpp"

namespace fuzzysim::spec {
namespace {

template <class Enum>
const Shape* choice(Shapes& s) {
  constexpr auto words = fuzzy::words_of(Enum{});
  return s.word({words.begin(), words.end()});
}

}  // namespace

const Shape* fuzzy_system_shape(Shapes& s) {
  const Keys described = {{"about", s.text}, {"enabled", s.value}};
  const Keys variable =
      Keys{{"range", s.value, required}, {"terms", s.named(s.value)}, {"clamp", s.value}} +
      described;
  const Keys output = {{"defuzzify", choice<fuzzy::Defuzzifier>(s)},
                       {"aggregate", choice<fuzzy::Disjunction>(s)},
                       {"merge", choice<fuzzy::Merge>(s)},
                       {"weighting", choice<fuzzy::Weighting>(s)},
                       {"samples", s.value},
                       {"sample_at", choice<fuzzy::SampleAt>(s)},
                       {"default", s.value},
                       {"hold", s.value}};
  const Keys rules = {
      {"rules", s.list(s.add({Shape::Form::rule}))}, {"and", choice<fuzzy::Conjunction>(s)},
      {"or", choice<fuzzy::Disjunction>(s)},         {"implication", choice<fuzzy::Conjunction>(s)},
      {"habits", choice<fuzzy::Habits>(s)},          {"activation", s.value}};
  return s.record(Keys{{"about", s.text},
                       {"inputs", s.named(s.record(variable))},
                       {"outputs", s.named(s.record(variable + output))},
                       {"blocks", s.list(s.record(Keys{{"name", s.text}} + described + rules))}} +
                  rules);
}

}  // namespace fuzzysim::spec
