#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "expr/builder.hpp"

namespace fuzzysim::machine {

/// States are numbered from 0 in declared order.
struct Transition {
  std::vector<std::size_t> from;
  std::size_t to = 0;
  expr::Id when;
  Span site;  ///< Blamed when the condition is undefined in a lane that gets to ask it.
};

inline constexpr float stay = -1;

/// Code for the target of the first transition out of `state` that holds, or else `stay`.
expr::Id next_state(expr::Builder& code, expr::Id state, std::span<const Transition> transitions);

/// Whether each state can be reached from `initial`, supposing that every condition can hold.
std::vector<bool> reachable_states(std::size_t state_count, std::size_t initial,
                                   std::span<const Transition> transitions);

}  // namespace fuzzysim::machine
