// What a state does in every tick in which it is active.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "core/random.hpp"
#include "expr/program.hpp"
#include "model/ids.hpp"

namespace fuzzysim::model {

/// A program that runs for every entity in every tick. Its first outputs go to `stores`.
struct Pass {
  expr::Program program;
  std::vector<FieldId> stores;
  bool empty() const { return program.outputs.empty(); }
};

struct Movement {
  enum class Way : std::uint8_t { stand, along, towards, away };
  /// `x` and `y` are a direction for `along`, and else a place.
  enum Output : std::uint8_t { x, y, entity, speed, within };
  enum class Progress : std::uint8_t { under_way, arrived, out_of_reach };

  Way way = Way::stand;
  bool faces = true;
  bool grounded = true;
  bool tours = false;           ///< It passes over what is out of reach.
  FieldId progress{};           ///< For `towards`.
  std::optional<FieldId> done;  ///< Set on arrival while another state leads.
};

struct Shooting {
  enum Output : std::uint8_t {
    x,
    y,
    entity,
    shots,
    accuracy,
    spread,
    range,
    speed,
    radius,
    damage
  };

  std::optional<FieldId> ammo;
  FieldId harms{};
};

struct Behaviour {
  std::uint32_t state = 0;  ///< Its place in Kind::states.
  std::variant<Movement, Shooting> what;
  Pass pass;  ///< After its stores, the outputs that `what` lists.
  Purpose purpose{};
};

}  // namespace fuzzysim::model
