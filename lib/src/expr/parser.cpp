#include "expr/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <utility>

#include "core/text.hpp"

namespace fuzzysim::expr {
namespace {

using Form = Syntax::Form;
using Spellings = std::initializer_list<std::pair<std::string_view, Operator>>;

std::string hint_for_stray(std::string_view token) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> hints = {{
      {"=", "write '==' to compare"},
      {"&&", "write 'and'"},
      {"||", "write 'or'"},
      {"!", "write 'not'"},
      {"**", "write '^' for a power"},
      {"?", "write if(condition, a, b)"},
      {",", "decimals take a point, and a place is written [x, y]"},
      {"\"", "names need no quotes"},
      {"'", "names need no quotes"},
  }};
  for (const auto& [stray, hint] : hints) {
    if (token == stray) return std::string(hint);
  }
  return {};
}

class Parser {
 public:
  explicit Parser(const Text& text) : lexer_(text) { advance(); }

  Syntax whole_expression() {
    Syntax result = expression();
    if (token_.type != Token::Type::end) fail("an operator or the end of the expression");
    return result;
  }

  Syntax whole_rule() {
    Syntax rule{Form::rule, token_.span};
    expect("if");
    rule.parts.push_back(expression());
    expect("then");
    do {
      Syntax output = name();
      expect("is");
      rule.parts.push_back(term_test(std::move(output)));
    } while (accept("and") || accept(","));
    if (at("with")) rule.parts.push_back(clause());
    if (token_.type != Token::Type::end) fail("'and', 'with' or the end of the rule");
    return closed(std::move(rule));
  }

 private:
  class Deeper {
   public:
    explicit Deeper(Parser& parser) : parser_(parser), depth_before_(parser.depth_) {}
    ~Deeper() { parser_.depth_ = depth_before_; }
    void descend() {
      if (++parser_.depth_ <= max_nesting) return;
      throw SyntaxError{parser_.token_.span,
                        fmt::format("this nests deeper than the limit of {}", max_nesting)};
    }

   private:
    Parser& parser_;
    int depth_before_;
  };

  void advance() {
    previous_ = token_.span;
    token_ = lexer_.next();
    spelling_ = lower(token_.text);
    if (++tokens_ > max_tokens) {
      throw SyntaxError{token_.span,
                        fmt::format("this is longer than the limit of {} words", max_tokens)};
    }
  }
  bool at(std::string_view spelling) const { return spelling_ == spelling; }
  bool accept(std::string_view spelling) {
    if (!at(spelling)) return false;
    advance();
    return true;
  }
  void expect(std::string_view spelling) {
    if (!accept(spelling)) fail(fmt::format("'{}'", spelling));
  }
  Token following() const { return Lexer(lexer_).next(); }

  [[noreturn]] void fail(std::string_view expected) const {
    if (token_.type == Token::Type::end) {
      throw SyntaxError{token_.span, fmt::format("expected {}, but the text ends", expected)};
    }
    throw SyntaxError{token_.span, fmt::format("expected {}, not '{}'", expected, token_.text),
                      hint_for_stray(token_.text)};
  }

  Syntax closed(Syntax syntax) const {
    syntax.span = syntax.span.through(previous_);
    return syntax;
  }
  static Syntax wrapping(Form form, Syntax first) {
    Syntax result{form, first.span};
    result.parts.push_back(std::move(first));
    return result;
  }

  Syntax joined(Form form, Spellings spellings, Syntax first, Syntax (Parser::*operand)()) {
    Syntax result = wrapping(form, std::move(first));
    for (bool more = true; more;) {
      more = false;
      for (const auto& [spelling, op] : spellings) {
        if (!accept(spelling)) continue;
        result.operators.push_back(op);
        result.parts.push_back((this->*operand)());
        more = true;
      }
    }
    return result.operators.empty() ? std::move(result.parts[0]) : closed(std::move(result));
  }
  Syntax chain(Spellings spellings, Syntax (Parser::*operand)()) {
    return joined(Form::chain, spellings, (this->*operand)(), operand);
  }

  Syntax nested(Syntax (Parser::*inner)()) {
    Deeper deeper(*this);
    deeper.descend();
    return (this->*inner)();
  }
  Syntax prefixed(Form form, Syntax (Parser::*operand)()) {
    Syntax result{form, token_.span};
    advance();
    result.parts.push_back(nested(operand));
    return closed(std::move(result));
  }

  Syntax expression() { return chain({{"else", Operator::fallback}}, &Parser::disjunction); }
  Syntax disjunction() { return chain({{"or", Operator::either}}, &Parser::conjunction); }
  Syntax conjunction() { return chain({{"and", Operator::both}}, &Parser::negation); }
  Syntax negation() { return at("not") ? prefixed(Form::negation, &Parser::negation) : test(); }

  Syntax test() {
    Syntax left = sum();
    if (accept("is")) return term_test(std::move(left));
    return joined(Form::comparison,
                  {{"<", Operator::less},
                   {"<=", Operator::less_equal},
                   {">", Operator::greater},
                   {">=", Operator::greater_equal},
                   {"==", Operator::equal},
                   {"!=", Operator::not_equal}},
                  std::move(left), &Parser::sum);
  }

  /// A hedge is a hedge only when a term follows, so a term may have a hedge's name.
  bool at_hedge() const {
    if (at("not")) return true;
    constexpr std::array<std::string_view, 7> hedges = {"very",   "fairly", "somewhat", "extremely",
                                                        "seldom", "cubed",  "cube_root"};
    if (std::find(hedges.begin(), hedges.end(), spelling_) == hedges.end()) return false;
    const std::string next = lower(following().text);
    return next == "not" || next == "true" || (is_name(next) && next != "then" && next != "with");
  }

  Syntax term_test(Syntax subject) {
    Syntax result = wrapping(Form::is, std::move(subject));
    while (at_hedge()) {
      result.parts.push_back({Form::name, token_.span, spelling_});
      advance();
    }
    if (token_.type != Token::Type::word) fail("the name of a term");
    result.parts.push_back(postfix());
    return closed(std::move(result));
  }

  Syntax sum() {
    return chain({{"+", Operator::add}, {"-", Operator::subtract}}, &Parser::product);
  }
  Syntax product() {
    return chain({{"*", Operator::multiply}, {"/", Operator::divide}}, &Parser::signed_power);
  }

  Syntax signed_power() {
    accept("+");
    if (at("-")) return prefixed(Form::minus, &Parser::signed_power);
    Syntax base = postfix();
    if (!accept("^")) return base;
    Syntax result = wrapping(Form::chain, std::move(base));
    result.operators.push_back(Operator::power);
    result.parts.push_back(nested(&Parser::signed_power));
    return closed(std::move(result));
  }

  Syntax postfix() {
    Deeper deeper(*this);
    Syntax result = primary();
    while (at(".") || at("(")) {
      deeper.descend();
      if (accept(".")) {
        result = wrapping(Form::member, std::move(result));
        result.text = name().text;
      } else {
        result = wrapping(Form::call, std::move(result));
        arguments(result);
      }
      result = closed(std::move(result));
    }
    return result;
  }

  void arguments(Syntax& call) {
    expect("(");
    if (accept(")")) return;
    do {
      call.parts.push_back(argument());
    } while (accept(","));
    if (!accept(")")) fail("',' or ')'");
  }

  Syntax argument() {
    if (!is_name(token_.text)) return expression();
    const std::string next = lower(following().text);
    if (next != "=" && next != "within" && next != "where") return expression();
    Syntax result = name();
    if (accept("=")) {
      result.form = Form::named;
      result.parts.push_back(expression());
    } else {
      result.form = Form::selection;
      if (at("within")) result.parts.push_back(clause());
      if (at("where")) result.parts.push_back(clause());
      if (at("within")) throw SyntaxError{token_.span, "write 'within' once, before 'where'"};
    }
    return closed(std::move(result));
  }

  Syntax clause() {
    Syntax result{Form::named, token_.span, spelling_};
    advance();
    result.parts.push_back(expression());
    return closed(std::move(result));
  }

  Syntax name() {
    if (!is_name(token_.text)) fail("a name");
    Syntax result{Form::name, token_.span, std::string(token_.text)};
    advance();
    return result;
  }

  Syntax literal(Form form, double value) {
    Syntax result{form, token_.span, {}, value};
    advance();
    return result;
  }

  Syntax primary() {
    if (token_.type == Token::Type::number) return literal(Form::number, token_.value);
    if (token_.type == Token::Type::days) return literal(Form::days, token_.value);
    if (at("true") || at("false")) return literal(Form::truth, at("true") ? 1 : 0);
    if (at("none")) return literal(Form::none, 0);
    if (is_name(token_.text)) return name();
    if (accept("(")) {
      Syntax inner = nested(&Parser::expression);
      expect(")");
      return inner;
    }
    Syntax point{Form::point, token_.span};
    if (!accept("[")) fail("a value");
    point.parts.push_back(nested(&Parser::expression));
    expect(",");
    point.parts.push_back(nested(&Parser::expression));
    expect("]");
    return closed(std::move(point));
  }

  Lexer lexer_;
  Token token_;
  std::string spelling_;  ///< Of token_, in lower case.
  Span previous_;
  int depth_ = 0;
  int tokens_ = 0;
};

std::optional<Syntax> parse(const Text& text, Syntax (Parser::*whole)(), Diagnostics& diagnostics) {
  try {
    Parser parser(text);
    return (parser.*whole)();
  } catch (const SyntaxError& error) {
    diagnostics.error(error.span, error.message, error.hint);
    return std::nullopt;
  }
}

}  // namespace

std::optional<Syntax> parse_expression(const Text& text, Diagnostics& diagnostics) {
  return parse(text, &Parser::whole_expression, diagnostics);
}

std::optional<Syntax> parse_rule(const Text& text, Diagnostics& diagnostics) {
  return parse(text, &Parser::whole_rule, diagnostics);
}

}  // namespace fuzzysim::expr
