#include "model/formulas.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "fuzzy/words.hpp"
#include "model/compiler.hpp"

namespace fuzzysim::model {
namespace {

using fuzzy::Formula;
using FormulaOp = Formula::Op;

constexpr std::size_t max_chain = 1000;

/// In the order of expr::Operator, from `either` on.
constexpr std::array<FormulaOp, 13> by_operator = {
    FormulaOp::either,   FormulaOp::both,   FormulaOp::lt,   FormulaOp::le,  FormulaOp::gt,
    FormulaOp::ge,       FormulaOp::eq,     FormulaOp::neq,  FormulaOp::add, FormulaOp::subtract,
    FormulaOp::multiply, FormulaOp::divide, FormulaOp::power};

class FormulaReader {
 public:
  FormulaReader(Binding& binding, const FormulaNames& names) : binding_(binding), names_(names) {}

  Formula read(const Syntax& syntax) const {
    if (!needs_formula(syntax)) return Compiler::constant_number(binding_, syntax);
    switch (syntax.form) {
      case Form::name: return name(syntax.text);
      case Form::minus: {
        const Formula part = read(syntax.parts[0]);
        return part.constant() ? Formula(-*part.constant()) : Formula(FormulaOp::negate, {part});
      }
      case Form::negation: return {FormulaOp::neither, {read(syntax.parts[0])}};
      case Form::chain:
      case Form::comparison: return chain(syntax);
      case Form::call: return call(syntax);
      default: throw Mistake{syntax.span, "a term's values can only be arithmetic"};
    }
  }

 private:
  bool is_special(const std::string& name) const {
    return names_.contains(name) ||
           ((name == "inf" || name == "nan") && !binding_.params.contains(name));
  }

  /// Whether it holds anything that an expression of parameters cannot.
  bool needs_formula(const Syntax& syntax) const {
    if (syntax.form == Form::name) return is_special(syntax.text);
    if (syntax.form == Form::call && !Compiler::is_function(syntax.parts[0].text)) return true;
    return std::any_of(syntax.parts.begin() + (syntax.form == Form::call ? 1 : 0),
                       syntax.parts.end(), [&](const Syntax& part) { return needs_formula(part); });
  }

  Formula name(const std::string& text) const {
    const auto found = names_.find(text);
    if (found != names_.end()) return found->second;
    return text == "inf" ? fuzzy::infinity : fuzzy::no_value;
  }

  Formula chain(const Syntax& syntax) const {
    if (syntax.operators[0] == expr::Operator::fallback ||
        (syntax.form == Form::comparison && syntax.parts.size() > 2)) {
      throw Mistake{syntax.span, "a formula has no 'else', and compares two values at a time"};
    }
    if (syntax.parts.size() > max_chain) {
      throw Mistake{syntax.span,
                    fmt::format("this is over the limit of {} values in a row", max_chain)};
    }
    Formula result = read(syntax.parts[0]);
    for (std::size_t i = 1; i < syntax.parts.size(); ++i) {
      std::vector<Formula> operands;
      operands.push_back(std::move(result));
      operands.push_back(read(syntax.parts[i]));
      result = {by_operator[index(syntax.operators[i - 1]) - 1], std::move(operands)};
    }
    return result;
  }

  Formula call(const Syntax& syntax) const {
    const Syntax& callee = syntax.parts[0];
    const auto op = fuzzy::named<FormulaOp>(lower(callee.text));
    if (!op || *op < FormulaOp::fmod) {
      constexpr auto words = fuzzy::words_of(FormulaOp{});
      const std::vector<std::string> known(words.begin() + index(FormulaOp::fmod), words.end());
      throw Mistake{callee.span, fmt::format("a formula has no function '{}'", callee.text),
                    binding_.suggest(callee.text, known)};
    }
    const std::size_t wanted = fuzzy::operand_count(*op);
    if (syntax.parts.size() != wanted + 1) {
      throw Mistake{syntax.span, fmt::format("'{}' takes {}", callee.text,
                                             wanted == 1 ? "one value" : "two values")};
    }
    std::vector<Formula> operands;
    for (std::size_t i = 1; i < syntax.parts.size(); ++i) operands.push_back(read(syntax.parts[i]));
    return {*op, std::move(operands)};
  }

  Binding& binding_;
  const FormulaNames& names_;
};

}  // namespace

Formula formula_of(Binding& binding, const Syntax& syntax, const FormulaNames& names) {
  return FormulaReader(binding, names).read(syntax);
}

double any_number(Binding& binding, const Syntax& syntax) {
  if (const auto number = formula_of(binding, syntax, {}).constant()) return *number;
  throw Mistake{syntax.span, "expected a number"};
}

}  // namespace fuzzysim::model
