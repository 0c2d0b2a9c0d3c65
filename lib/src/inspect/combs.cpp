#include "inspect/combs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "fuzzy/membership.hpp"
#include "inspect/axis.hpp"
#include "inspect/fitting.hpp"
#include "inspect/rows.hpp"

namespace fuzzysim::inspect {
namespace {

using fuzzy::Output;
using fuzzy::System;
using Columns = std::vector<std::vector<double>>;

constexpr std::size_t most_rules = 1000;
constexpr double original_steps = 2e9;
constexpr double search_steps = 5e9;
constexpr std::uint32_t search_samples = 100;

enum class Spread : std::uint8_t { midpoints, end_to_end };

/// At most `most` rows: a grid, or a scattering where a grid would step over terms.
Rows spread_rows(const System& system, std::size_t most, Spread spread) {
  const std::vector<Axis> axes = axes_of(system);
  const bool ends = spread == Spread::end_to_end;
  const auto fits = [&](std::size_t side) {
    std::size_t count = 1;
    for (std::size_t i = 0; i < axes.size() && count <= most; ++i) count *= side;
    return count <= most;
  };
  std::size_t side = 1;
  while (fits(side + 1)) ++side;
  if (std::all_of(system.inputs.begin(), system.inputs.end(), [&](const fuzzy::Variable& input) {
        return side > 2 * input.terms.size() + 1;
      })) {
    Columns values(axes.size());
    for (std::size_t i = 0; i < axes.size(); ++i) {
      for (std::size_t k = 0; k < side; ++k) {
        values[i].push_back(axes[i].at((static_cast<double>(k) + (ends ? 0 : 0.5)) /
                                       static_cast<double>(side - (ends ? 1 : 0))));
      }
    }
    return grid(values);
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

/// The system with one rule for each input term, which as yet conclude nothing.
System skeleton(const System& original) {
  const auto first =
      std::find_if(original.blocks.begin(), original.blocks.end(),
                   [](const auto& block) { return block.enabled && !block.rules.empty(); });
  if (first == original.blocks.end()) {
    throw fuzzy::Unsound(original.site, "Combs' method needs a system that has rules");
  }
  fuzzy::RuleBlock block = *first;
  block.rules = {};
  block.activation = {};
  for (std::uint32_t i = 0; i < original.inputs.size(); ++i) {
    const fuzzy::Variable& input = original.inputs[i];
    for (std::uint32_t t = 0; input.enabled && t < input.terms.size(); ++t) {
      block.rules.push_back({{fuzzy::Condition::Kind::is, i, t}, 1, {}, input.terms[t].site});
    }
  }
  if (block.rules.empty() || block.rules.size() > most_rules) {
    throw fuzzy::Unsound(original.site,
                         fmt::format("Combs' method needs from 1 to {} input terms, not {}",
                                     most_rules, block.rules.size()));
  }
  return {original.name,  original.inputs, original.outputs, {block}, {},
          original.about, original.site};
}

/// By rule, then by row.
Columns strengths_of(const System& system, const Rows& rows) {
  const auto& rules = system.blocks.front().rules;
  Columns strengths(rules.size(), std::vector<double>(rows.count));
  std::vector<double> inputs(rows.columns.size());
  for (std::size_t row = 0; row < rows.count; ++row) {
    for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i] = rows.columns[i][row];
    for (std::size_t r = 0; r < rules.size(); ++r) {
      const fuzzy::Condition& is = rules[r].condition;
      const double strength =
          fuzzy::membership(system.inputs[is.variable].terms[is.term], inputs[is.variable], inputs);
      strengths[r][row] = std::isfinite(strength) ? strength : 0;
    }
  }
  return strengths;
}

/// The original's values of one output.
struct Target {
  Target(const std::vector<float>& column, const Output& output) : values(column) {
    for (const double value : values) {
      if (std::isfinite(value)) span = {std::min(span.low, value), std::max(span.high, value)};
    }
    if (span.low > span.high) span = extent(output.variable);
    miss = std::max(span.width(), extent(output.variable).width());
  }

  double error(std::size_t row, double value) const {
    if (!std::isfinite(values[row])) return 0;
    return std::isfinite(value) ? std::abs(value - values[row]) : miss;
  }

  double mean(const std::vector<double>& weights) const {
    double sum = 0;
    double weight = 0;
    for (std::size_t row = 0; row < values.size(); ++row) {
      if (!std::isfinite(values[row])) continue;
      sum += weights[row] * values[row];
      weight += weights[row];
    }
    return weight > 0 ? sum / weight : span.at(0.5);
  }

  const std::vector<float>& values;
  Interval span{fuzzy::infinity, -fuzzy::infinity};
  double miss = 0;  ///< The error of giving no value at all.
};

bool is_sugeno(const Output& output) {
  const auto& terms = output.variable.terms;
  return is_weighted(output) && output.weighting != fuzzy::Weighting::tsukamoto &&
         std::all_of(terms.begin(), terms.end(), is_value);
}

/// Gives each rule a constant of its own, in which the output is linear.
void fit_constants(System& system, std::uint32_t o, Columns shares, const Target& target) {
  Output& output = system.outputs[o];
  const bool averaged = output.defuzzifier == fuzzy::Defuzzifier::weighted_average;
  std::vector<double> start;
  for (const auto& strengths : shares) start.push_back(averaged ? target.mean(strengths) : 0);
  std::vector<double> wanted(target.values.size());
  for (std::size_t row = 0; row < wanted.size(); ++row) {
    double total = 0;
    for (const auto& strengths : shares) total += strengths[row];
    const bool counts = total > 0 && std::isfinite(target.values[row]);
    if (!averaged) total = 1;
    for (auto& strengths : shares) strengths[row] = counts ? strengths[row] / total : 0;
    if (counts) wanted[row] = target.values[row];
  }
  const std::vector<double> constants = least_squares(shares, wanted, start);

  const double size = target.span.width() > 0 ? target.span.width() : std::abs(target.span.low);
  const double step = round_step(size > 0 ? size * 1e-5 : 1);
  auto& rules = system.blocks.front().rules;
  std::set<std::string> names;
  output.variable.terms.clear();
  for (std::uint32_t r = 0; r < rules.size(); ++r) {
    const fuzzy::Variable& input = system.inputs[rules[r].condition.variable];
    std::string name = input.name + "_" + input.terms[rules[r].condition.term].name;
    while (!names.insert(name).second) name += '_';
    output.variable.terms.push_back(
        {name, fuzzy::Shape::constant, {round_to(constants[r], step)}, 1, output.variable.site});
    rules[r].conclusions.push_back({o, r});
  }
}

/// For each rule, the term whose corners lie nearest to the original's mean under that rule.
std::vector<std::uint32_t> nearest_terms(const Output& output, const Columns& strengths,
                                         const Target& target) {
  std::vector<double> centres;
  for (const fuzzy::Term& term : output.variable.terms) {
    const std::vector<double> own = corners(term);
    const double sum = std::accumulate(own.begin(), own.end(), 0.0);
    centres.push_back(own.empty() ? target.span.at(0.5) : sum / static_cast<double>(own.size()));
  }
  std::vector<std::uint32_t> picks;
  for (const auto& weights : strengths) {
    const double mean = target.mean(weights);
    const auto nearest = std::min_element(centres.begin(), centres.end(), [&](double a, double b) {
      return std::abs(a - mean) < std::abs(b - mean);
    });
    picks.push_back(static_cast<std::uint32_t>(nearest - centres.begin()));
  }
  return picks;
}

/// The best conclusions for the last output of `trial`, which are each rule's last.
Choice search(System trial, const Rows& rows, const Target& target,
              std::vector<std::uint32_t> start, double steps) {
  constexpr double rows_to_build = 300;  // What making an engine costs.
  for (Output& output : trial.outputs) {
    if (is_sampled(trial, output) && (output.samples == 0 || output.samples > search_samples)) {
      output.samples = search_samples;
    }
  }
  const std::size_t tries =
      affordable_rows(trial, steps / (static_cast<double>(rows.count) + rows_to_build), 2, 20'000);
  const auto options = static_cast<std::uint32_t>(trial.outputs.back().variable.terms.size());
  return least_error_choice(std::move(start), options, tries, [&](auto picks) {
    auto& rules = trial.blocks.front().rules;
    for (std::size_t r = 0; r < rules.size(); ++r) rules[r].conclusions.back().term = picks[r];
    const Rows values = evaluate({fuzzy::Engine(trial), {}}, rows);
    double sum = 0;
    for (std::size_t row = 0; row < rows.count; ++row) {
      const double error = target.error(row, values.columns.back()[row]);
      sum += error * error;
    }
    return sum;
  });
}

/// Output `o` as the last of a system that has nothing else but what it may read.
System isolated(System system, std::uint32_t o) {
  const auto& terms = system.outputs[o].variable.terms;
  const bool alone = std::all_of(terms.begin(), terms.end(), is_fixed);
  system.outputs.resize(o + 1);
  if (alone) system.outputs.erase(system.outputs.begin(), system.outputs.end() - 1);
  for (fuzzy::Rule& rule : system.blocks.front().rules) {
    if (alone) rule.conclusions.clear();
    rule.conclusions.push_back({alone ? 0 : o, 0});
  }
  return system;
}

void choose_terms(Combs& result, std::uint32_t o, const Rows& rows, const Columns& strengths,
                  const Target& target) {
  Output& output = result.system.outputs[o];
  const double steps = search_steps / static_cast<double>(result.system.outputs.size());
  System trial = isolated(result.system, o);
  Choice best = search(trial, rows, target, nearest_terms(output, strengths, target), steps);

  // Under max, two inputs that agree count no more than one, so a sum is often far closer.
  if (output.merge != fuzzy::Merge::rules || output.aggregation != fuzzy::Disjunction::sum) {
    trial.outputs.back().merge = fuzzy::Merge::rules;
    trial.outputs.back().aggregation = fuzzy::Disjunction::sum;
    const double rounding = 1e-10 * target.miss * target.miss * static_cast<double>(rows.count);
    const Choice summed =
        best.error > rounding ? search(trial, rows, target, best.picks, steps) : best;
    if (summed.error < 0.5 * best.error) {
      best = summed;
      output.merge = fuzzy::Merge::rules;
      output.aggregation = fuzzy::Disjunction::sum;
      result.notes.push_back(fmt::format(
          "'{}' now adds up its rules, which comes closer to the original", output.variable.name));
    }
  }
  auto& rules = result.system.blocks.front().rules;
  for (std::size_t r = 0; r < rules.size(); ++r) rules[r].conclusions.push_back({o, best.picks[r]});
}

void measure(const Subject& subject, Combs& result) {
  const System& original = subject.engine.system();
  const std::size_t most = std::min(affordable_rows(original, original_steps, 128, 66'049),
                                    affordable_rows(result.system, original_steps, 128, 66'049));
  const Rows rows = spread_rows(original, most, Spread::end_to_end);
  const Rows before = evaluate(subject, rows);
  const Rows after = evaluate({fuzzy::Engine(result.system), {}}, rows);
  result.points = rows.count;
  for (std::size_t o = 0; o < original.outputs.size(); ++o) {
    const Target target(before.columns[o], original.outputs[o]);
    Combs::Error& error = result.errors.emplace_back();
    std::size_t worst = 0;
    std::size_t counted = 0;
    std::size_t missed = 0;
    for (std::size_t row = 0; row < rows.count; ++row) {
      if (!std::isfinite(target.values[row])) continue;
      const double own = target.error(row, after.columns[o][row]);
      if (!std::isfinite(after.columns[o][row])) ++missed;
      if (++counted == 1 || own > error.largest) {
        error.largest = own;
        worst = row;
      }
      error.mean += own;
    }
    error.mean /= static_cast<double>(std::max<std::size_t>(counted, 1));
    for (const auto& column : rows.columns) error.worst_inputs.push_back(as_printed(column[worst]));
    if (missed == 0) continue;
    result.notes.push_back(
        fmt::format("'{}' has lost its value at {} of the points, each counted as an error of {}",
                    original.outputs[o].variable.name, missed, brief(target.miss, 4)));
  }
}

}  // namespace

Combs combs(const Subject& subject) {
  const System& original = subject.engine.system();
  Combs result{skeleton(original)};
  const auto& rules = result.system.blocks.front().rules;
  const std::size_t wanted = std::clamp<std::size_t>(64 * rules.size(), 576, 4096);
  const Rows rows = spread_rows(original, affordable_rows(original, original_steps / 4, 64, wanted),
                                Spread::midpoints);
  const Rows values = evaluate(subject, rows);
  const Columns strengths = strengths_of(result.system, rows);
  for (std::uint32_t o = 0; o < original.outputs.size(); ++o) {
    const Output& output = original.outputs[o];
    if (output.variable.terms.empty() || !output.variable.enabled) continue;
    const Target target(values.columns[o], output);
    if (is_sugeno(output)) {
      fit_constants(result.system, o, strengths, target);
      result.notes.push_back(
          fmt::format("'{}' has new terms: a fitted constant for each rule", output.variable.name));
    } else {
      choose_terms(result, o, rows, strengths, target);
    }
  }
  if (rules.front().conclusions.empty()) {
    throw fuzzy::Unsound(original.site, "Combs' method needs an output that has terms");
  }
  measure(subject, result);
  return result;
}

}  // namespace fuzzysim::inspect
