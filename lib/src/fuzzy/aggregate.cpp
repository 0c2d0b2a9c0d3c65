#include "fuzzy/aggregate.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "fuzzy/logic.hpp"
#include "fuzzy/sampled.hpp"

namespace fuzzysim::fuzzy {
namespace {

/// The work of an exact centroid grows as the square of this, so beyond it there are samples.
constexpr std::size_t most_exact_shapes = 256;
/// As a share of the range: near enough to a vertical edge to stand for one side of it.
constexpr double hair = 1e-13;

}  // namespace

Aggregate::Aggregate(const System& system, const Plan& plan, std::size_t output, Working& working)
    : output_(system.outputs[output]),
      plan_(plan.outputs[output]),
      follows_fuzzylite_(plan.follows_fuzzylite),
      values_{working.inputs, working.results},
      heights_(working.outputs[output].heights),
      fired_(working.order),
      places_(working.places),
      samples_(working.samples) {
  fired_.clear();
  for (std::size_t s = 0; s < heights_.size(); ++s) {
    if (!std::isnan(heights_[s])) fired_.push_back(s);
  }
}

std::optional<double> Aggregate::defuzzify() {
  if (fired_.empty()) return std::nullopt;
  if (plan_.method == OutputPlan::Method::weighted) {
    Mass mass;
    for (const std::size_t s : fired_) {
      const Mass part = weighted(term_of(s), heights_[s]);
      mass = {mass.area + part.area, mass.moment + part.moment};
    }
    return output_.defuzzifier == Defuzzifier::weighted_sum ? mass.moment : mass.centre();
  }
  if (plan_.method == OutputPlan::Method::discrete) {
    take_singletons();
    return defuzzify_points(output_.defuzzifier, samples_);
  }
  if (output_.defuzzifier == Defuzzifier::maxav) return plateaus().centre();
  if (plan_.method == OutputPlan::Method::exact && fired_.size() <= most_exact_shapes) {
    return exact_mass().centre();
  }
  take_samples();
  if (output_.sample_at == SampleAt::midpoints) {
    return defuzzify_cells(output_, samples_, follows_fuzzylite_);
  }
  if (output_.sample_at == SampleAt::trapezoids && output_.defuzzifier == Defuzzifier::centroid) {
    samples_.front().y /= 2;
    samples_.back().y /= 2;
  }
  return defuzzify_points(output_.defuzzifier, samples_);
}

void Aggregate::draw(std::span<double> outline) {
  const double low = output_.variable.low;
  const double step = (output_.variable.high - low) / static_cast<double>(outline.size() - 1);
  if (!std::isfinite(step) || step <= 0) return;
  if (plan_.method != OutputPlan::Method::discrete) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
      outline[i] = at(low + static_cast<double>(i) * step);
    }
    return;
  }
  take_singletons();
  for (const Sample sample : samples_) {
    const double nearest = std::round((sample.x - low) / step);
    if (nearest < 0 || nearest >= static_cast<double>(outline.size())) continue;
    double& y = outline[static_cast<std::size_t>(nearest)];
    y = greater(y, sample.y);
  }
}

Mass Aggregate::weighted(const Term& term, double strength) const {
  const Figure figure(term, values_);
  Mass mass;
  if (term.shape == Shape::singletons) {
    for (std::size_t i = 0; i < term.parameters.size(); i += 2) {
      mass.add(strength * term.height * figure.parameter(i + 1), figure.parameter(i));
    }
  } else if (!uses_tsukamoto(output_, term)) {
    mass.add(strength, figure.at(strength));
  } else if (follows_fuzzylite_) {
    mass.add(strength, figure.fuzzylite_reaching(strength, output_.variable));
  } else if (strength > 0) {
    mass.add(strength, figure.reaching(strength, output_.variable));
  }
  return mass;
}

const Term& Aggregate::term_of(std::size_t shape) const {
  return output_.variable.terms[plan_.shapes[shape].term];
}

double Aggregate::implied(std::size_t shape, double membership) const {
  const Implied& how = plan_.shapes[shape];
  return conjoin(how.implication, hedged(how.hedges, membership), heights_[shape]);
}

double Aggregate::shape_at(std::size_t shape, double x) const {
  return implied(shape, Figure(term_of(shape), values_).exactly_at(x));
}

double Aggregate::at(double x) const {
  double y = 0;
  for (const std::size_t s : fired_) y = disjoin(output_.aggregation, y, shape_at(s, x));
  return y;
}

void Aggregate::take_samples() {
  samples_.resize(plan_.samples);
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    samples_[i] = {sample_place(output_, samples_.size(), i), 0};
  }
  for (const std::size_t s : fired_) {
    const std::vector<double>& table = plan_.tables[plan_.shapes[s].term];
    const Figure figure(term_of(s), values_);
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      const double membership = table.empty() ? figure.at(samples_[i].x) : table[i];
      samples_[i].y = disjoin(output_.aggregation, samples_[i].y, implied(s, membership));
    }
  }
}

void Aggregate::take_singletons() {
  samples_.clear();
  for (const std::size_t s : fired_) {
    const Term& term = term_of(s);
    const Figure figure(term, values_);
    for (std::size_t i = 0; i < term.parameters.size(); i += 2) {
      const Sample point{figure.parameter(i), implied(s, term.height * figure.parameter(i + 1))};
      if (!std::isnan(point.x) && point.y > 0) samples_.push_back(point);
    }
  }
  std::sort(samples_.begin(), samples_.end(),
            [](Sample a, Sample b) { return std::pair(a.x, a.y) < std::pair(b.x, b.y); });
  std::size_t count = 0;
  for (const Sample point : samples_) {
    if (count > 0 && samples_[count - 1].x == point.x) {
      samples_[count - 1].y = disjoin(output_.aggregation, samples_[count - 1].y, point.y);
    } else {
      samples_[count++] = {point.x + 0.0, point.y};
    }
  }
  samples_.resize(count);
}

/// Each with a place just to either side, since it may be a vertical edge.
void Aggregate::add_corners(std::size_t shape) {
  const Variable& variable = output_.variable;
  const Term& term = term_of(shape);
  const auto add = [&](double corner) {
    const double aside = hair * std::max(variable.high - variable.low, std::abs(corner) / 100);
    for (const double x : {corner - aside, corner + 0.0, corner + aside}) {
      if (x >= variable.low && x <= variable.high) places_.push_back(x);
    }
  };
  add(variable.low);
  add(variable.high);
  for (std::size_t i = 0; i < term.parameters.size(); i += term.shape == Shape::points ? 2 : 1) {
    add(Figure(term, values_).parameter(i));
  }
}

void Aggregate::sort_places() {
  std::sort(places_.begin(), places_.end());
  places_.erase(std::unique(places_.begin(), places_.end()), places_.end());
}

Mass Aggregate::exact_mass() {
  places_.clear();
  double highest = 0;
  for (const std::size_t s : fired_) {
    add_corners(s);
    highest = std::max(highest, heights_[s]);
  }
  sort_places();
  const double width = output_.variable.high - output_.variable.low;
  Mass mass;
  for (std::size_t i = 1; i < places_.size(); ++i) {
    const double from = places_[i - 1];
    const double to = places_[i];
    if (to - from < 4 * hair * std::max(width, std::abs(to) / 100)) continue;
    const double middle = (from + to) / 2;
    integrate({from, at(from)}, {middle, at(middle)}, {to, at(to)}, 1e-10 * highest * width, 0,
              mass);
  }
  return mass;
}

/// Simpson's rule, which is exact on a straight part, halving wherever there is a bend.
void Aggregate::integrate(Sample from, Sample middle, Sample to, double allowance, int depth,
                          Mass& mass) const {
  constexpr int deepest = 32;
  const double width = to.x - from.x;
  const Sample left{from.x + width / 4, at(from.x + width / 4)};
  const Sample right{to.x - width / 4, at(to.x - width / 4)};
  const double misfit = std::abs(left.y - (3 * from.y + 6 * middle.y - to.y) / 8) +
                        std::abs(right.y - (3 * to.y + 6 * middle.y - from.y) / 8);
  if (depth == 0 || (depth < deepest && misfit * width > allowance && misfit > 1e-9 * middle.y)) {
    integrate(from, left, middle, allowance, depth + 1, mass);
    integrate(middle, right, to, allowance, depth + 1, mass);
    return;
  }
  for (const Sample end : {from, middle, middle, to}) mass.add(end.y * width / 12, end.x);
  for (const Sample inner : {left, right}) mass.add(inner.y * width / 3, inner.x);
}

Mass Aggregate::plateaus() {
  Mass mass;
  for (const std::size_t s : fired_) {
    places_.clear();
    add_corners(s);
    for (std::size_t i = 0; i < plan_.samples && !is_straight(term_of(s).shape); ++i) {
      places_.push_back(sample_place(output_, plan_.samples, i));
    }
    sort_places();

    double height = 0;
    for (const double x : places_) height = greater(height, shape_at(s, x));
    if (height == 0) continue;
    const double level = height * (1 - 1e-10);
    std::size_t first = 0;
    std::size_t last = places_.size() - 1;
    while (!(shape_at(s, places_[first]) >= level)) ++first;
    while (!(shape_at(s, places_[last]) >= level)) --last;
    const double before = places_[first == 0 ? first : first - 1];
    const double after = places_[std::min(last + 1, places_.size() - 1)];
    mass.add(height / 2, plateau_edge(s, places_[first], before, level));
    mass.add(height / 2, plateau_edge(s, places_[last], after, level));
  }
  return mass;
}

double Aggregate::plateau_edge(std::size_t shape, double inside, double outside,
                               double height) const {
  for (int halving = 0; halving < 36; ++halving) {
    const double middle = (inside + outside) / 2;
    (shape_at(shape, middle) >= height ? inside : outside) = middle;
  }
  return inside;
}

}  // namespace fuzzysim::fuzzy
