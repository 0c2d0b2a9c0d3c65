// Seeded maps for the tests and benchmarks of walking.
#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <string_view>
#include <vector>

#include "nav/moves.hpp"
#include "nav/walk_map.hpp"

namespace fuzzysim::test {

/// The same numbers with every standard library, which the standard distributions do not give.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}

  std::int32_t below(std::int32_t count) {
    return static_cast<std::int32_t>(engine_() % static_cast<std::uint32_t>(count));
  }
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(below(1 << 24)) * 0x1p-24F;
  }
  Cell cell(const GridShape& shape) { return {below(shape.cols), below(shape.rows)}; }
  Point point(const GridShape& shape) {
    return {between(0, static_cast<float>(shape.cols) * shape.cell),
            between(0, static_cast<float>(shape.rows) * shape.cell)};
  }
  Point open_point(const nav::WalkMap& map) {
    while (true) {
      const Point candidate = point(map.shape());
      if (map.is_open(candidate)) return candidate;
    }
  }

 private:
  std::mt19937 engine_;
};

inline nav::WalkMap open_map(GridShape shape) {
  return {shape, std::vector<std::uint8_t>(shape.size())};
}

/// Cells of one metre, north at the top: '#' is fixed blockage and '*' a hazard.
inline nav::WalkMap drawn_map(const std::vector<std::string_view>& lines) {
  const GridShape shape{static_cast<std::int32_t>(lines.front().size()),
                        static_cast<std::int32_t>(lines.size())};
  std::vector<std::uint8_t> blocked;
  std::vector<Cell> hazards;
  for (std::int32_t row = 0; row < shape.rows; ++row) {
    for (std::int32_t col = 0; col < shape.cols; ++col) {
      const char sign = lines[shape.rows - 1 - row][col];
      blocked.push_back(sign == '#' ? 1 : 0);
      if (sign == '*') hazards.push_back({col, row});
    }
  }
  nav::WalkMap map(shape, blocked);
  for (const Cell cell : hazards) map.add_hazard(cell);
  map.commit(0);
  return map;
}

inline nav::WalkMap speckled_map(GridShape shape, std::int32_t percent_blocked, Dice& dice) {
  std::vector<std::uint8_t> blocked(shape.size());
  for (std::uint8_t& cell : blocked) cell = dice.below(100) < percent_blocked ? 1 : 0;
  return {shape, blocked};
}

/// Corridors one cell wide, with exactly one way between any two cells. Cell (0, 0) is open.
inline nav::WalkMap maze_map(std::int32_t side, Dice& dice) {
  const GridShape shape{side, side};
  std::vector<std::uint8_t> blocked(shape.size(), 1);
  std::vector<Cell> trail{{0, 0}};
  blocked[0] = 0;
  while (!trail.empty()) {
    std::array<nav::Move, 4> unexplored;
    std::int32_t count = 0;
    for (const nav::Move move : {nav::Move{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
      const Cell room = moved(trail.back(), move, 2);
      if (shape.contains(room) && blocked[shape.index(room)] != 0) unexplored[count++] = move;
    }
    if (count == 0) {
      trail.pop_back();
      continue;
    }
    const nav::Move move = unexplored[dice.below(count)];
    blocked[shape.index(moved(trail.back(), move))] = 0;
    trail.push_back(moved(trail.back(), move, 2));
    blocked[shape.index(trail.back())] = 0;
  }
  return {shape, blocked};
}

/// Cells of 2 m, with 8% under lakes 30 to 100 m across and a solid of 3 to 8 cells in 600 m2.
inline nav::WalkMap countryside_map(std::int32_t side, Dice& dice) {
  const GridShape shape{side, side, 2};
  std::vector<std::uint8_t> blocked(shape.size());
  for (std::size_t flooded = 0; flooded < shape.size() * 8 / 100;) {
    const Cell middle = dice.cell(shape);
    const std::int32_t radius = 8 + dice.below(18);
    for (std::int32_t north = -radius; north <= radius; ++north) {
      for (std::int32_t east = -radius; east <= radius; ++east) {
        const Cell cell{middle.col + east, middle.row + north};
        if (east * east + north * north > radius * radius || !shape.contains(cell)) continue;
        flooded += 1 - blocked[shape.index(cell)];
        blocked[shape.index(cell)] = 1;
      }
    }
  }
  nav::WalkMap map(shape, blocked);
  for (std::size_t i = 0; i < shape.size() / 150; ++i) {
    const Point centre = dice.open_point(map);
    map.add_solid(centre, dice.between(2, 3.2F));
  }
  map.commit(0);
  return map;
}

/// A small map of each kind in turn, with sides that end before, on and after the end of a word.
inline nav::WalkMap varied_map(std::uint32_t kind, Dice& dice) {
  constexpr std::array<std::int32_t, 5> sides = {20, 63, 64, 65, 131};
  const GridShape shape{sides[dice.below(5)], sides[dice.below(5)], 0.7F};
  switch (kind % 6) {
    case 0: return countryside_map(140, dice);
    case 1: return maze_map(shape.cols, dice);
    case 2: return speckled_map(shape, 1, dice);
    case 3: return speckled_map(shape, 10, dice);
    case 4: return speckled_map(shape, 25, dice);
    default: return speckled_map(shape, 38, dice);
  }
}

}  // namespace fuzzysim::test
