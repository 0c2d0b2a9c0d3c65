// The parts of a machine that do not depend on who runs it.
#pragma once

#include <vector>

#include "machine/crisp.hpp"
#include "model/binding.hpp"

namespace fuzzysim::model {

inline bool is_fuzzy(const Node& machine) { return machine["kind"].text == "fuzzy"; }

/// Inputs are a list of names, or a map from names.
inline const std::string& input_name(const Node& input) {
  return input.key.empty() ? input.text : input.key;
}

/// States are numbered from 0. Reading one reports its errors.
struct MachineShape {
  MachineShape(Binding& binding, const Node& machine);

  /// The most active at the start; the first of equals.
  std::size_t leader() const;

  std::vector<float> initial;                    ///< By state.
  std::vector<machine::Transition> transitions;  ///< One for each that is written.
  std::vector<bool> two_way;                     ///< The same.
};

/// False for an action whose machine has no state that is said to be final.
bool can_end(Binding& binding, const Node& action);

/// Gives a kind the states of a machine that it runs, so that expressions can refer to them.
void declare_states(Binding& binding, KindId kind, const Node& machine);

}  // namespace fuzzysim::model
