// Reasoning about conditions with three levels of truth, which is enough to tell what can fire.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "fuzzy/system.hpp"
#include "inspect/axis.hpp"

namespace fuzzysim::inspect {

/// Under every norm, a condition found to be `none` is 0. Under some, one that is `part` is 0 too.
enum class Level : std::uint8_t { none, part, full };

struct Bounds {
  Level least = Level::none;
  Level most = Level::full;
};

class Logic {
 public:
  /// The values of an input at which each of its terms has the same level.
  struct Case {
    double example = 0;
    std::vector<Level> levels;  ///< By term.
    bool promised = true;       ///< It is among the axis's points, not only beyond or between them.
    bool sparse = false;        ///< No more terms hold here than just to either side.
  };
  static constexpr std::size_t open = std::numeric_limits<std::size_t>::max();

  Logic(const fuzzy::System& system, std::span<const Axis> axes);

  const std::vector<Case>& cases(std::size_t input) const { return inputs_[input].cases; }
  /// Whether the cases are all that the input can be.
  bool complete(std::size_t input) const { return inputs_[input].complete; }
  /// The case that an input is supposed to be in, or `open`.
  std::size_t& supposed(std::size_t input) { return inputs_[input].supposed; }

  Bounds bounds(const fuzzy::Condition& condition);
  /// How many parts of conditions have been looked at, for keeping to a budget.
  std::size_t work() const { return work_; }

 private:
  struct Input {
    std::vector<Case> cases;
    std::vector<Bounds> overall;  ///< By term.
    std::vector<bool> known;      ///< By term.
    bool complete = true;
    std::size_t supposed = open;
  };

  static Input study(const fuzzy::Variable& variable, const Axis& axis);

  std::vector<Input> inputs_;
  std::size_t work_ = 0;
};

/// Appends the input of each `is` in the condition, with repeats.
void list_inputs(const fuzzy::Condition& condition, std::vector<std::uint32_t>& inputs);

}  // namespace fuzzysim::inspect
