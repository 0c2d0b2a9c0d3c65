#include "fuzzy/steps.hpp"

#include <limits>

#include "fuzzy/logic.hpp"
#include "fuzzy/membership.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fuzzy/steps.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fuzzysim::fuzzy::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, max_lanes>;
using Vector = hn::Vec<Floats>;

void fill(float number, Column& out, std::size_t rows) {
  const Floats d;
  for (std::size_t i = 0; i < rows; i += hn::Lanes(d))
    hn::Store(hn::Set(d, number), d, &out.rows[i]);
}

template <class Function>
HWY_INLINE void combine(const Column& a, const Column& b, Column& out, std::size_t rows,
                        Function function) {
  const Floats d;
  for (std::size_t i = 0; i < rows; i += hn::Lanes(d)) {
    hn::Store(function(hn::Load(d, &a.rows[i]), hn::Load(d, &b.rows[i])), d, &out.rows[i]);
  }
}

HWY_INLINE void overlay(const Piece& piece, const Column& xs, Column& ys, std::size_t rows) {
  const Floats d;
  const Vector from = hn::Set(d, piece.from);
  const Vector base = hn::Set(d, piece.base);
  if (piece.rise == 0) {
    combine(xs, ys, ys, rows,
            [&](Vector x, Vector y) HWY_ATTR { return hn::IfThenElse(hn::Ge(x, from), base, y); });
    return;
  }
  const Vector rise = hn::Set(d, piece.rise);
  const Vector anchor = hn::Set(d, piece.anchor);
  const Vector run = hn::Set(d, piece.run);
  combine(xs, ys, ys, rows, [&](Vector x, Vector y) HWY_ATTR {
    const Vector share = hn::Div(hn::Sub(x, anchor), run);
    return hn::IfThenElse(hn::Ge(x, from), hn::Add(base, hn::Mul(share, rise)), y);
  });
}

/// Of `rows`, the first `used` matter.
HWY_INLINE void run_step(const Program& program, const Step& step, Column* columns,
                         std::size_t rows, std::size_t used) {
  const Floats d;
  Column& out = columns[step.out];
  const auto binary = [&](auto function) HWY_ATTR {
    combine(columns[step.a], columns[step.b], out, rows, function);
  };
  const auto unary = [&](auto function) HWY_ATTR {
    binary([&](Vector a, Vector) HWY_ATTR { return function(a); });
  };
  switch (step.op) {
    case Action::constant: fill(program.constants[step.table], out, rows); break;
    case Action::curve: {
      const Curve& curve = program.curves[step.table];
      fill(curve.start, out, rows);
      for (const Piece& piece : curve.pieces) overlay(piece, columns[step.a], out, rows);
      break;
    }
    case Action::term:
      membership(program.terms[step.table], columns[step.a].rows.data(), out.rows.data(), used);
      // The lanes past the rows in use are stale.
      for (std::size_t i = used; i % hn::Lanes(d) != 0; ++i) out.rows[i] = out.rows[used - 1];
      combine(out, out, out, rows, [&](Vector y, Vector) HWY_ATTR {
        return hn::IfThenElseZero(hn::Gt(y, hn::Zero(d)), y);
      });
      break;
    case Action::limit:
      unary([&](Vector a) HWY_ATTR {
        return hn::Min(hn::IfThenElseZero(hn::Gt(a, hn::Zero(d)), a), hn::Set(d, 1));
      });
      break;
    case Action::square: unary([](Vector a) HWY_ATTR { return hn::Mul(a, a); }); break;
    case Action::root: unary([](Vector a) HWY_ATTR { return hn::Sqrt(a); }); break;
    case Action::complement:
      unary([&](Vector a) HWY_ATTR { return hn::Sub(hn::Set(d, 1), a); });
      break;
    case Action::least: binary([](Vector a, Vector b) HWY_ATTR { return hn::Min(a, b); }); break;
    case Action::greatest: binary([](Vector a, Vector b) HWY_ATTR { return hn::Max(a, b); }); break;
    case Action::product: binary([](Vector a, Vector b) HWY_ATTR { return hn::Mul(a, b); }); break;
    case Action::sum: binary([](Vector a, Vector b) HWY_ATTR { return hn::Add(a, b); }); break;
    case Action::probor:
      binary([&](Vector a, Vector b) HWY_ATTR {
        return hn::Min(hn::Add(a, hn::Mul(b, hn::Sub(hn::Set(d, 1), a))), hn::Set(d, 1));
      });
      break;
    case Action::audible:
      unary([&](Vector a) HWY_ATTR {
        return hn::IfThenElseZero(hn::Ge(a, hn::Set(d, static_cast<float>(tolerance))), a);
      });
      break;
    case Action::at_least:
      binary([](Vector a, Vector b) HWY_ATTR { return hn::IfThenElse(hn::Lt(a, b), b, a); });
      break;
    case Action::at_most:
      binary([](Vector a, Vector b) HWY_ATTR { return hn::IfThenElse(hn::Gt(a, b), b, a); });
      break;
  }
}

/// For the two usual sizes the compiler unrolls each step.
HWY_FLATTEN void run_steps(const Program& program, Column* columns, std::size_t used) {
  const std::size_t lanes = hn::Lanes(Floats());
  if (used <= lanes) {
    for (const Step& step : program.steps) run_step(program, step, columns, lanes, used);
  } else if (used == tile_rows) {
    for (const Step& step : program.steps) run_step(program, step, columns, tile_rows, used);
  } else {
    for (const Step& step : program.steps) run_step(program, step, columns, used, used);
  }
}

template <class Tag>
HWY_INLINE void apply_to_lanes(Tag d, float start, std::span<const Piece> pieces, const float* xs,
                               float* ys) {
  const auto x = hn::LoadU(d, xs);
  auto y = hn::Set(d, start);
  for (const Piece& piece : pieces) {
    auto value = hn::Set(d, piece.base);
    if (piece.rise != 0) {
      const auto share = hn::Div(hn::Sub(x, hn::Set(d, piece.anchor)), hn::Set(d, piece.run));
      value = hn::Add(value, hn::Mul(share, hn::Set(d, piece.rise)));
    }
    y = hn::IfThenElse(hn::Ge(x, hn::Set(d, piece.from)), value, y);
  }
  const auto no_number = hn::Set(d, std::numeric_limits<float>::quiet_NaN());
  hn::StoreU(hn::IfThenElse(hn::Eq(x, x), y, no_number), d, ys);
}

void apply_pieces(float start, std::span<const Piece> pieces, const float* x, float* y,
                  std::size_t n) {
  const Floats d;
  std::size_t i = 0;
  for (; i + hn::Lanes(d) <= n; i += hn::Lanes(d)) apply_to_lanes(d, start, pieces, x + i, y + i);
  for (; i < n; ++i) apply_to_lanes(hn::CappedTag<float, 1>(), start, pieces, x + i, y + i);
}

}  // namespace
}  // namespace fuzzysim::fuzzy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fuzzysim::fuzzy {

HWY_EXPORT(run_steps);
HWY_EXPORT(apply_pieces);

void run_steps(const Program& program, Column* columns, std::size_t rows) {
  HWY_DYNAMIC_DISPATCH(run_steps)(program, columns, rows);
}

void apply_pieces(float start, std::span<const Piece> pieces, const float* x, float* y,
                  std::size_t n) {
  HWY_DYNAMIC_DISPATCH(apply_pieces)(start, pieces, x, y, n);
}

}  // namespace fuzzysim::fuzzy
#endif
