#pragma once

#include <limits>
#include <string_view>

#include "sim/population.hpp"

namespace fuzzysim::sim {

/// A row of the `events` table. Its text lives as long as the model.
struct Event {
  static constexpr float no_value = std::numeric_limits<float>::quiet_NaN();

  std::string_view what;
  std::string_view name;
  float value = no_value;
  EntityId other = 0;
  EntityId id = 0;
  Point at;
};

/// Why a step failed.
namespace failure {
inline constexpr std::string_view no_target = "no_target";
inline constexpr std::string_view no_path = "no_path";
inline constexpr std::string_view stuck = "stuck";
inline constexpr std::string_view no_slot = "no_slot";
inline constexpr std::string_view lost_claim = "lost_claim";
inline constexpr std::string_view too_little = "too_little";
inline constexpr std::string_view no_room = "no_room";
inline constexpr std::string_view timeout = "timeout";
inline constexpr std::string_view not_allowed = "not_allowed";
inline constexpr std::string_view busy = "busy";
inline constexpr std::string_view lost_partner = "lost_partner";
}  // namespace failure

}  // namespace fuzzysim::sim
