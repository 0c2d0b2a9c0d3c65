#include "nav/search_tree.hpp"

namespace fuzzysim::nav {
namespace {

void extend(Path& path, Cell cell) {
  const Cell last = path.back();
  if (cell == last) return;
  const bool goes_straight_on =
      path.size() > 1 && first_move(path[path.size() - 2], last) == first_move(last, cell);
  if (goes_straight_on) path.pop_back();
  path.push_back(cell);
}

}  // namespace

void SearchTree::trace(Node node, Path& path) const {
  path.assign(1, node.cell());
  while (node.cell() != nodes_[root].cell()) {
    const Node parent = nodes_[node.parent];
    extend(path, bend(parent.cell(), node.cell()));
    extend(path, parent.cell());
    node = parent;
  }
}

}  // namespace fuzzysim::nav
