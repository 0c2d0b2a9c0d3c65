#include "inspect/rows.hpp"

#include <algorithm>
#include <cmath>

#include "core/hash.hpp"
#include "inspect/axis.hpp"

namespace fuzzysim::inspect {
namespace {

using fuzzy::Shape;

template <class Pointer, class Columns>
std::vector<Pointer> pointers(Columns& columns) {
  std::vector<Pointer> all;
  all.reserve(columns.size());
  for (auto& column : columns) all.push_back(column.data());
  return all;
}

Rows truths_of(const Subject& subject, const Rows& inputs) {
  Rows truths(subject.engine.system().givens.size(), inputs.count);
  if (subject.givens && !truths.columns.empty()) {
    subject.givens(pointers<const float*>(inputs.columns), pointers<float*>(truths.columns),
                   inputs.count);
  }
  return truths;
}

template <class Tree>
double node_count(const Tree& tree) {
  double count = 1;
  for (const Tree& part : tree.parts) count += node_count(part);
  return count;
}

bool is_straight(const fuzzy::Term& term) { return term.shape <= Shape::ramp && is_fixed(term); }

double term_cost(const fuzzy::Term& term) {
  double nodes = 0;
  for (const fuzzy::Formula& parameter : term.parameters) nodes += node_count(parameter);
  return is_straight(term) ? nodes : 20 * nodes;
}

double output_cost(const fuzzy::System& system, const fuzzy::Output& output, double conclusions) {
  double cost = 0;
  double samples = is_weighted(output) ? 1 : 20;
  if (is_sampled(system, output))
    samples = output.samples > 0 ? output.samples : fuzzy::usual_samples;
  if (!is_weighted(output) && output.defuzzifier > fuzzy::Defuzzifier::maxav) samples *= 4;
  for (const fuzzy::Term& term : output.variable.terms) {
    cost += is_fixed(term) ? samples + term_cost(term) : samples * term_cost(term);
  }
  const bool each_rule =
      output.merge == fuzzy::Merge::rules && output.aggregation != fuzzy::Disjunction::max;
  return cost + conclusions * (each_rule ? samples : 1);
}

Rows even_grid(std::span<const Axis> axes, std::size_t side, bool ends) {
  std::vector<std::vector<double>> values(axes.size());
  for (std::size_t i = 0; i < axes.size(); ++i) {
    for (std::size_t k = 0; k < side; ++k) {
      values[i].push_back(axes[i].at((static_cast<double>(k) + (ends ? 0 : 0.5)) /
                                     static_cast<double>(side - (ends ? 1 : 0))));
    }
  }
  return grid(values);
}

}  // namespace

Rows grid(std::span<const std::vector<double>> values) {
  std::size_t count = 1;
  for (const auto& list : values) count *= list.size();
  Rows rows(values.size(), count);
  std::size_t stride = 1;
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (std::size_t row = 0; row < count; ++row) {
      rows.columns[i][row] = static_cast<float>(values[i][row / stride % values[i].size()]);
    }
    stride *= values[i].size();
  }
  return rows;
}

Rows spread_rows(const fuzzy::System& system, std::size_t most, Spread spread) {
  const std::vector<Axis> axes = axes_of(system);
  const bool ends = spread == Spread::end_to_end;
  const auto fits = [&](std::size_t side) {
    std::size_t count = 1;
    for (std::size_t i = 0; i < axes.size() && count <= most; ++i) count *= side;
    return count <= most;
  };
  std::size_t side = 1;
  while (side < most && fits(side + 1)) ++side;
  if (std::all_of(system.inputs.begin(), system.inputs.end(), [&](const fuzzy::Variable& input) {
        return side > 2 * input.terms.size() + 1;
      })) {
    return even_grid(axes, side, ends);
  }
  Rows rows(axes.size(), most);
  for (std::size_t i = 0; i < axes.size(); ++i) {
    for (std::size_t row = 0; row < most; ++row) {
      double fraction = scatter(2 * i + (ends ? 1 : 0), row);
      // The largest error tends to be in a corner.
      if (ends && row < most / 100) fraction = std::round(fraction);
      rows.columns[i][row] = static_cast<float>(axes[i].at(fraction));
    }
  }
  return rows;
}

Rows evaluate(const Subject& subject, const Rows& inputs) {
  const Rows truths = truths_of(subject, inputs);
  auto columns = pointers<const float*>(inputs.columns);
  for (const auto& truth : truths.columns) columns.push_back(truth.data());
  Rows outputs(subject.engine.system().outputs.size(), inputs.count);
  fuzzy::Scratch scratch;
  subject.engine.evaluate(columns, pointers<float*>(outputs.columns), inputs.count, scratch);
  return outputs;
}

fuzzy::Explanation explain(const Subject& subject, std::span<const double> inputs) {
  Rows rows(inputs.size(), 1);
  std::vector<float> row;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    rows.columns[i][0] = row.emplace_back(static_cast<float>(inputs[i]));
  }
  const Rows truths = truths_of(subject, rows);
  for (const auto& truth : truths.columns) row.push_back(truth[0]);
  return subject.engine.explain(row);
}

fuzzy::System firing_probe(fuzzy::System system) {
  for (fuzzy::Output& output : system.outputs) {
    output.defuzzifier = fuzzy::Defuzzifier::weighted_average;
    output.weighting = fuzzy::Weighting::automatic;
    output.samples = 0;
    output.fallback = fuzzy::no_value;
    output.hold = false;
    output.variable.clamp = false;
    for (fuzzy::Term& term : output.variable.terms) term = {term.name, Shape::constant, {1.0}};
  }
  for (fuzzy::RuleBlock& block : system.blocks) {
    if (block.habits == fuzzy::Habits::fuzzylite) continue;
    for (fuzzy::Rule& rule : block.rules) {
      for (fuzzy::Conclusion& conclusion : rule.conclusions) conclusion.hedges.clear();
    }
  }
  return system;
}

bool is_sampled(const fuzzy::System& system, const fuzzy::Output& output) {
  if (is_weighted(output)) return false;
  const auto& terms = output.variable.terms;
  return output.samples > 0 || !std::all_of(terms.begin(), terms.end(), is_straight) ||
         (output.aggregation != fuzzy::Disjunction::max &&
          output.aggregation != fuzzy::Disjunction::sum) ||
         std::any_of(system.blocks.begin(), system.blocks.end(), [](const fuzzy::RuleBlock& block) {
           return block.implication > fuzzy::Conjunction::product;
         });
}

double row_cost(const fuzzy::System& system) {
  double cost = 10;
  std::vector<double> concluded(system.outputs.size());
  for (const fuzzy::Variable& input : system.inputs) {
    for (const fuzzy::Term& term : input.terms) cost += term_cost(term);
  }
  for (const fuzzy::RuleBlock& block : system.blocks) {
    const bool ranked = block.activation.method != fuzzy::Activation::Method::general;
    for (const fuzzy::Rule& rule : block.rules) {
      cost += node_count(rule.condition) + (ranked ? 30 : 1);
      for (const fuzzy::Conclusion& conclusion : rule.conclusions) ++concluded[conclusion.output];
    }
  }
  for (std::size_t o = 0; o < system.outputs.size(); ++o) {
    cost += output_cost(system, system.outputs[o], concluded[o]);
  }
  return cost;
}

std::size_t affordable_rows(const fuzzy::System& system, double steps, std::size_t least,
                            std::size_t most) {
  return std::clamp(static_cast<std::size_t>(steps / row_cost(system)), least, most);
}

double scatter(std::uint64_t stream, std::uint64_t index) {
  return static_cast<double>(hash_pair(stream, index) >> 11) * 0x1p-53;
}

std::size_t scatter_below(std::size_t count, std::uint64_t stream, std::uint64_t index) {
  return hash_pair(stream, index) % count;
}

}  // namespace fuzzysim::inspect
