// The rule of fire as it is written, over every cell.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <random>
#include <utility>
#include <vector>

#include "core/maths.hpp"
#include "fire/grid.hpp"

namespace fuzzysim::test {

template <class Visit>
void for_each_cell(const GridShape& shape, Visit visit) {
  for (std::int32_t row = 0; row < shape.rows; ++row) {
    for (std::int32_t col = 0; col < shape.cols; ++col) visit(Cell{col, row});
  }
}

inline float between(std::mt19937& random, float low, float high) {
  return low + (high - low) * static_cast<float>(random() >> 8) * 0x1p-24F;
}

/// On the grid or up to `margin` metres off it.
inline Point point_near(std::mt19937& random, const GridShape& shape, float margin) {
  return {between(random, -margin, static_cast<float>(shape.cols) * shape.cell + margin),
          between(random, -margin, static_cast<float>(shape.rows) * shape.cell + margin)};
}

class PlainGrid {
 public:
  using CellState = fire::CellState;

  PlainGrid(GridShape shape, fire::Rule rule, std::vector<std::uint8_t> fireproof = {},
            fire::Land land = {})
      : shape_(shape),
        rule_(rule),
        land_(std::move(land)),
        fireproof_(std::move(fireproof)),
        burnt_at_(shape.size()) {
    fireproof_.resize(shape.size());
    for_each_cell(shape, [&](Cell cell) { full_.push_back(full_health(cell)); });
    health_ = full_;
  }

  float health(Cell cell) const { return std::max(health_[shape_.index(cell)], rule_.burnout); }
  CellState state(Cell cell) const {
    if (!shape_.contains(cell) || health(cell) > 0) return CellState::unburnt;
    return health(cell) > rule_.burnout ? CellState::burning : CellState::burnt;
  }

  void step(Tick now = 0, fire::Wind wind = {}) {
    const std::size_t n = shape_.size();
    const std::size_t m = rule_.budget == 0 ? n : std::min(rule_.budget, n);
    const float damage = rule_.damage * (static_cast<float>(n) / static_cast<float>(m));
    std::vector<float> next = health_;
    for_each_cell(shape_, [&](Cell cell) {
      const std::size_t i = shape_.index(cell);
      if (has_fuel(cell) && (i + n - now * m % n) % n < m) {
        next[i] -= damage * heat(cell, wind);
        burnt_at_[i] = now;
      }
      if (state(cell) == CellState::burnt && rule_.regrow_after > 0 &&
          now >= burnt_at_[i] + rule_.regrow_after)
        next[i] = full_[i];
    });
    health_ = next;
  }

  void ignite(Point centre, float radius) {
    for_each_within(centre, radius,
                    [&](std::size_t i) { health_[i] = std::min(health_[i], 0.0F); });
  }
  void douse(Point centre, float radius) {
    for_each_within(centre, radius, [&](std::size_t i) { health_[i] = full_[i]; });
  }

  std::optional<Point> nearest_burning(Point from, float within) const {
    std::optional<Point> best;
    for_each_cell(shape_, [&](Cell cell) {
      const float squared = squared_length(shape_.centre(cell) - from);
      if (state(cell) != CellState::burning || !(within >= 0 && squared <= within * within)) return;
      if (!best || squared < squared_length(*best - from)) best = shape_.centre(cell);
    });
    return best;
  }

 private:
  float full_health(Cell cell) const {
    const float usual =
        land_.classes.empty() ? rule_.health : land_.healths[land_.classes[shape_.index(cell)]];
    const auto key = EntityKey{static_cast<std::uint64_t>(cell.row / 8) << 32 |
                               static_cast<std::uint64_t>(cell.col / 8)};
    const std::uint32_t bit = cell.row % 8 * 8 + cell.col % 8;
    const Draw draw =
        RandomStream(land_.seed, purpose_of("fire.variation")).draw(key, 0, bit / 4 * 4);
    return usual * (1 + rule_.variation * (2 * unit_float(draw[bit % 4]) - 1));
  }

  float height(Cell cell) const {
    const Point centre = shape_.centre(cell);
    float z = 0;
    land_.heights({&centre.x, 1}, {&centre.y, 1}, &z);
    return z;
  }

  float heat(Cell cell, fire::Wind wind) const {
    float sum = state(cell) == CellState::burning ? 1 : 0;
    for (int i = 0; i < rule_.neighbours; ++i) {
      const Cell side = fire::sides[i];
      const Cell other{cell.col + side.col, cell.row + side.row};
      if (state(other) != CellState::burning) continue;
      const double per_cell = std::sqrt(i < 4 ? 1 : 0.5);
      const double tailwind = -(double{wind.x} * side.col + double{wind.y} * side.row) * per_cell;
      const float rise = rule_.slope > 0 ? height(cell) - height(other) : 0;
      sum += static_cast<float>((i < 4 ? 1 : 0.5) * maths::exp(tailwind)) *
             (1 + std::max(rise, 0.0F) * static_cast<float>(rule_.slope * per_cell / shape_.cell));
    }
    return sum;
  }

  bool has_fuel(Cell cell) const {
    return fireproof_[shape_.index(cell)] == 0 && state(cell) != CellState::burnt;
  }

  template <class Alter>
  void for_each_within(Point centre, float radius, Alter alter) {
    for_each_cell(shape_, [&](Cell cell) {
      const bool inside = cell == shape_.cell_at(centre) ||
                          squared_length(shape_.centre(cell) - centre) <= radius * radius;
      if (inside && has_fuel(cell)) alter(shape_.index(cell));
    });
  }

  GridShape shape_;
  fire::Rule rule_;
  fire::Land land_;
  std::vector<std::uint8_t> fireproof_;
  std::vector<Tick> burnt_at_;
  std::vector<float> full_;
  std::vector<float> health_;
};

}  // namespace fuzzysim::test
