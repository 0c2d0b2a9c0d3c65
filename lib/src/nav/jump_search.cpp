#include "nav/jump_search.hpp"

#include <algorithm>
#include <bit>

namespace fuzzysim::nav {
namespace {

using Word = BitGrid::Word;

constexpr int tie_bits = 16;
static_assert(2 * GridShape::max_side <= 1 << tie_bits);

/// How many steps along its row a run from a cell takes to the next cell worth a node: the goal,
/// one just past a corner, or the first in the next word, which bounds the work in open country.
/// Zero if the run meets a wall first.
std::int32_t steps_to_jump_point(const BitGrid& open, Cell from, int direction, Cell goal) {
  const Word* row = open.word_at(from);
  const std::int32_t bit = BitGrid::bit_of(from.col);
  std::int32_t steps = 0;
  if (direction > 0) {
    const Word stops = ~row[0] | (row[-1] & ~(row[-1] << 1)) | (row[1] & ~(row[1] << 1));
    steps = std::min(std::countr_zero(stops >> bit >> 1) + 1, BitGrid::word_bits - bit);
  } else {
    const Word stops = ~row[0] | (row[-1] & ~(row[-1] >> 1)) | (row[1] & ~(row[1] >> 1));
    steps = std::min(std::countl_zero(stops << (BitGrid::word_bits - 1 - bit) << 1), bit) + 1;
  }
  if (goal.row == from.row) {
    const std::int32_t to_goal = (goal.col - from.col) * direction;
    if (to_goal > 0 && to_goal < steps) return to_goal;
  }
  return open.test({from.col + steps * direction, from.row}) ? steps : 0;
}

}  // namespace

Outcome JumpSearch::find(const WalkMap& map, Cell start, Cell goal, Path& path) {
  map_ = &map;
  goal_ = goal;
  tree_.reset(start);
  closed_.reset(map.open_cells());
  heap_.clear();
  offer(start, 0, SearchTree::root);
  while (!heap_.empty()) {
    const Candidate best = take_best();
    const Cell cell = best.node.cell();
    if (cell == goal) {
      tree_.trace(best.node, path);
      std::reverse(path.begin(), path.end());
      return Outcome::complete;
    }
    if (!closed_.insert(cell)) continue;
    if (tree_.size() > node_budget_) return Outcome::gave_up;
    const Cost cost = (best.rank >> tie_bits) - octile_cost(cell, goal);
    expand(cell, tree_.arrival(best.node), cost, tree_.add(best.node));
  }
  return Outcome::no_path;
}

void JumpSearch::expand(Cell cell, Move arrival, Cost cost, SearchTree::Index index) {
  for_each_onward_move(map_->open_cells(), cell, arrival, [&](Move move) {
    if (move.is_diagonal()) {
      run_diagonally(cell, move, cost, index);
    } else {
      run_straight(cell, move, cost, index);
    }
  });
}

inline void JumpSearch::run_straight(Cell from, Move move, Cost cost, SearchTree::Index parent) {
  const std::int32_t steps =
      move.north == 0 ? steps_to_jump_point(map_->open_cells(), from, move.east, goal_)
                      : steps_to_jump_point(map_->open_cells_transposed(), transposed(from),
                                            move.north, transposed(goal_));
  if (steps > 0) offer(moved(from, move, steps), cost + steps * straight_cost, parent);
}

/// Keeps going while that leaves the estimate as it was, since such a cell would be taken next.
void JumpSearch::run_diagonally(Cell from, Move move, Cost cost, SearchTree::Index parent) {
  Cell cell = from;
  while (can_step_diagonally(map_->open_cells(), cell, move)) {
    const bool direct = first_move(cell, goal_) == move;
    cell = moved(cell, move);
    cost += diagonal_cost;
    if (!direct || cell == goal_) {
      offer(cell, cost, parent);
      return;
    }
    run_straight(cell, {move.east, 0}, cost, parent);
    run_straight(cell, {0, move.north}, cost, parent);
  }
}

// The heap is written out because the standard one leaves the order of ties to the library.

void JumpSearch::offer(Cell cell, Cost cost, SearchTree::Index parent) {
  if (closed_.contains(cell)) return;
  const std::int32_t left = std::abs(goal_.col - cell.col) + std::abs(goal_.row - cell.row);
  const Candidate candidate{(cost + octile_cost(cell, goal_)) << tie_bits | left, {cell, parent}};
  std::size_t hole = heap_.size();
  heap_.push_back(candidate);
  for (; hole > 0 && candidate.rank < heap_[(hole - 1) / 2].rank; hole = (hole - 1) / 2) {
    heap_[hole] = heap_[(hole - 1) / 2];
  }
  heap_[hole] = candidate;
}

JumpSearch::Candidate JumpSearch::take_best() {
  const Candidate best = heap_.front();
  const Candidate last = heap_.back();
  const std::size_t size = heap_.size() - 1;
  std::size_t hole = 0;
  for (std::size_t child = 1; child < size; child = 2 * hole + 1) {
    child += heap_[child + 1].rank < heap_[child].rank ? 1 : 0;
    if (last.rank <= heap_[child].rank) break;
    heap_[hole] = heap_[child];
    hole = child;
  }
  heap_[hole] = last;
  heap_.pop_back();
  return best;
}

}  // namespace fuzzysim::nav
