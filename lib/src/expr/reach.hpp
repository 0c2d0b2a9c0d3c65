// What a program's output can be, whatever its host answers.
#pragma once

#include <limits>
#include <span>

#include "core/function_ref.hpp"
#include "expr/program.hpp"

namespace fuzzysim::expr {

/// Both ends are included.
struct Interval {
  float low = -std::numeric_limits<float>::infinity();
  float high = std::numeric_limits<float>::infinity();
  bool whole = false;  ///< It holds only whole numbers.
};

/// All that the results of a request can be, for arguments within these intervals.
using HostBounds = FunctionRef<Interval(std::uint32_t request, std::span<const Interval>)>;

/// False only if the first output is proved to stay below `least`. The proof splits cases at the
/// program's comparisons, and gives up after a fixed amount of work or when `budget`, which
/// counts instructions, is spent.
bool can_reach(const Program& program, float least, HostBounds host, std::size_t& budget);

}  // namespace fuzzysim::expr
