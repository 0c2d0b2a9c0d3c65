#include "expr/evaluation.hpp"

#include <cmath>
#include <cstring>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "expr/evaluation.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fuzzysim::expr::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Floats>;

HWY_INLINE Vector splat(float value) { return hn::Set(Floats(), value); }
HWY_INLINE Vector undefined() { return splat(std::numeric_limits<float>::quiet_NaN()); }

HWY_INLINE Vector if_defined(Vector a, Vector b, Vector result) {
  return hn::IfThenElse(hn::And(hn::Eq(a, a), hn::Eq(b, b)), result, undefined());
}
HWY_INLINE Vector truth(Vector a, Vector b, hn::Mask<Floats> holds) {
  return if_defined(a, b, hn::IfThenElseZero(holds, splat(1)));
}
// The CPUs' own min and max disagree about zeros and NaN.
HWY_INLINE Vector lesser(Vector a, Vector b) {
  return if_defined(a, b, hn::IfThenElse(hn::Lt(b, a), b, a));
}
HWY_INLINE Vector greater(Vector a, Vector b) {
  return if_defined(a, b, hn::IfThenElse(hn::Lt(a, b), b, a));
}
HWY_INLINE Vector unless_either_is(float decisive, Vector a, Vector b, Vector otherwise) {
  const Vector value = splat(decisive);
  return hn::IfThenElse(hn::Or(hn::Eq(a, value), hn::Eq(b, value)), value, otherwise);
}

template <Op Operation>
HWY_INLINE Vector compute(Vector a, [[maybe_unused]] Vector b, [[maybe_unused]] Vector c) {
  switch (Operation) {
    case Op::add: return hn::Add(a, b);
    case Op::subtract: return hn::Sub(a, b);
    case Op::multiply: return hn::Mul(a, b);
    case Op::divide: return hn::IfThenElse(hn::Eq(b, splat(0)), undefined(), hn::Div(a, b));
    case Op::min: return lesser(a, b);
    case Op::max: return greater(a, b);
    case Op::abs: return hn::Abs(a);
    // Targets without a floor instruction lose the sign of zero, so all drop it.
    case Op::floor: return if_defined(a, a, hn::Add(hn::Floor(a), splat(0)));
    case Op::less: return truth(a, b, hn::Lt(a, b));
    case Op::less_equal: return truth(a, b, hn::Le(a, b));
    case Op::equal: return truth(a, b, hn::Eq(a, b));
    case Op::both: return unless_either_is(0, a, b, lesser(a, b));
    case Op::either: return unless_either_is(1, a, b, greater(a, b));
    case Op::select: return if_defined(a, a, hn::IfThenElse(hn::Ge(a, splat(0.5F)), b, c));
    case Op::otherwise: return hn::IfThenElse(hn::Eq(a, a), a, b);
    default: return hn::Sqrt(a);
  }
}

template <Op Operation>
HWY_INLINE Vector compute_plain(Vector a, Vector b, Vector c) {
  switch (Operation) {
    case Op::min: return hn::IfThenElse(hn::Lt(b, a), b, a);
    case Op::max: return hn::IfThenElse(hn::Lt(a, b), b, a);
    case Op::less: return hn::IfThenElseZero(hn::Lt(a, b), splat(1));
    case Op::less_equal: return hn::IfThenElseZero(hn::Le(a, b), splat(1));
    case Op::equal: return hn::IfThenElseZero(hn::Eq(a, b), splat(1));
    case Op::both: return hn::And(a, b);
    case Op::either: return hn::Or(a, b);
    case Op::select: return hn::IfThenElse(hn::Ge(a, splat(0.5F)), b, c);
    default: return compute<Operation>(a, b, c);
  }
}

/// Lanes go in runs of this many, and those past the count hold leftovers that nothing reads.
constexpr std::size_t run_length = 32;

template <class Compute>
HWY_INLINE void in_runs(float* result, std::size_t lanes, Compute compute_at) {
  const Floats floats;
  for (std::size_t first = 0; first < lanes; first += run_length) {
    for (std::size_t i = 0; i < run_length; i += hn::Lanes(floats)) {
      hn::Store(compute_at(first + i), floats, result + first + i);
    }
  }
}

template <Op Operation>
HWY_INLINE void each_lane(const Instruction& instruction, Block* registers, std::size_t lanes) {
  const Floats floats;
  const float* a = registers[instruction.a].lanes.data();
  const float* b = registers[instruction.b].lanes.data();
  const float* c = registers[instruction.c].lanes.data();
  float* result = registers[instruction.result].lanes.data();
  if (instruction.plain) {
    in_runs(result, lanes, [&](std::size_t i) HWY_ATTR {
      return compute_plain<Operation>(hn::Load(floats, a + i), hn::Load(floats, b + i),
                                      hn::Load(floats, c + i));
    });
  } else {
    in_runs(result, lanes, [&](std::size_t i) HWY_ATTR {
      return compute<Operation>(hn::Load(floats, a + i), hn::Load(floats, b + i),
                                hn::Load(floats, c + i));
    });
  }
}

HWY_INLINE void fill(float* result, float value, std::size_t lanes) {
  in_runs(result, lanes, [&](std::size_t) HWY_ATTR { return splat(value); });
}

void check(const float* values, std::size_t lanes, Span site) {
  const Floats floats;
  const Vector largest = splat(std::numeric_limits<float>::max());
  std::size_t i = 0;
  while (i + hn::Lanes(floats) <= lanes &&
         hn::AllTrue(floats, hn::Le(hn::Abs(hn::Load(floats, values + i)), largest))) {
    i += hn::Lanes(floats);
  }
  for (; i < lanes; ++i) {
    if (!std::isfinite(values[i])) throw NotFinite(site, i);
  }
}

void call_host(const HostCall& call, Frame& frame, Host& host, std::size_t lanes) {
  frame.arguments.clear();
  frame.results.clear();
  for (const Register r : call.arguments)
    frame.arguments.push_back(frame.registers[r].lanes.data());
  for (const Register r : call.results) frame.results.push_back(frame.registers[r].lanes.data());
  host.call(call.request, frame.arguments, frame.results, lanes);
}

void run(const Program& program, std::size_t lanes, Host& host, Frame& frame, Arguments inputs) {
  Block* const registers = frame.registers.data();
  for (const Instruction& in : program.code) {
    float* const result = registers[in.result].lanes.data();
    switch (in.op) {
      case Op::constant: fill(result, static_cast<float>(program.constants[in.a]), lanes); break;
      case Op::input: std::memcpy(result, inputs[in.a], lanes * sizeof(float)); break;
      case Op::host: call_host(program.calls[in.a], frame, host, lanes); break;
      case Op::check: check(registers[in.a].lanes.data(), lanes, program.sites[in.b]); break;
      case Op::add: each_lane<Op::add>(in, registers, lanes); break;
      case Op::subtract: each_lane<Op::subtract>(in, registers, lanes); break;
      case Op::multiply: each_lane<Op::multiply>(in, registers, lanes); break;
      case Op::divide: each_lane<Op::divide>(in, registers, lanes); break;
      case Op::min: each_lane<Op::min>(in, registers, lanes); break;
      case Op::max: each_lane<Op::max>(in, registers, lanes); break;
      case Op::abs: each_lane<Op::abs>(in, registers, lanes); break;
      case Op::floor: each_lane<Op::floor>(in, registers, lanes); break;
      case Op::sqrt: each_lane<Op::sqrt>(in, registers, lanes); break;
      case Op::less: each_lane<Op::less>(in, registers, lanes); break;
      case Op::less_equal: each_lane<Op::less_equal>(in, registers, lanes); break;
      case Op::equal: each_lane<Op::equal>(in, registers, lanes); break;
      case Op::both: each_lane<Op::both>(in, registers, lanes); break;
      case Op::either: each_lane<Op::either>(in, registers, lanes); break;
      case Op::select: each_lane<Op::select>(in, registers, lanes); break;
      case Op::otherwise: each_lane<Op::otherwise>(in, registers, lanes); break;
      default:
        for (std::size_t i = 0; i < lanes; ++i) {
          result[i] = static_cast<float>(
              apply(in.op, registers[in.a].lanes[i], registers[in.b].lanes[i], 0));
        }
    }
  }
}

}  // namespace fuzzysim::expr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fuzzysim::expr {

HWY_EXPORT(run);

Evaluation::Evaluation(const Program& program, std::size_t lanes, Host& host, Stack& stack,
                       Arguments inputs)
    : program_(program), stack_(stack) {
  if (stack.depth_ == stack.frames_.size()) stack.frames_.emplace_back();
  Frame& frame = stack.frames_[stack.depth_++];
  try {
    if (frame.registers.size() < program.register_count) {
      frame.registers.resize(program.register_count);
    }
    registers_ = frame.registers.data();
    HWY_DYNAMIC_DISPATCH(run)(program, lanes, host, frame, inputs);
  } catch (...) {
    --stack.depth_;
    throw;
  }
}

}  // namespace fuzzysim::expr
#endif
