#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "nav/cell_set.hpp"
#include "nav/route.hpp"
#include "nav/search_tree.hpp"
#include "nav/walk_map.hpp"

namespace fuzzysim::nav {

/// A shortest path between two cells: A* over jump points, found a word of cells at a time. Holds
/// scratch space for one search at once.
class JumpSearch {
 public:
  /// No cell becomes a node twice, so this is enough for any map of 1024 x 1024 cells.
  static constexpr std::size_t default_budget = std::size_t{1} << 20;

  explicit JumpSearch(std::size_t node_budget = default_budget) : node_budget_(node_budget) {}

  /// Both cells must be open. Writes the path if the outcome is complete; it is never partial.
  Outcome find(const WalkMap& map, Cell start, Cell goal, Path& path);

  /// How many nodes the last search took.
  std::size_t nodes() const { return tree_.size(); }

 private:
  struct Candidate {
    /// The estimated cost of the whole path, then the distance left to break ties.
    std::uint64_t rank;
    SearchTree::Node node;
  };

  void expand(Cell cell, Move arrival, Cost cost, SearchTree::Index index);
  void run_straight(Cell from, Move move, Cost cost, SearchTree::Index parent);
  void run_diagonally(Cell from, Move move, Cost cost, SearchTree::Index parent);
  void offer(Cell cell, Cost cost, SearchTree::Index parent);
  Candidate take_best();

  std::size_t node_budget_;
  const WalkMap* map_ = nullptr;
  Cell goal_;
  SearchTree tree_;
  CellSet closed_;
  std::vector<Candidate> heap_;
};

}  // namespace fuzzysim::nav
