// What a planner knows: facts with whole values, and actions that need and change them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace fuzzysim::plan {

/// The value of a fact: a count, or 0 and 1 for a truth.
using Level = std::int32_t;
/// No level or change is larger, so that a sum of two never overflows.
inline constexpr Level most_level = 1 << 29;

struct Range {
  Level low = -most_level;
  Level high = most_level;

  bool contains(Level level) const { return level >= low && level <= high; }
  friend bool operator==(Range, Range) = default;
};

struct Condition {
  std::uint32_t fact = 0;
  Range range;
  friend bool operator==(Condition, Condition) = default;
};

struct Effect {
  std::uint32_t fact = 0;
  Level value = 0;
  bool adds = false;  ///< Or else it sets.
};

/// It has at most one need and one effect for each fact.
struct Operator {
  std::vector<Condition> needs;
  std::vector<Effect> effects;
};

inline bool all_hold(std::span<const Condition> conditions, const Level* facts) {
  return std::all_of(conditions.begin(), conditions.end(),
                     [&](const Condition& each) { return each.range.contains(facts[each.fact]); });
}

/// One goal, with only the actions and facts that can bear on it.
struct Domain {
  /// The raising of a fact is number 2 × fact, and its lowering the next. A lowering's levels are
  /// negated, so that both only ever ask for more.
  struct Direction {
    struct Source {
      std::uint32_t action = 0;
      Level gain = 0;  ///< most_level if it sets.
    };
    /// What every source needs, and the least that each uses up of that.
    struct Demand {
      std::uint32_t direction = 0;
      Level level = 0;
      Level used = 0;
    };
    std::vector<Source> sources;
    std::vector<Demand> demands;
    Level most_gain = 0;
  };

  Domain() = default;
  /// An effect that would take a fact out of its range stops at the end.
  Domain(std::span<const Range> all_facts, std::span<const Operator> all_actions,
         std::span<const Condition> all_wants);

  Level after(const Effect& effect, Level level) const {
    const Range range = facts[effect.fact];
    return effect.adds ? std::clamp(level + effect.value, range.low, range.high) : effect.value;
  }
  void apply(const Operator& action, Level* levels) const {
    for (const Effect& effect : action.effects)
      levels[effect.fact] = after(effect, levels[effect.fact]);
  }

  std::vector<Range> facts;
  std::vector<Operator> actions;
  std::vector<Condition> wants;
  std::vector<std::uint32_t> fact_origins;    ///< Their numbers among all facts,
  std::vector<std::uint32_t> action_origins;  ///< and among all actions.

  std::vector<Direction> directions;
  std::vector<Direction::Demand> wanted;
  std::vector<std::uint32_t> served;  ///< By action: of how many directions it is a source.
};

}  // namespace fuzzysim::plan
