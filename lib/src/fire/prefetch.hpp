#pragma once

#include <hwy/cache_control.h>

#include <cstddef>
#include <span>

namespace fuzzysim::fire {

inline void prefetch(std::span<const float> values) {
  constexpr std::size_t cache_line = 64 / sizeof(float);
  for (std::size_t i = 0; i < values.size(); i += cache_line) hwy::Prefetch(&values[i]);
}

}  // namespace fuzzysim::fire
