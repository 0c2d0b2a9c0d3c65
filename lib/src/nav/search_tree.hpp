#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "nav/moves.hpp"

namespace fuzzysim::nav {

/// Cells joined by straight or diagonal runs: the start, each turn, and the end.
using Path = std::vector<Cell>;

/// The paths that a search has found. Each node is reached from its parent by the direct path.
class SearchTree {
 public:
  using Index = std::uint32_t;
  static constexpr Index root = 0;

  /// Small, because queues hold many.
  struct Node {
    std::int16_t col = 0;
    std::int16_t row = 0;
    Index parent = root;

    Node() = default;
    Node(Cell at, Index from)
        : col(static_cast<std::int16_t>(at.col)),
          row(static_cast<std::int16_t>(at.row)),
          parent(from) {}
    Cell cell() const { return {col, row}; }
  };

  void reset(Cell origin) { nodes_.assign(1, Node(origin, root)); }
  std::size_t size() const { return nodes_.size(); }

  Index add(Node node) {
    nodes_.push_back(node);
    return static_cast<Index>(nodes_.size() - 1);
  }

  /// The move that ends at a node, which need not have been added.
  Move arrival(Node node) const { return last_move(nodes_[node.parent].cell(), node.cell()); }

  /// Writes the path from a node, which need not have been added, back to the root.
  void trace(Node node, Path& path) const;

 private:
  std::vector<Node> nodes_;
};

}  // namespace fuzzysim::nav
