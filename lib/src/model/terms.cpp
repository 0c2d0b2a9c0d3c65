#include "model/terms.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "fuzzy/membership.hpp"
#include "fuzzy/words.hpp"
#include "model/compiler.hpp"
#include "model/formulas.hpp"

namespace fuzzysim::model {
namespace {

using fuzzy::Formula;
using fuzzy::Shape;

/// In the order of Shape.
constexpr auto usages = fuzzy::word_list(
    "[x, membership], ...", "a, b, c", "a, b, c, d", "start, end", "start, end",
    "start, inf or -inf", "[x, membership], ...", "mean, deviation",
    "left mean, deviation, right mean, deviation", "centre, width, slope", "centre, width",
    "centre, width", "inflection, end", "inflection, slope", "left, rising, falling, right",
    "left, rising, falling, right", "start, end", "start, end", "a, b, c, d", "value",
    "a factor for each input, ..., constant", "expression");
static_assert(usages.size() == fuzzy::words_of(Shape{}).size());

bool is_shoulder(std::string_view name) {
  return name == "left" || name == "right" || name == "middle";
}

/// The points of `left`, `right` or `middle`.
std::vector<Formula> shoulder_points(std::string_view name, const Formula& centre,
                                     const Formula& spread) {
  const auto beside = [&](Formula::Op op) -> Formula {
    if (!centre.constant() || !spread.constant()) return {op, {centre, spread}};
    return op == Formula::Op::add ? centre.value + spread.value : centre.value - spread.value;
  };
  std::vector<Formula> points;
  if (name != "left") points = {beside(Formula::Op::subtract), 0.0};
  points.insert(points.end(), {centre, 1.0});
  if (name != "right") points.insert(points.end(), {beside(Formula::Op::add), 0.0});
  return points;
}

[[noreturn]] void unknown_shape(const Binding& binding, const Syntax& shape,
                                const std::string& name) {
  constexpr auto words = fuzzy::words_of(Shape{});
  std::vector<std::string> known = {"left", "right", "middle"};
  known.insert(known.end(), words.begin(), words.end());
  throw Mistake{shape.span, "expected a shape, such as left(5, 2)",
                shape.form == Syntax::Form::number ? "for a Sugeno output, write constant(...)"
                                                   : binding.suggest(name, known)};
}

void add_value(Binding& binding, const Syntax& value, const FormulaNames& names, bool in_pairs,
               fuzzy::Term& term) {
  if (value.form == Syntax::Form::named && value.text == "height") {
    term.height = any_number(binding, value.parts[0]);
  } else if (!in_pairs) {
    term.parameters.push_back(formula_of(binding, value, names));
  } else if (value.form == Syntax::Form::point) {
    for (const Syntax& part : value.parts)
      term.parameters.push_back(formula_of(binding, part, names));
  } else {
    throw Mistake{value.span, "expected [x, membership]"};
  }
}

}  // namespace

fuzzy::Term term_of(Binding& binding, const Syntax& shape, const FormulaNames& names) {
  const bool is_call = shape.form == Syntax::Form::call;
  const std::string name = lower(is_call ? shape.parts[0].text : shape.text);
  const std::optional<Shape> known = fuzzy::named<Shape>(name);
  if (!is_call || (!known && !is_shoulder(name))) unknown_shape(binding, shape, name);

  fuzzy::Term term{{}, known.value_or(Shape::points), {}, 1, shape.span};
  FormulaNames with_x;
  if (known == Shape::formula) {
    with_x = names;
    with_x.try_emplace("x", Formula::Op::x, std::vector<Formula>());
  }
  for (std::size_t i = 1; i < shape.parts.size(); ++i) {
    add_value(binding, shape.parts[i], known == Shape::formula ? with_x : names,
              known == Shape::points || known == Shape::singletons, term);
  }
  const std::string hint =
      fmt::format("write {}({})", name, known ? usages[index(*known)] : "centre, spread");
  if (!known) {
    if (term.parameters.size() != 2) throw Mistake{shape.span, "this shape takes two values", hint};
    term.parameters = shoulder_points(name, term.parameters[0], term.parameters[1]);
  }
  try {
    fuzzy::require_sound(term);
  } catch (const fuzzy::Unsound& error) {
    throw Mistake{shape.span, error.what(), hint};
  }
  return term;
}

Terms terms_of(Binding& binding, const Node& terms, const FormulaNames& names) {
  Terms result;
  for (const Node& entry : terms) {
    fuzzy::Term term{{}, Shape::points, {0.0, 0.0}};
    if (entry.syntax) binding.attempt([&] { term = term_of(binding, *entry.syntax, names); });
    term.name = entry.key;
    term.site = entry.key_span;
    result.push_back(std::move(term));
  }
  return result;
}

std::uint32_t term_index(const Binding& binding, const Terms& terms, const Syntax& name) {
  for (std::uint32_t i = 0; i < terms.size(); ++i) {
    if (terms[i].name == name.text) return i;
  }
  std::vector<std::string> known;
  for (const fuzzy::Term& term : terms) known.push_back(term.name);
  throw Mistake{name.span, fmt::format("no term '{}'", name.text),
                binding.suggest(name.text, known)};
}

std::vector<fuzzy::Hedge> hedges_of(const Syntax& is) {
  std::vector<fuzzy::Hedge> hedges;
  for (std::size_t i = 1; i + 1 < is.parts.size(); ++i) {
    hedges.push_back(fuzzy::named<fuzzy::Hedge>(is.parts[i].text).value_or(fuzzy::Hedge::fairly));
  }
  return hedges;
}

}  // namespace fuzzysim::model
