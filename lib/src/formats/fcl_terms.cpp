// The terms of all three dialects, and how far each reaches.
#include <fmt/format.h>

#include <array>
#include <cmath>

#include "core/maths.hpp"
#include "formats/fcl_draft.hpp"
#include "formats/formula_text.hpp"
#include "fuzzy/engine.hpp"
#include "fuzzy/membership.hpp"

namespace fuzzysim::formats::fcl {
namespace {

using fuzzy::Formula;
using fuzzy::Shape;
using fuzzy::Term;
using Op = Formula::Op;

Term term_of(Shape shape, std::vector<Formula> parameters) {
  Term term;
  term.shape = shape;
  term.parameters = std::move(parameters);
  return term;
}

/// NaN for a parameter that moves.
double number_at(const Term& term, std::size_t i) {
  return term.parameters[i].constant().value_or(fuzzy::no_value);
}

/// A smooth shape reaches as far as jFuzzyLogic takes it to.
void include_reach(const Term& term, Extent& extent) {
  const auto p = [&](std::size_t i) { return number_at(term, i); };
  const auto around = [&](double centre, double radius) {
    extent.include(centre - radius);
    extent.include(centre + radius);
  };
  switch (term.shape) {
    case Shape::gaussian: around(p(0), 4 * p(1)); break;
    case Shape::gaussian_product:
      extent.include(p(0) - 4 * p(1));
      extent.include(p(2) + 4 * p(3));
      break;
    case Shape::bell: around(p(0), p(1) * maths::pow(999.0, 1 / (2 * p(2)))); break;
    case Shape::cosine: around(p(0), p(1) / 2); break;
    case Shape::spike: around(p(0), p(1)); break;
    case Shape::sigmoid: around(p(0), 9 / p(1)); break;
    case Shape::sigmoid_difference:
    case Shape::sigmoid_product:
      around(p(0), 9 / p(1));
      around(p(3), 9 / p(2));
      break;
    case Shape::linear:
    case Shape::formula: break;
    default:
      const bool pairs = term.shape == Shape::points || term.shape == Shape::singletons;
      for (std::size_t i = 0; i < term.parameters.size(); i += pairs ? 2 : 1) extent.include(p(i));
  }
}

Formula from_x(Op op, const Formula& other) { return {op, {Formula(Op::x, {}), other}}; }

Formula sigmoid(const Formula& centre, const Formula& slope) {
  const Formula rise(Op::multiply, {slope, from_x(Op::subtract, centre)});
  return {Op::divide, {1, Formula(Op::add, {1, Formula(Op::exp, {Formula(Op::negate, {rise})})})}};
}

Formula gaussian(const Formula& mean, const Formula& deviation) {
  const Formula z(Op::divide, {from_x(Op::subtract, mean), deviation});
  return {Op::exp, {Formula(Op::multiply, {-0.5, Formula(Op::multiply, {z, z})})}};
}

Formula either_side(Op comparison, const Formula& edge, const Formula& yes, const Formula& no) {
  const Formula test = from_x(comparison, edge);
  return {Op::add,
          {Formula(Op::multiply, {test, yes}),
           Formula(Op::multiply, {Formula(Op::subtract, {1, test}), no})}};
}

/// Where their two halves cross, DSIGM stops at 0 and GAUSS2 jumps. Our shapes do neither.
Term with_jfuzzylogic_crossing(Term term) {
  const std::vector<Formula>& p = term.parameters;
  const auto n = [&](std::size_t i) { return number_at(term, i); };
  if (term.shape == Shape::sigmoid_difference && !(n(1) == n(2) && n(1) * (n(3) - n(0)) >= 0)) {
    const Formula difference(Op::subtract, {sigmoid(p[0], p[1]), sigmoid(p[3], p[2])});
    return term_of(Shape::formula, {Formula(Op::max, {difference, 0})});
  }
  if (term.shape == Shape::gaussian_product && !(n(0) <= n(2))) {
    const Formula right = either_side(Op::gt, p[2], gaussian(p[2], p[3]), 1);
    return term_of(Shape::formula, {either_side(Op::lt, p[0], gaussian(p[0], p[1]), right)});
  }
  return term;
}

struct NamedShape {
  std::string_view word;
  Shape shape;
  std::string_view places;  ///< Of each parameter as written, among ours.
  std::string_view meaning;
};

constexpr std::array<NamedShape, 8> jfuzzylogic_shapes{{
    {"TRIAN", Shape::triangle, "012", "three corners"},
    {"TRAPE", Shape::trapezoid, "0123", "four corners"},
    {"GAUSS", Shape::gaussian, "01", "a mean and a deviation"},
    {"GAUSS2", Shape::gaussian_product, "0123", "a mean and a deviation for each side"},
    {"GBELL", Shape::bell, "120", "a width, a slope and a centre"},
    {"SIGM", Shape::sigmoid, "10", "a slope and a centre"},
    {"DSIGM", Shape::sigmoid_difference, "1023", "a slope and a centre for each side"},
    {"COSINE", Shape::cosine, "10", "a half-width and a centre"},
}};

class TermReader {
 public:
  TermReader(Cursor& cursor, Draft& draft, Declared& owner)
      : cursor_(cursor), draft_(draft), owner_(owner) {}

  Term read() {
    const Token first = cursor_.peek();
    const bool fuzzylite = draft_.dialect == Dialect::fuzzylite;
    if (first.is("(")) return checked(term_of(Shape::points, points()));
    if (cursor_.at_number() || (cursor_.peek(1).text.empty() && draft_.names.find(first.text))) {
      return singleton(draft_.read_value(cursor_, owner_));
    }
    if (cursor_.accept("SINGLETONS")) return checked(term_of(Shape::singletons, points()));
    if (cursor_.accept("FUNCTION")) {
      return checked(term_of(Shape::formula, {fuzzylite ? fuzzylite_formula() : function()}));
    }
    for (const NamedShape& named : jfuzzylogic_shapes) {
      if (fuzzylite && named.shape == Shape::cosine) continue;
      if (cursor_.accept(named.word)) return with_jfuzzylogic_crossing(checked(jfuzzylogic(named)));
    }
    const std::optional<Shape> shape = from_fuzzylite<Shape>(first.text);
    if (!first.word || !shape) {
      std::vector<std::string> known = fuzzylite_names<Shape>();
      for (const NamedShape& named : jfuzzylogic_shapes) known.emplace_back(named.word);
      cursor_.fail_expecting("points, a number or a shape", suggestion(first.text, known));
    }
    cursor_.word("a shape");
    return checked(fuzzylite_class(*shape));
  }

 private:
  Term checked(Term term) {
    term.name = draft_.variable(owner_).terms.back().name;
    try {
      fuzzy::require_sound(term);
    } catch (const fuzzy::Unsound& unsound) {
      cursor_.fail(cursor_.whole(), unsound.what());
    }
    include_reach(term, owner_.extent);
    return term;
  }

  std::vector<Formula> points() {
    std::vector<Formula> values;
    do {
      cursor_.expect("(");
      values.push_back(draft_.read_value(cursor_, owner_));
      cursor_.expect(",");
      values.push_back(draft_.read_value(cursor_, owner_));
      cursor_.expect(")");
    } while (cursor_.accept(",") || cursor_.peek().is("("));
    return values;
  }

  /// To fuzzylite, a lone number is the membership everywhere.
  Term singleton(const Formula& x) {
    if (owner_.role == Declared::Role::output || draft_.dialect == Dialect::fuzzylite) {
      return checked(term_of(Shape::constant, {x}));
    }
    return checked(term_of(Shape::singletons, {x, 1}));
  }

  Formula function() {
    Formula formula = read_function(cursor_, draft_, owner_);
    // It gives the place of a singleton, not a membership.
    if (owner_.role == Declared::Role::input) return from_x(Op::eq, formula);
    owner_.has_functions = true;
    return formula;
  }

  Formula fuzzylite_formula() {
    const auto variable = [&](std::string_view name) -> std::optional<Formula> {
      const auto index = name == "x" ? draft_.names.exactly(name) : draft_.names.find(name);
      return index ? Draft::value_of(draft_.declared[*index], owner_) : std::nullopt;
    };
    std::optional<Formula> formula =
        read_formula(draft_.source, cursor_.rest("a formula"), variable);
    if (!formula) throw Abandoned{};
    return std::move(*formula);
  }

  Term jfuzzylogic(const NamedShape& named) {
    const std::string_view word = cursor_.last();
    std::vector<Formula> written;
    while (!cursor_.done()) written.push_back(draft_.read_value(cursor_, owner_));
    if (written.size() != named.places.size()) {
      cursor_.fail(word,
                   fmt::format("expected {} values after {}, found {}", named.places.size(),
                               named.word, written.size()),
                   fmt::format("it takes {}", named.meaning));
    }
    if (named.shape == Shape::cosine) {
      const std::optional<double> half = written[0].constant();
      written[0] = half ? Formula(2 * *half) : Formula(Op::multiply, {2, written[0]});
    }
    std::vector<Formula> ours(written.size());
    for (std::size_t i = 0; i < written.size(); ++i) ours[named.places[i] - '0'] = written[i];
    return term_of(named.shape, std::move(ours));
  }

  Term fuzzylite_class(Shape shape) {
    std::vector<double> numbers;
    while (!cursor_.done()) {
      if (cursor_.accept("(") || cursor_.accept(",") || cursor_.accept(")")) continue;
      numbers.push_back(cursor_.number());
    }
    std::optional<Term> term = fuzzylite_term(draft_.source, cursor_.whole(), shape,
                                              std::move(numbers), draft_.system.inputs.size());
    if (!term) throw Abandoned{};
    return std::move(*term);
  }

  Cursor& cursor_;
  Draft& draft_;
  Declared& owner_;
};

}  // namespace

void read_term(Cursor& cursor, Draft& draft, Declared& owner) {
  const std::string_view name = cursor.word("the name of a term");
  if (owner.terms.exactly(name)) {
    cursor.fail(name,
                fmt::format("{} already has a term {}", in_quotes(owner.name), in_quotes(name)));
  }
  // The name is known even if the rest is wrong, so that rules do not report it again.
  std::vector<Term>& terms = draft.variable(owner).terms;
  owner.terms.add(name, static_cast<std::uint32_t>(terms.size()));
  terms.emplace_back().name = name;
  cursor.expect_assignment();
  terms.back() = TermReader(cursor, draft, owner).read();
  terms.back().name = name;
  terms.back().site = draft.source.span(name);
}

}  // namespace fuzzysim::formats::fcl
