// Why there is no plan.
#pragma once

#include <optional>
#include <vector>

#include "plan/planner.hpp"

namespace fuzzysim::plan {

struct Obstacle {
  enum class Cause : std::uint8_t {
    no_source,      ///< No action leads there.
    barred_source,  ///< `action` would, but cannot be used now.
    circle,         ///< It is a link earlier in the chain.
    not_together,   ///< Its parts can be had, but not at once, or not enough of them.
    unknown,        ///< The budget did not suffice to tell.
  };
  /// A condition that cannot be reached, and the action above it in the chain that needs it.
  struct Link {
    Condition condition;
    std::optional<std::uint32_t> needed_by;
  };

  std::vector<Link> chain;       ///< From a want down. Empty if no want fails by itself.
  Cause cause = Cause::unknown;  ///< Of the last link, or else of the wants as a whole.
  std::uint32_t action = 0;
};

/// For a situation in which Planner::find finds nothing.
Obstacle find_obstacle(const Domain& domain, Situation situation, std::size_t budget);

}  // namespace fuzzysim::plan
