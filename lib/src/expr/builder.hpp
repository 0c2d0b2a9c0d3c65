#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "expr/program.hpp"

namespace fuzzysim::expr {

/// A value in a program that is being built.
enum class Id : std::uint32_t {};

/// What holds of a value in every lane. It lets needless steps and tests for NaN be left out.
struct Traits {
  bool defined = false;  ///< Never NaN.
  bool finite = false;
  bool binary = false;  ///< 0, 1 or NaN.
};
inline constexpr Traits finite_number{true, true};
inline constexpr Traits yes_or_no{true, true, true};

/// Builds a Program. It folds constants in double precision, computes a repeated value once, drops
/// what no output needs, and reuses registers so that a block's working set stays in cache.
class Builder {
 public:
  Id constant(double value);
  Id input(std::uint32_t column);
  Id op(Op op, Id a) { return this->op(op, a, a, a); }
  Id op(Op op, Id a, Id b) { return this->op(op, a, b, b); }
  Id op(Op op, Id a, Id b, Id c);
  /// Equal requests with equal arguments must give equal results.
  std::vector<Id> host(std::uint32_t request, std::vector<Id> arguments, std::size_t result_count,
                       Traits traits = {});
  /// Makes the program stop, blaming `site`, in a lane where `value` is not finite.
  void check(Id value, Span site);

  std::optional<double> constant_value(Id id) const;
  Traits traits(Id id) const { return traits_[static_cast<std::size_t>(id)]; }

  Id select(Id condition, Id yes, Id no) { return op(Op::select, condition, yes, no); }
  Id both(Id a, Id b) { return op(Op::both, a, b); }
  Id either(Id a, Id b) { return op(Op::either, a, b); }
  Id negation(Id truth) { return op(Op::subtract, constant(1), truth); }
  Id minus(Id number) { return op(Op::subtract, constant(0), number); }
  Id equals(Id a, double b) { return op(Op::equal, a, constant(b)); }
  /// 0 where `a` is NaN, else 1.
  Id is_defined(Id a) { return op(Op::otherwise, op(Op::equal, a, a), constant(0)); }
  Id is_positive(Id a) { return op(Op::less, constant(0), a); }
  /// 1 where a truth is 0.5 or more, else 0.
  Id holds(Id truth) { return op(Op::less_equal, constant(0.5), truth); }
  Id clamp(Id x, Id low, Id high) { return op(Op::min, op(Op::max, x, low), high); }
  Id clamp(Id x, double low, double high);

  Program finish(std::span<const Id> outputs) const;

 private:
  /// A host call with n results is n nodes in a row: `a` is the call and `b` the result's number.
  struct Node {
    Op op;
    std::uint32_t a, b, c;
    auto operator<=>(const Node&) const = default;
  };
  struct Call {
    std::uint32_t request;
    std::vector<Id> arguments;
    std::size_t result_count;
  };
  class Emitter;

  Id intern(Node node, Traits traits);
  Traits traits_of(Op op, Id a, Id b, Id c) const;
  std::optional<Id> simplify(Op op, Id a, Id b, Id c);

  std::vector<Node> nodes_;
  std::vector<Traits> traits_;
  std::vector<double> constants_;
  std::vector<Call> calls_;
  std::vector<Span> sites_;
  std::map<Node, Id> known_nodes_;
  std::map<std::uint64_t, std::uint32_t> known_constants_;
  std::map<std::pair<std::uint32_t, std::vector<Id>>, std::uint32_t> known_calls_;
};

}  // namespace fuzzysim::expr
