#include "machine/crisp.hpp"

namespace fuzzysim::machine {

expr::Id next_state(expr::Builder& code, expr::Id state, std::span<const Transition> transitions,
                    CompileCondition condition) {
  expr::Id next = code.constant(stay);
  for (std::size_t i = 0; i < transitions.size(); ++i) {
    const Transition& transition = transitions[i];
    expr::Id leaves = code.constant(0);
    for (const std::size_t from : transition.from) {
      leaves = code.either(leaves, code.equals(state, static_cast<double>(from)));
    }
    const expr::Id asked = code.both(leaves, code.equals(next, stay));
    const expr::Id taken = code.both(asked, condition(i, asked));
    next = code.select(taken, code.constant(static_cast<double>(transition.to)), next);
  }
  return next;
}

std::vector<bool> reachable_states(std::size_t state_count, std::span<const std::size_t> initial,
                                   std::span<const Transition> transitions) {
  std::vector<std::vector<std::size_t>> targets(state_count);
  for (const Transition& transition : transitions) {
    for (const std::size_t from : transition.from) targets[from].push_back(transition.to);
  }
  std::vector<bool> reached(state_count);
  for (std::vector<std::size_t> open(initial.begin(), initial.end()); !open.empty();) {
    const std::size_t state = open.back();
    open.pop_back();
    if (reached[state]) continue;
    reached[state] = true;
    open.insert(open.end(), targets[state].begin(), targets[state].end());
  }
  return reached;
}

}  // namespace fuzzysim::machine
