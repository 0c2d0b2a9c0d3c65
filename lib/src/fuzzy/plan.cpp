#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "fuzzy/logic.hpp"
#include "fuzzy/membership.hpp"
#include "fuzzy/plain.hpp"
#include "fuzzy/shapes.hpp"

namespace fuzzysim::fuzzy {
namespace {

/// Under max, a term cut at two heights is that term cut at the greater.
bool merges(const Output& output) {
  if (output.merge == Merge::terms) return true;
  return output.aggregation == Disjunction::max && !is_weighted(output.defuzzifier) &&
         output.defuzzifier != Defuzzifier::maxav;
}

OutputPlan::Method method_of(const Output& output, const std::vector<Implied>& shapes) {
  const auto all = [&](auto test) {
    return std::all_of(shapes.begin(), shapes.end(), [&](const Implied& shape) {
      return test(output.variable.terms[shape.term].shape);
    });
  };
  if (is_weighted(output.defuzzifier)) return OutputPlan::Method::weighted;
  if (all([](Shape shape) { return shape == Shape::singletons; })) {
    return OutputPlan::Method::discrete;
  }
  const bool can_be_exact = output.defuzzifier == Defuzzifier::maxav ||
                            (output.defuzzifier == Defuzzifier::centroid && output.samples == 0);
  return can_be_exact && all(is_straight) ? OutputPlan::Method::exact : OutputPlan::Method::sampled;
}

}  // namespace

Plan plan_of(const System& system) {
  Plan plan{.follows_fuzzylite = follows_fuzzylite(system)};
  plan.outputs.resize(system.outputs.size());
  using Key = std::tuple<std::uint32_t, std::uint32_t, std::vector<Hedge>, Conjunction>;
  std::map<Key, std::uint32_t> known;
  const auto shape_of = [&](const RuleBlock& block, const Conclusion& conclusion) {
    const Output& output = system.outputs[conclusion.output];
    Implied shape{.term = conclusion.term};
    if (!is_weighted(output.defuzzifier)) {
      shape.implication = block.implication;
      if (block.habits == Habits::fuzzysim) shape.hedges = conclusion.hedges;
    }
    std::vector<Implied>& shapes = plan.outputs[conclusion.output].shapes;
    auto index = static_cast<std::uint32_t>(shapes.size());
    if (merges(output)) {
      const Key key{conclusion.output, shape.term, shape.hedges, shape.implication};
      index = known.try_emplace(key, index).first->second;
    }
    if (index == shapes.size()) shapes.push_back(shape);
    return index;
  };

  for (const RuleBlock& block : system.blocks) {
    auto& by_rule = plan.shapes.emplace_back();
    if (!block.enabled) continue;
    for (const Rule& rule : block.rules) {
      auto& indices = by_rule.emplace_back();
      for (const Conclusion& each : rule.conclusions) indices.push_back(shape_of(block, each));
    }
  }
  for (std::size_t i = 0; i < system.outputs.size(); ++i) {
    const Output& output = system.outputs[i];
    plan.holds = plan.holds || output.hold;
    plan.outputs[i].method = method_of(output, plan.outputs[i].shapes);
    plan.outputs[i].samples = output.samples == 0 ? usual_samples : output.samples;
    plan.outputs[i].tables.resize(output.variable.terms.size());
  }
  return plan;
}

void tabulate(const System& system, Plan& plan) {
  std::size_t room = 4'000'000;
  for (std::size_t i = 0; i < system.outputs.size(); ++i) {
    const Output& output = system.outputs[i];
    OutputPlan& part = plan.outputs[i];
    if (part.method != OutputPlan::Method::sampled) continue;
    for (std::size_t t = 0; t < part.tables.size() && part.samples <= room; ++t) {
      const Term& term = output.variable.terms[t];
      if (reads_variables(term)) continue;
      room -= part.samples;
      for (std::size_t s = 0; s < part.samples; ++s) {
        part.tables[t].push_back(Figure(term).at(sample_place(output, part.samples, s)));
      }
    }
  }
}

double sample_place(const Output& output, std::size_t count, std::size_t index) {
  const bool at_ends =
      output.sample_at == SampleAt::ends || output.sample_at == SampleAt::trapezoids;
  if (at_ends && index + 1 == count) return output.variable.high;
  const double width = output.variable.high - output.variable.low;
  const auto i = static_cast<double>(index);
  const auto n = static_cast<double>(count);
  const double steps = output.sample_at == SampleAt::midpoints ? i + 0.5 : i;
  const double x = output.variable.low + width * steps / (at_ends ? n - 1 : n);
  // Elsewhere rounding to a float puts a sample back on an edge, but floats are too dense at zero.
  return std::abs(x) < width * 1e-14 ? 0 : x;
}

bool uses_tsukamoto(const Output& output, const Term& term) {
  return output.weighting != Weighting::sugeno && !is_function(term.shape) &&
         term.shape != Shape::singletons;
}

}  // namespace fuzzysim::fuzzy
