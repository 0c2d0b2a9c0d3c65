#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace fuzzysim::fuzzy {

/// Arithmetic on a system's variables. Most are a plain number.
struct Formula {
  /// Comparisons and logic give 0 or 1, and take any number but 0 for true.
  enum class Op : std::uint8_t {
    number,  ///< `value`
    x,       ///< The value whose membership is asked for.
    input,   ///< Input `index`.
    output,  ///< Output `index`, which is declared before the one that asks.
    add,
    subtract,
    multiply,
    divide,
    power,
    negate,
    // From here on they are written as functions.
    fmod,
    min,
    max,
    atan2,
    lt,
    le,
    gt,
    ge,
    eq,
    neq,
    both,
    either,
    neither,
    abs,
    ceil,
    floor,
    round,
    sqrt,
    exp,
    log,
    log10,
    log1p,
    sin,
    cos,
    tan,
    asin,
    acos,
    atan,
    sinh,
    cosh,
    tanh,
    asinh,
    acosh,
    atanh,
  };

  Formula(double number = 0) : value(number) {}
  Formula(Op operation, std::vector<Formula> operands, std::uint32_t variable = 0)
      : op(operation), index(variable), parts(std::move(operands)) {}

  std::optional<double> constant() const {
    return op == Op::number ? std::optional(value) : std::nullopt;
  }
  friend bool operator==(const Formula&, const Formula&) = default;

  Op op = Op::number;
  double value = 0;
  std::uint32_t index = 0;
  std::vector<Formula> parts;  ///< `neither` is logical not, and has one.
};

}  // namespace fuzzysim::fuzzy
