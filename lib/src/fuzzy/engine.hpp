#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "fuzzy/column.hpp"
#include "fuzzy/system.hpp"

namespace fuzzysim::fuzzy {

struct Program;

/// Working memory for one thread. It grows to suit the largest engine that has used it, and
/// carries nothing from one call to the next.
class Scratch {
 private:
  friend class Engine;
  std::vector<Column> columns_;
};

/// A system made ready to run. It never changes, so any number of threads may share it.
class Engine {
 public:
  /// Throws InputError if the system is ill-formed or too large.
  explicit Engine(System system);

  const System& system() const { return system_; }

  /// Evaluates `n` rows. `inputs` has a column for each input, then one for each given truth.
  /// Columns need no alignment or padding, and an output may be the very column of an input.
  /// A row's bits depend on that row alone; a NaN anywhere in it makes all its outputs NaN.
  /// A row that equals the one before costs next to nothing.
  void evaluate(std::span<const float* const> inputs, std::span<float* const> outputs,
                std::size_t n, Scratch& scratch) const;

 private:
  System system_;
  std::shared_ptr<const Program> program_;
};

}  // namespace fuzzysim::fuzzy
