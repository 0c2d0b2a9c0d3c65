#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/function_ref.hpp"
#include "expr/builder.hpp"

namespace fuzzysim::machine {

/// States are numbered from 0 in declared order.
struct Transition {
  std::vector<std::size_t> from;
  std::size_t to = 0;
};

inline constexpr float stay = -1;

/// Compiles the condition of a transition, to exactly 0 or 1 in the lanes where `asked` is 1.
using CompileCondition = FunctionRef<expr::Id(std::size_t transition, expr::Id asked)>;

/// Code for the target of the first transition out of `state` that holds, or else `stay`.
expr::Id next_state(expr::Builder& code, expr::Id state, std::span<const Transition> transitions,
                    CompileCondition condition);

/// Whether each state can be reached from `initial`, supposing that every condition can hold.
std::vector<bool> reachable_states(std::size_t state_count, std::span<const std::size_t> initial,
                                   std::span<const Transition> transitions);

}  // namespace fuzzysim::machine
