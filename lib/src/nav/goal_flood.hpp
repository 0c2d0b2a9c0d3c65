#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "nav/cell_set.hpp"
#include "nav/search_tree.hpp"

namespace fuzzysim::nav {

/// Shortest paths from many cells to one, by a single Dijkstra search outwards from the goal.
class GoalFlood {
 public:
  /// Spreads until it has reached every start or covered `cell_budget` cells. All the cells given
  /// must be open.
  void spread(const BitGrid& open, Cell goal, std::span<const Cell> starts,
              std::size_t cell_budget);

  /// Writes the path from one of the starts, unless the flood stopped short of it. Many threads may
  /// call this at once.
  bool trace(Cell start, Path& path) const;

 private:
  struct Candidate {
    Cost cost;
    SearchTree::Node node;
  };

  /// Steps of one length are queued in order of cost, so two such queues do the work of a heap.
  class Queue {
   public:
    void clear();
    bool empty() const { return head_ == items_.size(); }
    Cost least_cost() const { return empty() ? ~Cost{0} : items_[head_].cost; }
    void push(Candidate candidate) { items_.push_back(candidate); }
    Candidate pop();

   private:
    std::vector<Candidate> items_;
    std::size_t head_ = 0;
  };

  void expand(const BitGrid& open, Candidate from);

  SearchTree tree_;
  CellSet closed_;
  CellSet starts_;
  Queue straight_;
  Queue diagonal_;
  std::vector<SearchTree::Node> reached_;  ///< The starts, by position.
};

}  // namespace fuzzysim::nav
