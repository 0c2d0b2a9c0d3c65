#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>

namespace fuzzysim::nav {

/// Union-find in an array that the caller owns, and which ends up holding each member's set.
template <class Index>
class DisjointSets {
 public:
  explicit DisjointSets(std::span<Index> members) : parents_(members) {
    std::iota(parents_.begin(), parents_.end(), Index{0});
  }

  void join(std::size_t a, std::size_t b) {
    const Index root_a = root(a);
    const Index root_b = root(b);
    parents_[std::max(root_a, root_b)] = std::min(root_a, root_b);
  }

  /// Numbers the sets from 0 in the order of their first members, writes each member's number over
  /// the array, and returns how many sets there are. No join may follow.
  Index number() {
    Index count = 0;
    for (std::size_t i = 0; i < parents_.size(); ++i) {
      parents_[i] = parents_[i] == i ? count++ : parents_[parents_[i]];
    }
    return count;
  }

 private:
  Index root(std::size_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return parents_[member];
  }

  std::span<Index> parents_;  ///< No parent comes after its child.
};

}  // namespace fuzzysim::nav
