#pragma once

#include <cstdint>
#include <vector>

#include "core/diagnostics.hpp"

namespace fuzzysim::expr {

/// NaN stands for "undefined". It passes through every operation, comparisons too, unless the
/// result does not depend on it: `0 and x`, `1 or x`, and the branch that `select` does not take.
enum class Op : std::uint8_t {
  constant,  ///< constants[a]
  input,     ///< the caller's column a
  host,      ///< calls[a]
  check,     ///< stops unless register a is finite; sites[b] is the expression to blame
  add,
  subtract,
  multiply,
  divide,  ///< undefined for a divisor of 0
  min,
  max,
  abs,
  floor,
  sqrt,
  less,
  less_equal,
  equal,
  both,
  either,
  select,     ///< b where a is 0.5 or more, else c
  otherwise,  ///< a where it is defined, else b
  exp,
  log,
  pow,
  sin,
  cos,
};

/// One of the arithmetic operations, in double precision.
double apply(Op op, double a, double b, double c);

using Register = std::uint32_t;

struct Instruction {
  Op op = Op::constant;
  Register result = 0;
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint32_t c = 0;
  bool plain = false;  ///< What it tests is never NaN, and for `both` and `either` always 0 or 1.
};

/// Something that only the caller can work out, such as a variable or a query.
struct HostCall {
  std::uint32_t request = 0;
  std::vector<Register> arguments;
  std::vector<Register> results;  ///< Never the same registers as the arguments.
};

/// Straight-line code without side effects. A register holds one value for each lane.
struct Program {
  std::vector<Instruction> code;
  std::vector<double> constants;
  std::vector<HostCall> calls;
  std::vector<Span> sites;
  std::vector<Register> outputs;
  std::uint32_t register_count = 0;
};

}  // namespace fuzzysim::expr
