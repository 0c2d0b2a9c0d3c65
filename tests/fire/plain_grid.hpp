// The rule of fire as it is written, over every cell.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <random>
#include <utility>
#include <vector>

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

  PlainGrid(GridShape shape, fire::Rule rule, std::vector<std::uint8_t> fireproof = {})
      : shape_(shape),
        rule_(rule),
        fireproof_(std::move(fireproof)),
        health_(shape.size(), rule.health) {
    fireproof_.resize(shape.size());
  }

  float health(Cell cell) const { return std::max(health_[shape_.index(cell)], rule_.burnout); }
  CellState state(Cell cell) const {
    if (!shape_.contains(cell) || health(cell) > 0) return CellState::unburnt;
    return health(cell) > rule_.burnout ? CellState::burning : CellState::burnt;
  }

  void step() {
    std::vector<float> next = health_;
    for_each_cell(shape_, [&](Cell cell) {
      float heat = 0;
      for (const Cell offset : {Cell{0, 0}, Cell{-1, 0}, Cell{1, 0}, Cell{0, -1}, Cell{0, 1}}) {
        if (state({cell.col + offset.col, cell.row + offset.row}) == CellState::burning) ++heat;
      }
      if (has_fuel(cell)) next[shape_.index(cell)] -= rule_.damage * heat;
    });
    health_ = next;
  }

  void ignite(Point centre, float radius) {
    for_each_within(centre, radius, [](float& health) { health = std::min(health, 0.0F); });
  }
  void douse(Point centre, float radius) {
    for_each_within(centre, radius, [&](float& health) { health = rule_.health; });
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
  bool has_fuel(Cell cell) const {
    return fireproof_[shape_.index(cell)] == 0 && state(cell) != CellState::burnt;
  }

  template <class Alter>
  void for_each_within(Point centre, float radius, Alter alter) {
    for_each_cell(shape_, [&](Cell cell) {
      const bool inside = cell == shape_.cell_at(centre) ||
                          squared_length(shape_.centre(cell) - centre) <= radius * radius;
      if (inside && has_fuel(cell)) alter(health_[shape_.index(cell)]);
    });
  }

  GridShape shape_;
  fire::Rule rule_;
  std::vector<std::uint8_t> fireproof_;
  std::vector<float> health_;
};

}  // namespace fuzzysim::test
