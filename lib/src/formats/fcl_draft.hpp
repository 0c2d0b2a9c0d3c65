// A function block on its way to being a system, and the readers of its parts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/fcl_outline.hpp"
#include "formats/fcl_words.hpp"
#include "formats/rule_text.hpp"
#include "fuzzy/system.hpp"

namespace fuzzysim::formats::fcl {

/// Empty at first.
struct Extent {
  double low = fuzzy::infinity;
  double high = -fuzzy::infinity;

  /// Ignores what is not finite.
  void include(double x);
};

/// What has been said of a variable that fuzzy::System has no place for.
struct Declared {
  enum class Role : std::uint8_t { input, output, local };

  Role role = Role::input;
  std::uint32_t index = 0;  ///< Among the inputs or the outputs.
  std::string_view name;
  std::optional<double> initial;
  NameIndex terms;
  Extent extent;  ///< Of the terms, as far as numbers give it.
  bool has_range = false;
  bool has_section = false;
  bool has_default = false;
  bool has_functions = false;  ///< Whether its formulas are values, as in jFuzzyLogic.
  bool concluded = false;
  bool accumulated_by_block = false;
  std::string_view block_without_accumulation;
  std::optional<fuzzy::Defuzzifier> method;
  std::optional<fuzzy::Disjunction> accumulation;
};

struct Draft {
  const SourceText& source;
  Dialect dialect = Dialect::standard;
  fuzzy::System system;
  std::vector<Declared> declared;
  std::vector<std::uint32_t> outputs;  ///< The place of each among the declared.
  NameIndex names;
  std::size_t rule_count = 0;

  fuzzy::Variable& variable(const Declared& entry) {
    return entry.role == Declared::Role::input ? system.inputs[entry.index]
                                               : system.outputs[entry.index].variable;
  }
  /// Reads the name of a variable.
  Declared& read_variable(Cursor& cursor);
  /// Reads a number, or a variable that a term of `owner` may depend on.
  fuzzy::Formula read_value(Cursor& cursor, const Declared& owner);
  /// Nothing if a term of `owner` cannot depend on it.
  static std::optional<fuzzy::Formula> value_of(const Declared& entry, const Declared& owner);
};

/// What follows TERM.
void read_term(Cursor& cursor, Draft& draft, Declared& owner);
/// What follows jFuzzyLogic's FUNCTION.
fuzzy::Formula read_function(Cursor& cursor, Draft& draft, const Declared& owner);
/// What follows RULE.
std::vector<fuzzy::Rule> read_rule(Cursor& cursor, Draft& draft);
void read_rule_block(const Section& section, Draft& draft);
/// Fills in, once all is read, what the file leaves to its dialect.
void apply_defaults(Draft& draft);

/// Reads `: WORD`. fuzzylite's NONE gives nothing.
template <class Enum>
std::optional<Enum> read_choice(Cursor& cursor) {
  cursor.expect_assignment();
  if (cursor.accept("NONE")) return std::nullopt;
  std::string known;
  for (const auto& [word, meaning] : abbreviations(Enum{})) {
    if (cursor.accept(word)) return meaning;
    known.append(known.empty() ? "one of " : ", ").append(word);
  }
  const std::optional<Enum> choice = from_fuzzylite<Enum>(cursor.peek().text);
  if (cursor.done() || !choice) cursor.fail_expecting(known);
  cursor.word(known);
  return choice;
}

/// Reads `: TRUE` or `: FALSE`.
bool read_switch(Cursor& cursor);

/// Refuses a setting that its section has had already.
class Settings {
 public:
  bool accept(Cursor& cursor, std::string_view key);

 private:
  std::vector<std::string_view> seen_;
};

}  // namespace fuzzysim::formats::fcl
