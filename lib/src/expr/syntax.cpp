#include "expr/syntax.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "core/text.hpp"

namespace fuzzysim::expr {
namespace {

using Form = Syntax::Form;

std::string operand_text(const Syntax& syntax) {
  return syntax.form >= Form::minus ? '(' + text_of(syntax) + ')' : text_of(syntax);
}

std::string joined(const Syntax& syntax, std::size_t first, std::string_view separator) {
  std::string text;
  for (std::size_t i = first; i < syntax.parts.size(); ++i) {
    if (i > first) text += separator;
    text += text_of(syntax.parts[i]);
  }
  return text;
}

std::string chain_text(const Syntax& syntax) {
  constexpr std::array<std::string_view, 14> spellings = {
      "else", "or", "and", "<", "<=", ">", ">=", "==", "!=", "+", "-", "*", "/", "^"};
  std::string text = operand_text(syntax.parts[0]);
  for (std::size_t i = 1; i < syntax.parts.size(); ++i) {
    text.append(" ")
        .append(spellings[static_cast<std::size_t>(syntax.operators[i - 1])])
        .append(" ");
    text += operand_text(syntax.parts[i]);
  }
  return text;
}

}  // namespace

bool Syntax::mentions(std::string_view name) const {
  return is_name(name) || std::any_of(parts.begin() + (form == Form::call ? 1 : 0), parts.end(),
                                      [&](const Syntax& part) { return part.mentions(name); });
}

std::string text_of(const Syntax& syntax) {
  switch (syntax.form) {
    case Form::number: return number_text(syntax.value);
    case Form::days: return number_text(syntax.value) + "days";
    case Form::truth: return syntax.value > 0 ? "true" : "false";
    case Form::none: return "none";
    case Form::member: return operand_text(syntax.parts[0]) + '.' + syntax.text;
    case Form::call: return text_of(syntax.parts[0]) + '(' + joined(syntax, 1, ", ") + ')';
    case Form::named: return syntax.text + " = " + text_of(syntax.parts[0]);
    case Form::point: return '[' + joined(syntax, 0, ", ") + ']';
    case Form::minus: return '-' + operand_text(syntax.parts[0]);
    case Form::negation: return "not " + operand_text(syntax.parts[0]);
    case Form::chain:
    case Form::comparison: return chain_text(syntax);
    case Form::is: return operand_text(syntax.parts[0]) + " is " + joined(syntax, 1, " ");
    default: return syntax.text;
  }
}

}  // namespace fuzzysim::expr
