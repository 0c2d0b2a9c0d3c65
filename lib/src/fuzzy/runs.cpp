#include "fuzzy/runs.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fuzzy/runs.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fuzzysim::fuzzy::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, max_lanes>;
using Bits = hn::RebindToUnsigned<Floats>;

std::uint32_t bits_of(float number) { return std::bit_cast<std::uint32_t>(number); }

/// As CompressStore of the row numbers, which GCC makes many times slower than this.
HWY_INLINE std::size_t list_changes(hn::Mask<Bits> changed, std::uint32_t row, std::uint32_t* out) {
  const Bits du;
  if (hn::AllTrue(du, changed)) {
    hn::StoreU(hn::Add(hn::Iota(du, 0), hn::Set(du, row)), du, out);
    return hn::Lanes(du);
  }
  static_assert(max_lanes <= 16);
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(du, changed, bytes.data());
  std::size_t count = 0;
  for (unsigned lanes = bytes[0] | unsigned{bytes[1]} << 8; lanes != 0; lanes &= lanes - 1) {
    out[count++] = row + std::countr_zero(lanes);
  }
  return count;
}

void find_runs(std::span<const float* const> inputs, std::size_t first, std::size_t rows,
               Runs& runs) {
  const Floats d;
  const Bits du;
  std::size_t count = 1;
  std::size_t row = 1;
  runs.starts[0] = 0;
  for (; row + hn::Lanes(d) <= rows && count <= tile_rows; row += hn::Lanes(d)) {
    auto change = hn::Zero(du);
    for (const float* input : inputs) {
      const float* here = input + first + row;
      change = hn::Or(change, hn::BitCast(du, hn::Xor(hn::LoadU(d, here), hn::LoadU(d, here - 1))));
    }
    const auto same = hn::Eq(change, hn::Zero(du));
    if (hn::AllTrue(du, same)) continue;
    count += list_changes(hn::Not(same), static_cast<std::uint32_t>(row), &runs.starts[count]);
  }
  for (; row < rows && count <= tile_rows; ++row) {
    std::uint32_t change = 0;
    for (const float* input : inputs) {
      change |= bits_of(input[first + row]) ^ bits_of(input[first + row - 1]);
    }
    runs.starts[count] = static_cast<std::uint32_t>(row);
    count += change != 0 ? 1 : 0;
  }
  // With more runs than fit, the first that is left over marks the end.
  runs.starts[count] = static_cast<std::uint32_t>(rows);
  runs.count = std::min(count, tile_rows);
}

void gather(const Runs& runs, const float* input, Column& column) {
  const Floats d;
  const std::size_t last = runs.count - 1;
  std::size_t run = 0;
  if (runs.starts[last] == last) {
    for (; run + hn::Lanes(d) <= runs.count; run += hn::Lanes(d)) {
      hn::Store(hn::LoadU(d, input + run), d, &column.rows[run]);
    }
    if (run == runs.count) return;
  }
  // Spare lanes repeat the last row, so they hold nothing stale or slow.
  hn::Store(hn::Set(d, input[runs.starts[last]]), d, &column.rows[last - last % hn::Lanes(d)]);
  for (; run < last; ++run) column.rows[run] = input[runs.starts[run]];
}

void gather_runs(std::span<const float* const> inputs, std::size_t first, std::size_t end,
                 Runs& runs, Column* columns) {
  constexpr std::size_t most_rows = std::size_t{1} << 16;
  find_runs(inputs, first, std::min(end - first, most_rows), runs);
  for (std::size_t i = 0; i < inputs.size(); ++i) gather(runs, inputs[i] + first, columns[i]);
}

void spread_runs(const Runs& runs, const Column& values, float* out) {
  const Floats d;
  const std::size_t count = runs.count;
  std::size_t run = 0;
  if (runs.rows() == count) {
    for (; run + hn::Lanes(d) <= count; run += hn::Lanes(d)) {
      hn::StoreU(hn::Load(d, &values.rows[run]), d, out + run);
    }
  }
  // Whole vectors may spill into later runs, which then overwrite them, but never past the last.
  const std::size_t rows = runs.rows();
  for (; run < count; ++run) {
    const float value = values.rows[run];
    const std::size_t end = runs.starts[run + 1];
    std::size_t row = runs.starts[run];
    for (; row < end && row + hn::Lanes(d) <= rows; row += hn::Lanes(d))
      hn::StoreU(hn::Set(d, value), d, out + row);
    for (; row < end; ++row) out[row] = value;
  }
}

}  // namespace
}  // namespace fuzzysim::fuzzy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fuzzysim::fuzzy {

HWY_EXPORT(gather_runs);
HWY_EXPORT(spread_runs);

void gather_runs(std::span<const float* const> inputs, std::size_t first, std::size_t end,
                 Runs& runs, Column* columns) {
  HWY_DYNAMIC_DISPATCH(gather_runs)(inputs, first, end, runs, columns);
}

void spread_runs(const Runs& runs, const Column& values, float* out) {
  HWY_DYNAMIC_DISPATCH(spread_runs)(runs, values, out);
}

}  // namespace fuzzysim::fuzzy
#endif
