#include "expr/parser.hpp"

#include <string>

#include "support/catch.hpp"

namespace fuzzysim::expr {
namespace {

/// Every part that has parts, in brackets.
std::string grouping(const Syntax& syntax, const std::string& text) {
  std::string result;
  std::size_t at = syntax.span.offset;
  for (const Syntax& part : syntax.parts) {
    result += text.substr(at, part.span.offset - at) + grouping(part, text);
    at = part.span.end();
  }
  result += text.substr(at, syntax.span.end() - at);
  return syntax.parts.empty() ? result : "{" + result + "}";
}

std::string parsed(const std::string& text, decltype(parse_rule)* parse = parse_expression) {
  Diagnostics diagnostics;
  if (const auto syntax = parse({text, text, {}}, diagnostics)) return grouping(*syntax, text);
  const std::vector<SourceFile> files = {{"", text}};
  const Diagnostic error = diagnostics.located(files).at(0);
  return std::to_string(error.column) + ": " + error.message + "; " + error.hint;
}

TEST_CASE("operators bind from else, the loosest, to powers") {
  CHECK(parsed("a else b or c and not d") == "{a else {b or {c and {not d}}}}");
  CHECK(parsed("not a < b + c * -d ^ e") == "{not {a < {b + {c * {-{d ^ e}}}}}}");
  CHECK(parsed("a ^ b ^ c") == "{a ^ {b ^ c}}");
  CHECK(parsed("a + 1 is very near and b") == "{{{a + 1} is very near} and b}");
  CHECK(parsed("f(t within 3 where x > 1, k = 2).y") ==
        "{{f({t {within 3} {where {x > 1}}}, {k = 2})}.y}");
}

TEST_CASE("a rule has a condition, conclusions and a weight") {
  CHECK(parsed("IF a is b THEN c is very d and e is f with 0.5", parse_rule) ==
        "{IF {a is b} THEN {c is very d} and {e is f} {with 0.5}}");
  CHECK(parsed("if a is b c is d", parse_rule) == "11: expected 'then', not 'c'; ");
}

TEST_CASE("a mistake is placed, and says what to write") {
  CHECK(parsed("a = 1") ==
        "3: expected an operator or the end of the expression, not '='; write '==' to compare");
  CHECK_THAT(parsed("a && b"), Catch::Matchers::EndsWith("write 'and'"));
  CHECK(parsed("min(a, ") == "7: expected a value, but the text ends; ");
  CHECK_THAT(parsed("1 + 3m"), Catch::Matchers::StartsWith("5: unknown unit 'm'"));
  CHECK(parsed("1e999") == "1: this number is out of range; ");
}

TEST_CASE("nesting is limited, but length hardly") {
  const auto nested = [](std::size_t depth) {
    return std::string(depth, '(') + "1" + std::string(depth, ')');
  };
  CHECK(parsed(nested(64)) == "1");
  CHECK_THAT(parsed(nested(65)), Catch::Matchers::EndsWith("deeper than the limit of 64; "));
  std::string sum = "1";
  for (int i = 0; i < 20'000; ++i) sum += "+1";
  CHECK(parsed(sum) == "{" + sum + "}");
}

}  // namespace
}  // namespace fuzzysim::expr
