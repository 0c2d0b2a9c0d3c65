// What names turn into, and how things that are not numbers are held in float columns.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>

#include "core/geometry.hpp"

namespace fuzzysim::model {

inline constexpr std::size_t max_kinds = 256;
inline constexpr std::size_t max_fields = 4096;
inline constexpr std::size_t max_entities = 5'000'000;
inline constexpr std::size_t max_slots = 4096;
/// A float holds every whole number up to here.
inline constexpr float max_whole = 16'777'216;

/// The world is a kind with one entity, so it has variables and runs steps like any other.
enum class KindId : std::uint8_t { world };
using KindSet = std::bitset<max_kinds>;

/// A column. A name has the same number in every kind that has it.
enum class FieldId : std::uint16_t {
  x,
  y,
  id,
  kind,
  handle,
  goal,
  action,
  state,
  claimed,
  temperature,
  burning,
  free_slots,
  state_number,  ///< Its place in Kind::states, or -1.
  state_ticks,
  state_done,
  speed,
  first_declared,
};

/// A word that is a value: a kind, goal, action, state, reason or `one_of` entry.
enum class LabelId : std::uint32_t { none };

/// Refers to a living entity. Unlike an id, it is used again after a death.
enum class Handle : std::uint32_t { none, world };

/// A place in Kind::steps.
using Pc = std::uint32_t;

template <class Enum>
constexpr std::size_t index(Enum id) {
  return static_cast<std::size_t>(id);
}
template <class Enum>
constexpr float encode(Enum id) {
  return static_cast<float>(index(id));
}
template <class Enum>
constexpr Enum decode(float value) {
  return static_cast<Enum>(static_cast<std::uint32_t>(value));
}

/// The place of `none`: so far away that every test of nearness fails.
inline constexpr float nowhere = 1e9F;
inline constexpr float nowhere_threshold = 1e8F;
constexpr bool is_nowhere(Point place) { return !(place.x < nowhere_threshold); }

enum class Type : std::uint8_t { number, truth, label, entity, place, none };

}  // namespace fuzzysim::model
