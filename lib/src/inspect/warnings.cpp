#include "inspect/warnings.hpp"

#include <algorithm>

#include "inspect/flaws.hpp"

namespace fuzzysim::inspect {

void find_flaws(const Subject& subject, bool partitions, Diagnostics& diagnostics) {
  const fuzzy::System& system = subject.engine.system();
  const std::vector<Axis> axes = axes_of(system);
  Findings findings;
  if (std::any_of(system.blocks.begin(), system.blocks.end(),
                  [](const fuzzy::RuleBlock& block) { return !block.rules.empty(); })) {
    Logic logic(system, axes);
    find_holes(subject, axes, logic, findings);
    find_term_flaws(system, axes, findings);
    find_rule_flaws(system, logic, findings);
  } else if (!system.outputs.empty()) {
    // Every other warning would only follow from this one.
    findings.add(system.site, "this system has no rules");
  }
  for (std::size_t i = 0; partitions && i < axes.size(); ++i) {
    find_uneven_sum(system.inputs[i], axes[i], findings);
  }
  findings.report(diagnostics);
}

}  // namespace fuzzysim::inspect
