#include "fuzzy/oracle.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <set>

namespace fuzzysim::fuzzy::oracle {
namespace {

struct Corner {
  float x;
  float y;
};

/// Of points, a triangle or a trapezoid.
std::vector<Corner> corners_of(const Term& term) {
  const std::size_t size = term.parameters.size();
  const auto p = [&](std::size_t i) { return static_cast<float>(term.parameters[i].value); };
  std::vector<Corner> corners;
  corners.reserve(size);
  if (term.shape == Shape::points) {
    for (std::size_t i = 0; i < size; i += 2) corners.push_back({p(i), p(i + 1)});
  } else {
    for (std::size_t i = 0; i < size; ++i)
      corners.push_back({p(i), i % (size - 1) == 0 ? 0.0F : 1});
  }
  return corners;
}

double apply(Hedge hedge, double truth) {
  if (hedge == Hedge::very) return truth * truth;
  return hedge == Hedge::fairly ? std::sqrt(truth) : 1 - truth;
}

double truth_of(const System& system, const Condition& condition, std::span<const float> row) {
  std::vector<double> parts;
  for (const Condition& part : condition.parts) parts.push_back(truth_of(system, part, row));
  std::sort(parts.begin(), parts.end());
  switch (condition.kind) {
    case Condition::Kind::all: return parts.empty() ? 1 : parts.front();
    case Condition::Kind::any: return parts.empty() ? 0 : parts.back();
    case Condition::Kind::hedged: return apply(condition.hedge, parts.front());
    case Condition::Kind::given:
      return std::clamp(row[system.inputs.size() + condition.variable], 0.0F, 1.0F);
    default: break;
  }
  return exact_membership(system.inputs[condition.variable].terms[condition.term],
                          row[condition.variable]);
}

struct Clipped {
  const Term* term;
  std::vector<Hedge> hedges;
  double height;

  double at(double x) const {
    double y = exact_membership(*term, x);
    for (std::size_t i = hedges.size(); i > 0; --i) y = apply(hedges[i - 1], y);
    return std::min(y, height);
  }
};

std::vector<Clipped> shapes_of(const System& system, std::size_t output,
                               std::span<const float> row) {
  std::vector<Clipped> shapes;
  for (const Rule& rule : system.blocks[0].rules) {
    const double strength = truth_of(system, rule.condition, row) * rule.weight;
    for (const Conclusion& conclusion : rule.conclusions) {
      if (conclusion.output != output) continue;
      const Term* term = &system.outputs[output].variable.terms[conclusion.term];
      const auto same = std::find_if(shapes.begin(), shapes.end(), [&](const Clipped& shape) {
        return shape.term == term && shape.hedges == conclusion.hedges;
      });
      if (same == shapes.end()) {
        shapes.push_back({term, conclusion.hedges, strength});
      } else {
        same->height = std::max(same->height, strength);
      }
    }
  }
  return shapes;
}

double aggregate(const Output& output, const std::vector<Clipped>& shapes, double x) {
  double y = 0;
  for (const Clipped& shape : shapes) {
    y = output.aggregation == Disjunction::sum ? y + shape.at(x) : std::max(y, shape.at(x));
  }
  return y;
}

/// Every corner within the range, the range's ends, and the doubles on either side of each.
/// Between two neighbours in this list every shape is continuous, and only rises or only falls.
std::vector<double> landmarks(const Variable& variable) {
  std::set<double> places;
  const auto add = [&](double x) {
    const double step = std::max(std::abs(x), 1.0) * 1e-15;
    for (const double near : {x - step, x, x + step}) {
      if (near >= variable.low && near <= variable.high) places.insert(near);
    }
  };
  add(variable.low);
  add(variable.high);
  for (const Term& term : variable.terms) {
    for (const Corner corner : corners_of(term)) add(corner.x);
  }
  return {places.begin(), places.end()};
}

struct Mass {
  double area = 0;
  double moment = 0;

  void add(double weight, double x) {
    area += weight;
    moment += weight * x;
  }
};

double first_at_height(const Clipped& shape, const std::vector<double>& places, double height) {
  std::size_t i = 0;
  while (shape.at(places[i]) < height * (1 - 1e-6)) ++i;
  double inside = places[i];
  double outside = places[i == 0 ? 0 : i - 1];
  for (int halving = 0; halving < 50; ++halving) {
    const double middle = (inside + outside) / 2;
    (shape.at(middle) >= height ? inside : outside) = middle;
  }
  return inside;
}

Mass plateaus(const Output& output, const std::vector<Clipped>& shapes) {
  const std::vector<double> forward = landmarks(output.variable);
  const std::vector<double> backward(forward.rbegin(), forward.rend());
  Mass mass;
  for (const Clipped& shape : shapes) {
    double height = 0;
    for (const double x : forward) height = std::max(height, shape.at(x));
    const double first = first_at_height(shape, forward, height);
    mass.add(height, (first + first_at_height(shape, backward, height)) / 2);
  }
  return mass;
}

Mass samples(const Output& output, const std::vector<Clipped>& shapes) {
  const double low = output.variable.low;
  const double width = output.variable.high - low;
  Mass mass;
  for (std::uint32_t i = 0; i < output.samples; ++i) {
    const double share = output.sample_at == SampleAt::ends ? i / (output.samples - 1.0)
                                                            : (i + 0.5) / output.samples;
    const auto x = static_cast<float>(low + share * width);
    mass.add(aggregate(output, shapes, x), x);
  }
  return mass;
}

/// Simpson's rule, halving wherever the aggregate is not nearly a parabola.
void integrate(const Output& output, const std::vector<Clipped>& shapes, double from, double to,
               Mass& mass) {
  const double width = to - from;
  const auto y = [&](double share) { return aggregate(output, shapes, from + share * width); };
  const double first = y(0);
  const double centre = y(0.5);
  const double last = y(1);
  const double misfit = std::abs(y(0.25) - (3 * first + 6 * centre - last) / 8) +
                        std::abs(y(0.75) - (3 * last + 6 * centre - first) / 8);
  const double share = width / (output.variable.high - output.variable.low);
  if (share > 0.02 || (share > 1e-7 && misfit > 1e-6 * centre)) {
    integrate(output, shapes, from, from + width / 2, mass);
    integrate(output, shapes, from + width / 2, to, mass);
    return;
  }
  mass.add(first * width / 6, from);
  mass.add(centre * width * 4 / 6, from + width / 2);
  mass.add(last * width / 6, to);
}

Mass mass_of(const Output& output, const std::vector<Clipped>& shapes) {
  if (output.defuzzifier == Defuzzifier::maxav) return plateaus(output, shapes);
  if (output.samples > 0) return samples(output, shapes);
  const std::vector<double> places = landmarks(output.variable);
  Mass mass;
  for (std::size_t i = 1; i < places.size(); ++i) {
    const bool beside_corner = static_cast<float>(places[i - 1]) == static_cast<float>(places[i]) ||
                               places[i] - places[i - 1] < 1e-14;
    if (!beside_corner) integrate(output, shapes, places[i - 1], places[i], mass);
  }
  return mass;
}

}  // namespace

double exact_membership(const Term& term, double x) {
  const std::vector<Corner> corners = corners_of(term);
  if (x < corners.front().x) return corners.front().y;
  if (x > corners.back().x) return corners.back().y;
  double y = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Corner b = corners[i];
    if (x == b.x) y = std::max<double>(y, b.y);
    if (i == 0 || x >= b.x || x <= corners[i - 1].x) continue;
    const Corner a = corners[i - 1];
    return a.y + (double{b.y} - a.y) * (x - a.x) / (double{b.x} - a.x);
  }
  return y;
}

std::vector<double> evaluate(const System& system, std::span<const float> row) {
  std::vector<double> results;
  for (std::size_t i = 0; i < system.outputs.size(); ++i) {
    const Mass mass = mass_of(system.outputs[i], shapes_of(system, i, row));
    results.push_back(mass.area > 0 ? mass.moment / mass.area : system.outputs[i].fallback);
  }
  return results;
}

}  // namespace fuzzysim::fuzzy::oracle
