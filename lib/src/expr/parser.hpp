#pragma once

#include <optional>

#include "core/diagnostics.hpp"
#include "expr/lexer.hpp"
#include "expr/syntax.hpp"

namespace fuzzysim::expr {

inline constexpr int max_nesting = 64;
inline constexpr int max_tokens = 100'000;

/// Each reports the first mistake and returns nothing when there is one.
std::optional<Syntax> parse_expression(const Text& text, Diagnostics& diagnostics);
/// `if CONDITION then OUTPUT is TERM [and ...] [with WEIGHT]`
std::optional<Syntax> parse_rule(const Text& text, Diagnostics& diagnostics);

}  // namespace fuzzysim::expr
