#include "inspect/difference.hpp"

#include <cmath>

#include "inspect/rows.hpp"

namespace fuzzysim::inspect {

std::vector<Difference> differences(const Subject& first, const Subject& second) {
  const fuzzy::System& system = first.engine.system();
  const Rows rows = spread_rows(system, affordable_rows(system, 1e9, 64, 4096), Spread::midpoints);
  const Rows before = evaluate(first, rows);
  const Rows after = evaluate(second, rows);
  std::vector<Difference> result(system.outputs.size());
  for (std::size_t output = 0; output < result.size(); ++output) {
    Difference& difference = result[output];
    for (std::size_t row = 0; row < rows.count; ++row) {
      const double a = before.columns[output][row];
      const double b = after.columns[output][row];
      if (std::isnan(a) != std::isnan(b))
        difference.unmatched += 1 / static_cast<double>(rows.count);
      if (!(std::fabs(a - b) > difference.largest)) continue;
      difference.largest = std::fabs(a - b);
      difference.worst_inputs.clear();
      for (const std::vector<float>& column : rows.columns)
        difference.worst_inputs.push_back(column[row]);
    }
  }
  return result;
}

}  // namespace fuzzysim::inspect
