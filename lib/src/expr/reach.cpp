#include "expr/reach.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

namespace fuzzysim::expr {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();
constexpr Interval either_way{0, 1, true};

Interval exactly(float value) { return {value, value, value == std::floor(value)}; }
bool is_point(Interval a) { return a.low == a.high; }
Interval hull(Interval a, Interval b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }
Interval decided(bool always, bool never) {
  if (always) return exactly(1);
  return never ? exactly(0) : either_way;
}

// Rounding keeps order, so the same operations on the ends bound those on any value between.
Interval spanning(std::array<float, 4> ends) {
  if (std::any_of(ends.begin(), ends.end(), [](float end) { return std::isnan(end); })) return {};
  const auto [low, high] = std::minmax_element(ends.begin(), ends.end());
  return {*low, *high};
}

Interval bounds_of(const Instruction& in, Interval a, Interval b, Interval c) {
  switch (in.op) {
    case Op::add: return spanning({a.low + b.low, a.high + b.high, a.low + b.low, a.low + b.low});
    case Op::subtract:
      return spanning({a.low - b.high, a.high - b.low, a.low - b.high, a.low - b.high});
    case Op::multiply:
      return spanning({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    case Op::divide:
      if (b.low <= 0 && b.high >= 0) return {};
      return spanning({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high});
    case Op::min:
    case Op::both: return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Op::max:
    case Op::either: return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Op::abs: return {std::max({a.low, -a.high, 0.0F}), std::max(-a.low, a.high)};
    case Op::floor: return {std::floor(a.low), std::floor(a.high), true};
    case Op::sqrt: return {std::sqrt(std::max(a.low, 0.0F)), std::sqrt(std::max(a.high, 0.0F))};
    case Op::less: return decided(a.high < b.low, a.low >= b.high);
    case Op::less_equal: return decided(a.high <= b.low, a.low > b.high);
    case Op::equal:
      return decided(is_point(a) && is_point(b) && a.low == b.low,
                     a.high < b.low || a.low > b.high);
    case Op::select:
      if (a.low >= 0.5F) return b;
      return a.high < 0.5F ? c : hull(b, c);
    case Op::otherwise: return hull(a, b);
    case Op::exp: return {0, endless};
    case Op::sin:
    case Op::cos: return {-1, 1};
    default: return {};
  }
}

class Prover {
 public:
  Prover(const Program& program, float least, HostBounds host)
      : program_(program), least_(least), host_(host), registers_(program.register_count) {}

  bool can_reach(std::size_t& budget) {
    constexpr std::size_t most_cases = 2000;
    std::vector<Limits> open(1);
    for (std::size_t tried = 0; !open.empty(); ++tried) {
      if (tried == most_cases || budget < program_.code.size()) return true;
      budget -= program_.code.size();
      const Limits limits = std::move(open.back());
      open.pop_back();
      if (!may_reach(limits)) continue;
      if (!split_) return true;
      const auto [value, at] = *split_;
      for (const Interval part :
           {Interval{-endless, std::nextafter(at, -endless)}, Interval{at, at},
            Interval{std::nextafter(at, endless), endless}}) {
        open.emplace_back(limits).push_back({value, part});
      }
    }
    return false;
  }

 private:
  /// A register's content: which value of the program it is, counted in their order.
  struct Known {
    std::size_t value = 0;
    Interval bounds;
  };
  using Limits = std::vector<Known>;
  struct Split {
    std::size_t value;
    float at;
  };

  bool may_reach(const Limits& limits) {
    limits_ = &limits;
    values_ = 0;
    possible_ = true;
    split_.reset();
    for (const Instruction& in : program_.code) {
      if (possible_) execute(in);
    }
    return possible_ && registers_[program_.outputs[0]].bounds.high >= least_;
  }

  void execute(const Instruction& in) {
    if (in.op == Op::check) return;
    if (in.op == Op::input) return assign(in.result, {});
    if (in.op == Op::constant) {
      const auto value = static_cast<float>(program_.constants[in.a]);
      return assign(in.result, std::isnan(value) ? Interval{} : exactly(value));
    }
    if (in.op == Op::host) {
      const HostCall& call = program_.calls[in.a];
      std::vector<Interval> arguments(call.arguments.size());
      for (std::size_t i = 0; i < arguments.size(); ++i)
        arguments[i] = registers_[call.arguments[i]].bounds;
      for (const Register result : call.results) assign(result, host_(call.request, arguments));
      return;
    }
    const Known a = registers_[in.a];
    const Known b = registers_[in.b];
    const Interval result = bounds_of(in, a.bounds, b.bounds, registers_[in.c].bounds);
    const bool compares = in.op == Op::less || in.op == Op::less_equal || in.op == Op::equal;
    if (compares && !split_ && !is_point(result) && is_point(a.bounds) != is_point(b.bounds))
      split_ = is_point(a.bounds) ? Split{b.value, a.bounds.low} : Split{a.value, b.bounds.low};
    assign(in.result, result);
  }

  void assign(Register target, Interval bounds) {
    for (const Known& limit : *limits_) {
      if (limit.value != values_) continue;
      bounds.low = std::max(bounds.low, limit.bounds.low);
      bounds.high = std::min(bounds.high, limit.bounds.high);
    }
    if (bounds.whole) bounds = {std::ceil(bounds.low), std::floor(bounds.high), true};
    possible_ &= bounds.low <= bounds.high;
    if (!split_ && bounds.whole && bounds.low == 0 && bounds.high == 1) split_ = {values_, 0};
    registers_[target] = {values_++, bounds};
  }

  const Program& program_;
  float least_;
  HostBounds host_;
  std::vector<Known> registers_;
  const Limits* limits_ = nullptr;
  std::size_t values_ = 0;
  bool possible_ = true;
  std::optional<Split> split_;  ///< The first value that the case leaves open.
};

}  // namespace

bool can_reach(const Program& program, float least, HostBounds host, std::size_t& budget) {
  return Prover(program, least, host).can_reach(budget);
}

}  // namespace fuzzysim::expr
