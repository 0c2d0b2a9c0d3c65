// An FCL file cut into function blocks, sections and statements, and the dialect that it is in.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "formats/fcl_tokens.hpp"

namespace fuzzysim::formats::fcl {

struct Section {
  enum class Kind : std::uint8_t { inputs, outputs, locals, fuzzify, defuzzify, rules, options };

  Kind kind = Kind::inputs;
  std::string_view keyword;
  std::string_view name;
  std::vector<Tokens> statements;  ///< Without their semicolons.
};

struct FunctionBlock {
  std::string_view keyword;
  std::string_view name;
  std::vector<Section> sections;
};

std::vector<FunctionBlock> outline(const SourceText& source, Tokens tokens);

enum class Dialect : std::uint8_t { standard, jfuzzylogic, fuzzylite };

/// How the files that we write in fuzzylite's dialect begin.
inline constexpr std::string_view fuzzylite_banner = "// fuzzylite dialect";

/// The first that applies:
/// - fuzzylite's, if the file begins with its banner or ours;
/// - jFuzzyLogic's, if it has one of that tool's shapes or operators;
/// - fuzzylite's, if it has one of that tool's classes, `nan`, LOCK or ENABLED, or a small `if`
///   as well as RANGE in FUZZIFY or ACCU in DEFUZZIFY;
/// - jFuzzyLogic's, if it has comments in the style of C;
/// - the standard.
Dialect dialect_of(std::string_view text, std::span<const FunctionBlock> blocks, bool c_comments);

}  // namespace fuzzysim::formats::fcl
