#include "inspect/logic.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "fuzzy/membership.hpp"

namespace fuzzysim::inspect {
namespace {

using Kind = fuzzy::Condition::Kind;

Level opposite(Level level) { return static_cast<Level>(2 - static_cast<int>(level)); }

Logic::Case case_at(const fuzzy::Variable& variable, const std::vector<bool>& known, double x) {
  Logic::Case found{x, std::vector<Level>(known.size(), Level::part)};
  for (std::size_t t = 0; t < known.size(); ++t) {
    if (!known[t]) continue;
    const double membership = fuzzy::membership(variable.terms[t], x);
    if (membership == 0) found.levels[t] = Level::none;
    if (membership == 1) found.levels[t] = Level::full;
  }
  return found;
}

/// Values within the range that behave unlike any of the axis's points.
std::vector<double> unpromised_points(const fuzzy::Variable& variable, const Axis& axis) {
  std::vector<double> points;
  if (axis.discrete) points = test_points(axis.points, axis.extent);
  const auto [low, high] = axis.extent;
  const double far = 1e3 * axis.extent.width();
  if (low != variable.low) points.insert(points.end(), {low, low - far});
  if (high != variable.high) points.insert(points.end(), {high, high + far});
  return points;
}

}  // namespace

Logic::Logic(const fuzzy::System& system, std::span<const Axis> axes) {
  for (std::size_t i = 0; i < axes.size(); ++i) inputs_.push_back(study(system.inputs[i], axes[i]));
}

Logic::Input Logic::study(const fuzzy::Variable& variable, const Axis& axis) {
  Input input;
  input.complete = axis.complete;
  for (const fuzzy::Term& term : variable.terms) {
    input.known.push_back(variable.enabled && is_fixed(term));
  }

  std::map<std::vector<Level>, std::size_t> seen;
  const auto note = [&](double x, bool promised) {
    Case found = case_at(variable, input.known, x);
    found.promised = promised;
    const auto [place, is_new] = seen.try_emplace(found.levels, input.cases.size());
    if (is_new) input.cases.push_back(std::move(found));
    return place->second;
  };
  std::vector<std::size_t> along;
  std::map<std::size_t, std::vector<double>> examples;
  for (const double x : axis.points) {
    const std::size_t index = note(x, true);
    examples[index].push_back(x);
    if (along.empty() || along.back() != index) along.push_back(index);
  }
  // A value at the very edge of a case would be the least convincing.
  for (const auto& [index, all] : examples) input.cases[index].example = all[all.size() / 2];
  for (const double x : unpromised_points(variable, axis)) note(x, false);

  const auto absent = [&](std::size_t place) {
    const auto& levels = input.cases[along[place]].levels;
    return std::count(levels.begin(), levels.end(), Level::none);
  };
  for (std::size_t i = 0; i < along.size(); ++i) {
    if ((i == 0 || absent(i) >= absent(i - 1)) &&
        (i + 1 == along.size() || absent(i) >= absent(i + 1))) {
      input.cases[along[i]].sparse = true;
    }
  }

  input.overall.resize(variable.terms.size());
  for (std::size_t t = 0; t < variable.terms.size(); ++t) {
    if (!input.known[t] || !input.complete) continue;
    Bounds bounds{Level::full, Level::none};
    for (const Case& each : input.cases) {
      bounds = {std::min(bounds.least, each.levels[t]), std::max(bounds.most, each.levels[t])};
    }
    input.overall[t] = bounds;
  }
  return input;
}

Bounds Logic::bounds(const fuzzy::Condition& condition) {
  ++work_;
  switch (condition.kind) {
    case Kind::is: {
      const Input& input = inputs_[condition.variable];
      if (input.supposed == open || !input.known[condition.term]) {
        return input.overall[condition.term];
      }
      const Level level = input.cases[input.supposed].levels[condition.term];
      return {level, level};
    }
    case Kind::anything: return {Level::full, Level::full};
    case Kind::all: {
      Bounds all{Level::full, Level::full};
      for (const fuzzy::Condition& part : condition.parts) {
        const Bounds own = bounds(part);
        all = {std::min(all.least, own.least), std::min(all.most, own.most)};
        if (all.most == Level::none) break;
      }
      return all;
    }
    case Kind::any: {
      Bounds any{Level::none, Level::none};
      for (const fuzzy::Condition& part : condition.parts) {
        const Bounds own = bounds(part);
        any = {std::max(any.least, own.least), std::max(any.most, own.most)};
      }
      return any;
    }
    case Kind::hedged: {
      const Bounds own = bounds(condition.parts.front());
      if (condition.hedge != fuzzy::Hedge::negation) return own;
      return {opposite(own.most), opposite(own.least)};
    }
    default: return {};
  }
}

void list_inputs(const fuzzy::Condition& condition, std::vector<std::uint32_t>& inputs) {
  if (condition.kind == Kind::is) inputs.push_back(condition.variable);
  for (const fuzzy::Condition& part : condition.parts) list_inputs(part, inputs);
}

}  // namespace fuzzysim::inspect
