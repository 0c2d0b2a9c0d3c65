#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"

namespace fuzzysim::expr {

enum class Operator : std::uint8_t {
  fallback,  ///< else
  either,
  both,
  less,
  less_equal,
  greater,
  greater_equal,
  equal,
  not_equal,
  add,
  subtract,
  multiply,
  divide,
  power,
};

/// An expression as it was written. Names mean nothing yet.
struct Syntax {
  enum class Form : std::uint8_t {
    number,      ///< `value`; durations are in seconds
    days,        ///< `value` times the length of the world's day
    truth,       ///< `value` is 0 or 1
    none,        ///<
    name,        ///< `text`
    member,      ///< parts[0].`text`
    call,        ///< parts[0](parts[1], ...)
    named,       ///< the argument `text` = parts[0]
    selection,   ///< the argument `text`, with `named` parts "within" and "where"
    point,       ///< [parts[0], parts[1]]
    minus,       ///< -parts[0]
    negation,    ///< not parts[0]
    chain,       ///< parts joined by `operators` of one precedence; flat, so length is not depth
    comparison,  ///< the same, for comparisons
    is,          ///< parts[0] is, any hedges as names, and last a term's name or a shape's call
    rule,        ///< if parts[0] then `is` parts, and last maybe the `named` part "with"
  };

  Form form = Form::number;
  Span span;
  std::string text;
  double value = 0;
  std::vector<Syntax> parts;
  std::vector<Operator> operators;

  bool is_name(std::string_view name) const { return form == Form::name && text == name; }
  /// Whether the name stands anywhere in it, other than as a function.
  bool mentions(std::string_view name) const;
  /// Where `text` stands, for the forms that have one.
  Span text_span() const {
    const auto length = static_cast<std::uint32_t>(text.size());
    const bool last = form == Form::member && span.length >= length;
    return {span.file, last ? span.end() - length : span.offset, length};
  }
};

/// Text that parses to the same, for an expression without queries.
std::string text_of(const Syntax& syntax);

}  // namespace fuzzysim::expr
