#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "fuzzy/engine.hpp"

namespace fuzzysim::inspect {

/// A system to look into.
struct Subject {
  const fuzzy::Engine& engine;
  /// Works out the given truths of `n` rows from their inputs. Empty if the system has none.
  std::function<void(std::span<const float* const> inputs, std::span<float* const> truths,
                     std::size_t n)>
      givens;
};

}  // namespace fuzzysim::inspect
