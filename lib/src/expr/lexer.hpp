#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/diagnostics.hpp"

namespace fuzzysim::expr {

/// An expression's text, and where it came from. The two differ when YAML quoted or folded it.
struct Text {
  std::string_view value;
  std::string_view file_text;
  Span start;
};

struct Token {
  enum class Type : std::uint8_t { end, number, days, word, symbol };

  Type type = Type::end;
  std::string_view text;
  double value = 0;
  Span span;
};

/// Ends the parse of one expression.
struct SyntaxError {
  Span span;
  std::string message;
  std::string hint;
};

/// A value, so that a copy can look ahead.
class Lexer {
 public:
  explicit Lexer(const Text& text) : text_(text), file_at_(text.start.offset) {}
  Token next();

 private:
  char peek(std::size_t ahead = 0) const;
  void skip_digits();
  Token read_number();
  Token take(Token::Type type, std::size_t start);

  Text text_;
  std::size_t at_ = 0;
  std::size_t file_at_;
};

/// Whether `text` can name something in an expression.
bool is_name(std::string_view text);
bool is_reserved(std::string_view word);

}  // namespace fuzzysim::expr
