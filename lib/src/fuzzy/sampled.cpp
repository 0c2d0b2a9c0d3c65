#include "fuzzy/sampled.hpp"

#include "fuzzy/aggregate.hpp"
#include "fuzzy/logic.hpp"

namespace fuzzysim::fuzzy {
namespace {

Mass mass_of(std::span<const Sample> samples) {
  Mass mass;
  for (const Sample sample : samples) mass.add(sample.y, sample.x);
  return mass;
}

double peak_of(std::span<const Sample> samples) {
  double peak = 0;
  for (const Sample sample : samples) peak = greater(peak, sample.y);
  return peak;
}

double median(std::span<const Sample> points, double area) {
  double so_far = 0;
  for (const Sample point : points) {
    so_far += point.y;
    if (so_far >= area / 2) return point.x;
  }
  return no_value;
}

/// Two sides eat their way inwards, and the one that has had less takes the next cell.
double meeting_place(const Variable& variable, std::span<const Sample> cells, double within) {
  Sample left{variable.low, 0};
  Sample right{variable.high, 0};
  while (!cells.empty()) {
    if (left.y < right.y || close(left.y, right.y, within)) {
      left = {cells.front().x, left.y + cells.front().y};
      cells = cells.subspan(1);
    } else {
      right = {cells.back().x, right.y + cells.back().y};
      cells = cells.first(cells.size() - 1);
    }
  }
  return (left.y * right.x + right.y * left.x) / (left.y + right.y);
}

double last_peak(std::span<const Sample> cells, double within) {
  Sample top{no_value, -1};
  for (const Sample cell : cells) {
    if (cell.y > top.y || close(cell.y, top.y, within)) top = cell;
  }
  return top.x;
}

std::span<const Sample> first_plateau(std::span<const Sample> cells, double within) {
  std::size_t first = 0;
  double top = -1;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (!clearly_less(top, cells[i].y, within)) continue;
    first = i;
    top = cells[i].y;
  }
  std::size_t end = first + 1;
  while (end < cells.size() && close(cells[end].y, top, within)) ++end;
  return cells.subspan(first, end - first);
}

}  // namespace

std::optional<double> defuzzify_points(Defuzzifier defuzzifier, std::span<const Sample> points) {
  const Mass mass = mass_of(points);
  if (mass.area == 0 || defuzzifier == Defuzzifier::centroid || defuzzifier == Defuzzifier::maxav) {
    return mass.centre();
  }
  if (defuzzifier == Defuzzifier::bisector) return median(points, mass.area);

  const double level = peak_of(points) * (1 - 1e-12);
  Mass tops;
  double last = no_value;
  for (const Sample point : points) {
    if (!(point.y >= level)) continue;
    if (defuzzifier == Defuzzifier::smallest_of_max) return point.x;
    tops.add(1, point.x);
    last = point.x;
  }
  return defuzzifier == Defuzzifier::largest_of_max ? last : tops.centre();
}

std::optional<double> defuzzify_cells(const Output& output, std::span<const Sample> cells,
                                      bool follows_fuzzylite) {
  const Mass mass = mass_of(cells);
  if (mass.area == 0 || output.defuzzifier == Defuzzifier::centroid) return mass.centre();
  const double within = follows_fuzzylite ? tolerance : tolerance * peak_of(cells);
  switch (output.defuzzifier) {
    case Defuzzifier::bisector: return meeting_place(output.variable, cells, within);
    case Defuzzifier::largest_of_max: return last_peak(cells, within);
    case Defuzzifier::smallest_of_max: return first_plateau(cells, within).front().x;
    default: break;
  }
  const std::span<const Sample> plateau = first_plateau(cells, within);
  return (plateau.front().x + plateau.back().x) / 2;
}

}  // namespace fuzzysim::fuzzy
