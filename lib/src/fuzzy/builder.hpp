#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "fuzzy/program.hpp"

namespace fuzzysim::fuzzy {

/// An input or the result of a step, before it has a column.
enum class Value : std::uint32_t {};

/// The system must be run plainly.
struct BeyondKernels : std::exception {};

/// Writes a program's steps. What is asked for twice is computed once, so the rules of a matrix
/// share their common beginnings.
class Builder {
 public:
  /// Throws BeyondKernels beyond this.
  static constexpr std::size_t max_steps = 2'000'000;

  explicit Builder(std::size_t input_count);

  static Value input(std::size_t index) { return static_cast<Value>(index); }
  Value constant(float number);
  Value curve(Curve curve, Value x);
  Value term(const Term& term, Value x);
  Value unary(Action op, Value a);
  /// `op` must commute.
  Value binary(Action op, Value a, Value b);
  Value ordered(Action op, Value a, Value b) { return add_once({.op = op, .a = a, .b = b}); }

  /// A column that still holds `value` when all steps have run.
  Slot keep(Value value);

  /// Gives the other values columns, each of which is used again after its last reader.
  Program finish(std::vector<Mean> means) &&;

 private:
  struct Node {
    Action op = Action::constant;
    std::optional<Value> a;
    std::optional<Value> b;
    std::uint32_t table = 0;
    std::optional<Slot> kept;
  };

  Value add(const Node& node);
  Value add_once(const Node& node);

  Program program_;
  std::vector<Node> nodes_;  ///< By value.
  std::map<std::tuple<Action, std::optional<Value>, std::optional<Value>>, Value> known_steps_;
  std::map<float, Value> known_constants_;
};

}  // namespace fuzzysim::fuzzy
