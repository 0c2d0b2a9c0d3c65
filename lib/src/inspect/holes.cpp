// Two searches propose rows: reasoning, which finds one missing rule among thousands, and sampling,
// which copes with any term, norm or given truth. The engine has the last word on each.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/text.hpp"
#include "inspect/flaws.hpp"
#include "inspect/rows.hpp"

namespace fuzzysim::inspect {
namespace {

using Point = std::vector<double>;
using Conditions = std::vector<const fuzzy::Condition*>;

constexpr std::size_t reasoning_work = 60'000'000;
constexpr double sampling_steps = 5e8;
constexpr double rounding_steps = 2e7;

/// Supposes a case for one input after another, until no rule is left that could fire.
class Reasoner {
 public:
  Reasoner(Logic& logic, std::span<const Axis> axes, bool only_sparse, std::size_t work)
      : logic_(logic), axes_(axes), only_sparse_(only_sparse), limit_(logic.work() + work) {}

  std::optional<Point> search(const Conditions& conditions, std::size_t depth = 0) {
    constexpr std::size_t deepest = 200;
    Conditions undecided;
    for (const fuzzy::Condition* condition : conditions) {
      const Bounds bounds = logic_.bounds(*condition);
      if (bounds.least != Level::none) return std::nullopt;
      if (bounds.most != Level::none) undecided.push_back(condition);
    }
    if (undecided.empty()) return supposed_point();
    const auto input = open_input(*undecided.front());
    if (!input || depth == deepest) return std::nullopt;

    std::optional<Point> found;
    const auto& cases = logic_.cases(*input);
    for (std::size_t c = 0; c < cases.size() && !found && logic_.work() < limit_; ++c) {
      // The first case comes last, since it is often no more than the very end of the range.
      const std::size_t index = (c + 1) % cases.size();
      if (!cases[index].promised || (only_sparse_ && !cases[index].sparse)) continue;
      logic_.supposed(*input) = index;
      found = search(undecided, depth + 1);
    }
    logic_.supposed(*input) = Logic::open;
    return found;
  }

 private:
  std::optional<std::uint32_t> open_input(const fuzzy::Condition& condition) {
    std::vector<std::uint32_t> inputs;
    list_inputs(condition, inputs);
    for (const std::uint32_t input : inputs) {
      if (logic_.supposed(input) == Logic::open) return input;
    }
    return std::nullopt;
  }

  Point supposed_point() {
    Point point;
    for (std::size_t i = 0; i < axes_.size(); ++i) {
      const std::size_t index = logic_.supposed(i);
      point.push_back(index == Logic::open ? axes_[i].at(0.5) : logic_.cases(i)[index].example);
    }
    return point;
  }

  Logic& logic_;
  std::span<const Axis> axes_;
  bool only_sparse_;
  std::size_t limit_;
};

/// Every combination of test points if there is room, else a scattering of them.
Rows sample_rows(const fuzzy::System& system, std::span<const Axis> axes, std::size_t most) {
  std::vector<std::vector<double>> values;
  double combinations = 1;
  for (const Axis& axis : axes) {
    std::vector<double>& list = values.emplace_back(axis.points);
    // A given truth or a threshold changes at places that no corner tells of.
    if (!axis.discrete) {
      for (const double x : round_marks(axis.extent, system.givens.empty() ? 10 : 100)) {
        if (x > axis.points.front() && x < axis.points.back()) list.push_back(x);
      }
    }
    combinations *= static_cast<double>(list.size());
  }
  if (combinations <= static_cast<double>(most)) return grid(values);
  Rows rows(axes.size(), most);
  for (std::size_t i = 0; i < axes.size(); ++i) {
    for (std::size_t row = 0; row < most; ++row) {
      rows.columns[i][row] = static_cast<float>(values[i][scatter_below(values[i].size(), i, row)]);
    }
  }
  return rows;
}

class HoleFinder {
 public:
  HoleFinder(const Subject& subject, std::span<const Axis> axes, Logic& logic)
      : subject_(subject),
        axes_(axes),
        logic_(logic),
        engine_(firing_probe(subject.engine.system())),
        probe_{engine_, subject.givens},
        outputs_(engine_.system().outputs.size()),
        rows_(sample_rows(engine_.system(), axes,
                          affordable_rows(engine_.system(), sampling_steps, 64,
                                          64 + 1'000'000 / (axes.size() + outputs_ + 4)))),
        fired_(evaluate(probe_, rows_)),
        tries_(affordable_rows(engine_.system(), rounding_steps, 30, 10'000)) {}

  std::optional<Point> find(std::size_t output, const Conditions& conditions) {
    for (const bool only_sparse : {true, false}) {
      const std::size_t work = reasoning_work / outputs_ / (only_sparse ? 1 : 3);
      const auto point = Reasoner(logic_, axes_, only_sparse, work).search(conditions);
      if (!point) continue;
      if (auto example = confirmed(output, *point)) return example;
    }
    const auto& column = fired_.columns[output];
    const auto hole =
        std::find_if(column.begin(), column.end(), [](float v) { return std::isnan(v); });
    if (hole == column.end()) return std::nullopt;
    Point point;
    for (const auto& input : rows_.columns) point.push_back(input[hole - column.begin()]);
    return confirmed(output, point);
  }

 private:
  /// The roundest row nearby at which the system itself fires no rule.
  std::optional<Point> confirmed(std::size_t output, Point point) {
    for (double& x : point) x = as_printed(x);
    for (std::size_t i = 0; i < point.size() && tries_ > 0; ++i) {
      if (axes_[i].discrete || !(axes_[i].extent.width() > 0)) continue;
      --tries_;
      point[i] = roundest(output, point, i);
    }
    const auto part = explain(subject_, point).outputs[output];
    const bool silent = !part.fired && std::none_of(part.strengths.begin(), part.strengths.end(),
                                                    [](double strength) { return strength > 0; });
    return silent ? std::optional(point) : std::nullopt;
  }

  double roundest(std::size_t output, const Point& point, std::size_t input) const {
    const Axis& axis = axes_[input];
    std::vector<std::vector<double>> values;
    for (const double x : point) values.push_back({x});
    std::vector<double>& tried = values[input];
    tried.clear();
    for (const double parts : {10.0, 20.0, 100.0, 1e3, 1e4, 1e5, 1e6}) {
      const double x = round_to(point[input], round_step(axis.extent.width() / parts));
      if (x > axis.points.front() && x < axis.points.back()) tried.push_back(as_printed(x));
    }
    tried.push_back(point[input]);
    const Rows fired = evaluate(probe_, grid(values));
    for (std::size_t row = 0; row < fired.count; ++row) {
      if (std::isnan(fired.columns[output][row])) return tried[row];
    }
    return point[input];
  }

  const Subject& subject_;
  std::span<const Axis> axes_;
  Logic& logic_;
  fuzzy::Engine engine_;
  Subject probe_;
  std::size_t outputs_;
  Rows rows_;
  Rows fired_;
  std::size_t tries_;
};

std::string consequence(const fuzzy::Output& output) {
  if (output.hold) return "it then keeps its last value";
  if (std::isnan(output.fallback)) return "it then has no value; add a rule or a default";
  return fmt::format("it then takes its default, {}", brief(output.fallback));
}

/// By output, the conditions of the rules that can conclude it.
std::vector<Conditions> conditions_by_output(const fuzzy::System& system) {
  std::vector<Conditions> conditions(system.outputs.size());
  for (const fuzzy::RuleBlock& block : system.blocks) {
    for (const fuzzy::Rule& rule : block.rules) {
      if (!block.enabled || rule.weight == 0) continue;
      for (const auto& conclusion : rule.conclusions) {
        conditions[conclusion.output].push_back(&rule.condition);
      }
    }
  }
  return conditions;
}

}  // namespace

void find_holes(const Subject& subject, std::span<const Axis> axes, Logic& logic,
                Findings& findings) {
  const fuzzy::System& system = subject.engine.system();
  const std::vector<Conditions> conditions = conditions_by_output(system);
  HoleFinder finder(subject, axes, logic);
  std::size_t examples = 0;
  for (std::size_t o = 0; o < conditions.size() && examples < Diagnostics::max_reported; ++o) {
    const fuzzy::Output& output = system.outputs[o];
    const fuzzy::Variable& variable = output.variable;
    if (!variable.enabled) continue;
    if (conditions[o].empty()) {
      findings.add(variable.site, fmt::format("no rule ever fires for '{}'", variable.name));
    } else if (const auto point = finder.find(o, conditions[o])) {
      ++examples;
      std::string message = fmt::format("no rule fires for '{}'", variable.name);
      for (std::size_t i = 0; i < point->size(); ++i) {
        message += fmt::format("{} {}={}", i == 0 ? " at" : "", system.inputs[i].name,
                               number_text((*point)[i]));
      }
      findings.add(variable.site, message, consequence(output));
    }
  }
}

}  // namespace fuzzysim::inspect
