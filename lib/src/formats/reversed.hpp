#pragma once

#include <vector>

namespace fuzzysim::formats {

/// Clang 14 cannot compile libstdc++'s std::views::reverse.
template <class T>
std::vector<T> reversed(const std::vector<T>& items) {
  return {items.rbegin(), items.rend()};
}

}  // namespace fuzzysim::formats
