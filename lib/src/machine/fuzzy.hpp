// The step of a fuzzy state machine, as branch-free code for a block of agents.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "expr/builder.hpp"

namespace fuzzysim::machine {

/// A transition between two different states.
struct Edge {
  std::size_t from = 0;
  std::size_t to = 0;
  bool two_way = false;
};

/// Whether several flows into a state fill its largest gap together, or each its own.
enum class Inflow : std::uint8_t { max, sum };

/// An activity below this is 0.
inline constexpr float least_activity = 1e-6F;

struct Levels {
  std::vector<expr::Id> activities;  ///< By state. They sum to 1, or in an idle lane are all 0.
  /// By edge: what it has given its target. A one-way edge returns nothing, so its entry is unused.
  std::vector<expr::Id> ledgers;
};

/// Code for the levels one step on. `strengths` are by edge, and from 0 to 1 in every lane.
Levels flow(expr::Builder& code, std::span<const Edge> edges, Inflow inflow, const Levels& before,
            std::span<const expr::Id> strengths);

/// Code for the number of the most active state, counted from `first`. A tie keeps `leader`, and
/// else goes to the first declared. An idle lane keeps `leader`.
expr::Id leading_state(expr::Builder& code, std::span<const expr::Id> activities, expr::Id leader,
                       std::size_t first);

}  // namespace fuzzysim::machine
