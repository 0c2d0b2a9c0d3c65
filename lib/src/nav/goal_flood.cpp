#include "nav/goal_flood.hpp"

#include <algorithm>
#include <tuple>

namespace fuzzysim::nav {
namespace {

bool by_position(SearchTree::Node a, SearchTree::Node b) {
  return std::tie(a.row, a.col) < std::tie(b.row, b.col);
}

}  // namespace

void GoalFlood::Queue::clear() {
  items_.clear();
  head_ = 0;
}

inline GoalFlood::Candidate GoalFlood::Queue::pop() {
  constexpr std::size_t worth_reclaiming = 1024;
  if (head_ >= worth_reclaiming && 2 * head_ >= items_.size()) {
    items_.erase(items_.begin(), items_.begin() + static_cast<std::ptrdiff_t>(head_));
    head_ = 0;
  }
  return items_[head_++];
}

void GoalFlood::spread(const BitGrid& open, Cell goal, std::span<const Cell> starts,
                       std::size_t cell_budget) {
  tree_.reset(goal);
  closed_.reset(open);
  starts_.reset(open);
  straight_.clear();
  diagonal_.clear();
  reached_.clear();
  std::size_t wanted = 0;
  for (const Cell start : starts) wanted += starts_.insert(start) ? 1 : 0;

  straight_.push({0, {goal, SearchTree::root}});
  while (reached_.size() < wanted && cell_budget > 0) {
    Queue& queue = diagonal_.least_cost() < straight_.least_cost() ? diagonal_ : straight_;
    if (queue.empty()) break;
    const Candidate next = queue.pop();
    if (!closed_.insert(next.node.cell())) continue;
    --cell_budget;
    if (starts_.contains(next.node.cell())) reached_.push_back(next.node);
    expand(open, next);
  }
  std::sort(reached_.begin(), reached_.end(), by_position);
}

/// Only a turn at a corner needs a node: any other move continues the direct path from the parent.
inline void GoalFlood::expand(const BitGrid& open, Candidate from) {
  const Cell cell = from.node.cell();
  const Move arrival = tree_.arrival(from.node);
  SearchTree::Index parent = from.node.parent;
  for_each_onward_move(open, cell, arrival, [&](Move move) {
    const Cell next = moved(cell, move);
    const bool passable =
        move.is_diagonal() ? can_step_diagonally(open, cell, move) : open.test(next);
    if (!passable || closed_.contains(next)) return;
    const bool turns = move != arrival && !arrival.is_diagonal();
    if (turns && parent == from.node.parent) parent = tree_.add(from.node);
    if (move.is_diagonal()) {
      diagonal_.push({from.cost + diagonal_cost, {next, parent}});
    } else {
      straight_.push({from.cost + straight_cost, {next, parent}});
    }
  });
}

bool GoalFlood::trace(Cell start, Path& path) const {
  const auto found = std::lower_bound(reached_.begin(), reached_.end(),
                                      SearchTree::Node(start, SearchTree::root), by_position);
  if (found == reached_.end() || found->cell() != start) return false;
  tree_.trace(*found, path);
  return true;
}

}  // namespace fuzzysim::nav
