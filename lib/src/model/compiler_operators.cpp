#include <fmt/format.h>

#include <algorithm>

#include "fuzzy/membership.hpp"
#include "model/compiler.hpp"
#include "model/terms.hpp"

namespace fuzzysim::model {
namespace {

using expr::Operator;

bool is_numeric(Type type) { return type == Type::number || type == Type::truth; }

/// The type that can hold a value of either.
Type common_type(Type a, Type b, Span site) {
  if (a == b) return a;
  if (is_numeric(a) && is_numeric(b)) return Type::number;
  const auto located = [](Type type) {
    return type == Type::entity || type == Type::place || type == Type::none;
  };
  if (located(a) && located(b)) {
    return a == Type::place || b == Type::place ? Type::place : Type::entity;
  }
  throw Mistake{site, fmt::format("this mixes {} with {}", describe(a), describe(b))};
}

Id hedged(expr::Builder& code, fuzzy::Hedge hedge, Id truth) {
  const auto square = [&](Id x) { return code.op(Op::multiply, x, x); };
  switch (hedge) {
    case fuzzy::Hedge::very: return square(truth);
    case fuzzy::Hedge::fairly: return code.op(Op::sqrt, truth);
    case fuzzy::Hedge::negation: return code.negation(truth);
    case fuzzy::Hedge::cubed: return code.op(Op::multiply, square(truth), truth);
    case fuzzy::Hedge::cube_root: return code.op(Op::pow, truth, code.constant(1.0 / 3));
    default: break;
  }
  // The other two bend the lower half, and mirror that in the upper.
  const Id near = code.op(Op::min, truth, code.negation(truth));
  const Id two = code.constant(2);
  const Id bent = hedge == fuzzy::Hedge::extremely
                      ? code.op(Op::multiply, square(near), two)
                      : code.op(Op::sqrt, code.op(Op::divide, near, two));
  return code.select(truth, code.negation(bent), bent);
}

Op operation_of(Operator op) {
  switch (op) {
    case Operator::add: return Op::add;
    case Operator::subtract: return Op::subtract;
    case Operator::multiply: return Op::multiply;
    case Operator::divide: return Op::divide;
    default: return Op::pow;
  }
}

}  // namespace

Value Compiler::chain(const Syntax& syntax, const Labels* labels) {
  Value result = compile(syntax.parts[0], labels);
  for (std::size_t i = 1; i < syntax.parts.size(); ++i) {
    const Syntax& part = syntax.parts[i];
    const Operator op = syntax.operators[i - 1];
    if (op == Operator::both || op == Operator::either) {
      const Id left = convert(result, Type::truth, syntax.parts[0].span).id;
      const Guard undecided(*this, op == Operator::both ? left : code_.negation(left));
      result =
          truth_value(code_.op(op == Operator::both ? Op::both : Op::either, left, truth(part)));
    } else if (op == Operator::fallback) {
      const Id found = is_numeric(result.type())
                           ? code_.is_defined(result.id)
                           : code_.op(Op::otherwise, exists(result), code_.constant(0));
      const Guard missing(*this, code_.negation(found));
      const Labels* known = labels ? labels : result.domain.labels;
      result = choose(found, result, compile(part, known), syntax.span);
    } else {
      result = arithmetic(op, result, compile(part), syntax.parts[0].span.through(part.span));
    }
  }
  return result;
}

Value Compiler::arithmetic(Operator op, const Value& left, const Value& right, Span site) {
  const Op operation = operation_of(op);
  const bool left_number = is_numeric(left.type());
  const bool right_number = is_numeric(right.type());
  if (left_number && right_number) {
    const bool square = op == Operator::power && code_.constant_value(right.id) == 2;
    return number_value(square ? code_.op(Op::multiply, left.id, left.id)
                               : code_.op(operation, left.id, right.id));
  }
  const bool shifts =
      (op == Operator::add || op == Operator::subtract) && !left_number && !right_number;
  const bool scales = (op == Operator::multiply && (left_number || right_number)) ||
                      (op == Operator::divide && right_number);
  if ((!shifts && !scales) || left.type() == Type::label || right.type() == Type::label) {
    throw Mistake{site, fmt::format("this does arithmetic on {} and {}", describe(left.type()),
                                    describe(right.type()))};
  }
  const Value a = left_number ? place_value(left.id, left.id) : convert(left, Type::place, site);
  const Value b =
      right_number ? place_value(right.id, right.id) : convert(right, Type::place, site);
  Id real = left_number ? code_.constant(1) : exists(a);
  if (!right_number) real = code_.both(real, exists(b));
  const Id far = code_.constant(nowhere);
  const Id x = code_.select(real, code_.op(operation, a.id, b.id), far);
  return place_value(x, code_.select(real, code_.op(operation, a.y, b.y), far));
}

Id Compiler::equal(const Value& left, const Value& right, Span site) {
  if (left.type() == Type::none && right.type() != Type::none) return equal(right, left, site);
  if (right.type() == Type::none && !is_numeric(left.type())) return code_.negation(exists(left));
  const Type type = common_type(left.type(), right.type(), site);
  const Value a = convert(left, type, site);
  const Value b = convert(right, type, site);
  const Id same = code_.op(Op::equal, a.id, b.id);
  return type == Type::place ? code_.both(same, code_.op(Op::equal, a.y, b.y)) : same;
}

Value Compiler::comparison(const Syntax& syntax) {
  const Syntax& first = syntax.parts[0];
  const bool label_first = first.form == Form::name && !knows(first.text);
  Value left = compile(first, label_first ? compile(syntax.parts[1]).domain.labels : nullptr);
  Id all = code_.constant(1);
  for (std::size_t i = 1; i < syntax.parts.size(); ++i) {
    const Value right = compile(syntax.parts[i], left.domain.labels);
    const Operator op = syntax.operators[i - 1];
    if (op == Operator::equal || op == Operator::not_equal) {
      const Id same = equal(left, right, syntax.span);
      all = code_.both(all, op == Operator::equal ? same : code_.negation(same));
    } else {
      Id a = convert(left, Type::number, syntax.parts[i - 1].span).id;
      Id b = convert(right, Type::number, syntax.parts[i].span).id;
      if (op == Operator::greater || op == Operator::greater_equal) std::swap(a, b);
      const bool strict = op == Operator::less || op == Operator::greater;
      all = code_.both(all, code_.op(strict ? Op::less : Op::less_equal, a, b));
    }
    left = right;
  }
  return truth_value(all);
}

Value Compiler::choose(Id condition, const Value& yes, const Value& no, Span site) {
  const Type type = common_type(yes.type(), no.type(), site);
  const Value a = convert(yes, type, site);
  const Value b = convert(no, type, site);
  Value result{a.domain, code_.select(condition, a.id, b.id)};
  if (type == Type::place) result.y = code_.select(condition, a.y, b.y);
  result.domain.kinds |= b.domain.kinds;
  if (a.domain.terms != b.domain.terms) result.domain.terms = nullptr;
  if (a.domain.labels != b.domain.labels) {
    Labels& both = binding_.kept_labels.emplace_back(*a.domain.labels);
    for (const std::string& label : *b.domain.labels) {
      if (std::count(both.begin(), both.end(), label) == 0) both.push_back(label);
    }
    result.domain.labels = &both;
  }
  return result;
}

Value Compiler::is(const Syntax& syntax) {
  const Syntax& subject = syntax.parts.front();
  Id result = test(compile(subject), subject, syntax.parts.back());
  for (std::vector<fuzzy::Hedge> hedges = hedges_of(syntax); !hedges.empty(); hedges.pop_back()) {
    result = hedged(code_, hedges.back(), result);
  }
  return truth_value(result);
}

Id Compiler::test(const Value& subject, const Syntax& subject_syntax, const Syntax& predicate) {
  if (subject.type() == Type::entity && predicate.form == Form::name && !knows(predicate.text)) {
    const KindId kind = binding_.kind_named(predicate.text, predicate.span);
    return of_kinds(subject.id, binding_.scope(kind).family);
  }
  if (subject.type() == Type::truth && predicate.form == Form::truth) {
    return predicate.value == 1 ? subject.id : code_.negation(subject.id);
  }
  if (!is_numeric(subject.type()) || predicate.form == Form::truth) {
    return equal(subject, compile(predicate, subject.domain.labels), predicate.span);
  }
  std::uint32_t term = 0;
  if (predicate.form != Form::name) {
    term = binding_.term(term_of(binding_, predicate));
  } else if (const Terms* terms = subject.domain.terms) {
    const fuzzy::Term& named = (*terms)[term_index(binding_, *terms, predicate)];
    if (fuzzy::reads_variables(named)) {
      throw Mistake{
          predicate.span,
          fmt::format("'{}' moves with its system's variables, so only a rule can test it",
                      named.name)};
    }
    term = binding_.term(named);
  } else {
    throw Mistake{subject_syntax.span,
                  fmt::format("this has no terms, so it cannot be '{}'", predicate.text),
                  "give it 'terms', or write a shape such as left(5, 2), or compare with '=='"};
  }
  return ask({Ask::membership, term}, {subject.id})[0];
}

}  // namespace fuzzysim::model
