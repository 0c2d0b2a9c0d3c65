// The plain versions of what the walking map and the router do quickly.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <limits>
#include <queue>
#include <utility>
#include <vector>

#include "nav/search_tree.hpp"
#include "nav/walk_map.hpp"

namespace fuzzysim::test {

inline constexpr double unreachable = std::numeric_limits<double>::infinity();

inline std::vector<Cell> all_cells(const GridShape& shape) {
  std::vector<Cell> cells;
  for (std::int32_t row = 0; row < shape.rows; ++row) {
    for (std::int32_t col = 0; col < shape.cols; ++col) cells.push_back({col, row});
  }
  return cells;
}

/// Between neighbours, with no corner cut.
inline bool can_step(const nav::WalkMap& map, Cell from, Cell to) {
  return map.is_open(to) && map.is_open(Cell{from.col, to.row}) &&
         map.is_open(Cell{to.col, from.row});
}

/// In cells, by GridShape::index. Dijkstra's search.
inline std::vector<double> distances_from(const nav::WalkMap& map, Cell origin) {
  const GridShape& shape = map.shape();
  std::vector<double> distances(shape.size(), unreachable);
  using Entry = std::pair<double, std::pair<std::int32_t, std::int32_t>>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  const auto reach = [&](Cell cell, double distance) {
    if (distance >= distances[shape.index(cell)]) return;
    distances[shape.index(cell)] = distance;
    queue.push({distance, {cell.col, cell.row}});
  };
  reach(origin, 0);
  while (!queue.empty()) {
    const auto [distance, position] = queue.top();
    queue.pop();
    const Cell cell{position.first, position.second};
    for (int i = 0; i < 9; ++i) {
      const int east = i % 3 - 1;
      const int north = i / 3 - 1;
      const Cell next{cell.col + east, cell.row + north};
      if (can_step(map, cell, next)) reach(next, distance + std::sqrt(east * east + north * north));
    }
  }
  return distances;
}

/// In cells; unreachable unless every leg is a run of one legal step.
inline double walked_length(const nav::WalkMap& map, const nav::Path& path) {
  double total = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const nav::Move move = nav::first_move(path[i - 1], path[i]);
    for (Cell cell = path[i - 1]; cell != path[i]; cell = moved(cell, move)) {
      if (!can_step(map, cell, moved(cell, move))) return unreachable;
      total += move.is_diagonal() ? std::sqrt(2.0) : 1.0;
    }
  }
  return total;
}

struct FloodedRegions {
  std::vector<nav::Region> by_cell;
  nav::Region largest = nav::Region::none;
};

inline FloodedRegions flood_regions(const nav::WalkMap& map) {
  const GridShape& shape = map.shape();
  FloodedRegions result{std::vector<nav::Region>(shape.size())};
  std::size_t most = 0;
  std::vector<Cell> members;
  for (const Cell first : all_cells(shape)) {
    const auto reach = [&](Cell cell) {
      if (!map.is_open(cell) || result.by_cell[shape.index(cell)] != nav::Region::none) return;
      result.by_cell[shape.index(cell)] = nav::region_from(first);
      members.push_back(cell);
    };
    members.clear();
    reach(first);
    std::size_t count = 0;
    while (count < members.size()) {
      const Cell cell = members[count++];
      for (const nav::Move move : {nav::Move{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        reach(moved(cell, move));
      }
    }
    if (count > most) result.largest = nav::region_from(first);
    most = std::max(most, count);
  }
  return result;
}

/// Whether a segment meets a blocked cell, when each is grown by `margin` cells on every side.
inline bool meets_blocked_cell(const nav::WalkMap& map, Point from, Point to, double margin) {
  const GridShape& shape = map.shape();
  const Cell a = shape.cell_at(from);
  const Cell b = shape.cell_at(to);
  for (std::int32_t row = std::min(a.row, b.row); row <= std::max(a.row, b.row); ++row) {
    for (std::int32_t col = std::min(a.col, b.col); col <= std::max(a.col, b.col); ++col) {
      if (map.is_open(Cell{col, row})) continue;
      double enters = 0;
      double leaves = 1;
      const auto clip = [&](double start, double end, std::int32_t low) {
        if (start == end) return;
        const double near = ((low - margin) * shape.cell - start) / (end - start);
        const double far = ((low + 1 + margin) * shape.cell - start) / (end - start);
        enters = std::max(enters, std::min(near, far));
        leaves = std::min(leaves, std::max(near, far));
      };
      clip(from.x, to.x, col);
      clip(from.y, to.y, row);
      if (enters <= leaves) return true;
    }
  }
  return false;
}

}  // namespace fuzzysim::test
