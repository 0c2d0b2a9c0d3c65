#include "formats/fcl_outline.hpp"

#include <fmt/format.h>

#include <array>

#include "core/text.hpp"
#include "formats/fuzzylite_names.hpp"

namespace fuzzysim::formats::fcl {
namespace {

using Kind = Section::Kind;

struct Brackets {
  std::string_view open;
  std::string_view close;
  Kind kind;
};

constexpr std::array<Brackets, 8> all_brackets{{
    {"VAR_INPUT", "END_VAR", Kind::inputs},
    {"VAR_OUTPUT", "END_VAR", Kind::outputs},
    {"VAR", "END_VAR", Kind::locals},
    {"FUZZIFY", "END_FUZZIFY", Kind::fuzzify},
    {"DEFUZZIFY", "END_DEFUZZIFY", Kind::defuzzify},
    {"RULEBLOCK", "END_RULEBLOCK", Kind::rules},
    {"OPTION", "END_OPTION", Kind::options},
    {"OPTIONS", "END_OPTIONS", Kind::options},
}};

const Brackets* opened_by(const Token& token) {
  for (const Brackets& brackets : all_brackets) {
    if (token.is(brackets.open)) return &brackets;
  }
  return nullptr;
}

/// VAR and OPTION are not among these, since they make likely names.
bool is_boundary(const Token& token) {
  return token.is_any({"FUNCTION_BLOCK", "END_FUNCTION_BLOCK", "VAR_INPUT", "VAR_OUTPUT", "END_VAR",
                       "FUZZIFY", "END_FUZZIFY", "DEFUZZIFY", "END_DEFUZZIFY", "RULEBLOCK",
                       "END_RULEBLOCK", "END_OPTION", "END_OPTIONS"});
}

class Outliner {
 public:
  Outliner(const SourceText& source, Tokens tokens) : source_(source), rest_(tokens) {}

  std::vector<FunctionBlock> file() {
    std::vector<FunctionBlock> blocks;
    while (!rest_.empty()) {
      if (peek().is("FUNCTION_BLOCK") || opened_by(peek()) != nullptr) {
        blocks.push_back(function_block());
      } else {
        skip_stray("FUNCTION_BLOCK");
      }
    }
    return blocks;
  }

 private:
  Token peek(std::size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : Token{}; }

  Tokens take(std::size_t count) {
    const Tokens taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  void skip_stray(std::string_view expected) {
    const Token stray = take(1)[0];
    if (stray.is(";")) return;
    source_.expected(expected, stray.text);
    while (!rest_.empty() && !is_boundary(peek())) take(1);
    if (!rest_.empty() && lower(peek().text).starts_with("end_") &&
        !peek().is("END_FUNCTION_BLOCK"))
      take(1);
  }

  bool starts_statement(std::size_t at) const {
    if (peek(at).is_any({"TERM", "RULE"})) return !peek(at + 1).is("IS");
    if (peek(at).is("RANGE") && peek(at + 1).is("(")) return true;
    return peek(at).word && peek(at + 1).is_any({":", ":=", "="});
  }

  /// fuzzylite's names run to the end of the line.
  std::string_view optional_name() {
    std::size_t n = 0;
    for (; n < rest_.size() && !is_boundary(peek(n)); ++n) {
      const bool alone = !peek(n).starts_line && peek(n + 1).starts_line;
      if (!alone && (starts_statement(n) || opened_by(peek(n)) != nullptr)) break;
      if (n > 0 && peek(n).starts_line) break;
    }
    return n > 0 ? text_of(take(n)) : std::string_view();
  }

  /// fuzzylite does without the block's own two keywords.
  FunctionBlock function_block() {
    FunctionBlock block{peek().text, {}, {}};
    const bool bracketed = peek().is("FUNCTION_BLOCK");
    if (bracketed) {
      take(1);
      block.name = optional_name();
    }
    while (!rest_.empty() && !peek().is_any({"FUNCTION_BLOCK", "END_FUNCTION_BLOCK"})) {
      if (const Brackets* brackets = opened_by(peek())) {
        block.sections.push_back(section(*brackets));
      } else {
        skip_stray("VAR_INPUT, VAR_OUTPUT, FUZZIFY, DEFUZZIFY, RULEBLOCK or END_FUNCTION_BLOCK");
      }
    }
    if (peek().is("END_FUNCTION_BLOCK")) {
      take(1);
    } else if (bracketed) {
      source_.error(block.keyword, "expected END_FUNCTION_BLOCK to close this block");
    }
    return block;
  }

  Section section(const Brackets& brackets) {
    Section section{brackets.kind, take(1)[0].text, {}, {}};
    if (section.kind == Kind::fuzzify || section.kind == Kind::defuzzify) {
      if (peek().word && !is_boundary(peek()) && !(peek().starts_line && starts_statement(0))) {
        section.name = take(1)[0].text;
      }
    } else if (section.kind == Kind::rules) {
      section.name = optional_name();
    }
    while (!rest_.empty() && !is_boundary(peek())) {
      if (peek().is(";")) {
        take(1);
      } else {
        section.statements.push_back(statement());
      }
    }
    const bool closed = section.kind == Kind::options ? peek().is_any({"END_OPTION", "END_OPTIONS"})
                                                      : peek().is(brackets.close);
    if (closed) {
      take(1);
    } else {
      source_.error(section.keyword,
                    fmt::format("expected {} to close this {}", brackets.close, brackets.open));
    }
    return section;
  }

  /// The semicolon may be missing where the next statement has a line of its own.
  Tokens statement() {
    std::size_t n = 1;
    while (n < rest_.size() && !peek(n).is(";") && !is_boundary(peek(n)) &&
           !(peek(n).starts_line && starts_statement(n) &&
             !peek(n - 1).is_any({",", "TERM", "RULE"}))) {
      ++n;
    }
    return take(n);
  }

  const SourceText& source_;
  Tokens rest_;
};

struct Signs {
  bool jfuzzylogic = false;
  bool fuzzylite = false;
  bool small_if = false;
  bool fuzzylite_layout = false;

  /// Both tools have a cosine and a function, but fuzzylite spells them in one way only.
  void note_shape(const Token& shape) {
    if (shape.text != "Cosine" && shape.text != "Function" &&
        shape.is_any({"TRIAN", "TRAPE", "GAUSS", "GAUSS2", "GBELL", "SIGM", "DSIGM", "SINGLETONS",
                      "COSINE", "FUNCTION"})) {
      jfuzzylogic = true;
    } else if (from_fuzzylite<fuzzy::Shape>(shape.text)) {
      fuzzylite = true;
    }
  }

  void note(Kind kind, Tokens statement) {
    if (statement.size() < 3 || kind < Kind::fuzzify || kind == Kind::options) return;
    const Token& key = statement[0];
    const Token& value = statement[2];
    if (key.is("TERM")) {
      if (statement.size() > 4) note_shape(statement[3]);
    } else if (key.is("RULE")) {
      small_if = small_if || (statement.size() > 3 && statement[3].text == "if");
    } else if (value.is_any({"DMIN", "DMAX", "NIPMIN", "NIPMAX", "HAMACHER", "EINSTEIN", "PROBOR",
                             "SUM", "COGF"})) {
      jfuzzylogic = true;
    } else if (key.is_any({"LOCK", "ENABLED"}) ||
               value.is_any({"nan", "DPROD", "EPROD", "HPROD", "NMIN", "DSUM", "ESUM", "HSUM",
                             "NMAX", "COGSS"})) {
      fuzzylite = true;
    } else if (kind != Kind::rules && key.is(kind == Kind::fuzzify ? "RANGE" : "ACCU")) {
      fuzzylite_layout = true;
    }
  }
};

}  // namespace

std::vector<FunctionBlock> outline(const SourceText& source, Tokens tokens) {
  return Outliner(source, tokens).file();
}

Dialect dialect_of(std::string_view text, std::span<const FunctionBlock> blocks, bool c_comments) {
  if (trim(text).starts_with(fuzzylite_banner) ||
      trim(text).starts_with("//Code automatically generated with fuzzylite")) {
    return Dialect::fuzzylite;
  }
  Signs signs;
  for (const FunctionBlock& block : blocks) {
    for (const Section& section : block.sections) {
      for (const Tokens statement : section.statements) signs.note(section.kind, statement);
    }
  }
  if (signs.jfuzzylogic) return Dialect::jfuzzylogic;
  if (signs.fuzzylite || (signs.small_if && signs.fuzzylite_layout)) return Dialect::fuzzylite;
  return c_comments ? Dialect::jfuzzylogic : Dialect::standard;
}

}  // namespace fuzzysim::formats::fcl
