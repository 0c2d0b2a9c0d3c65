#pragma once

#include <cstdint>
#include <vector>

#include "fire/grid.hpp"
#include "model/model.hpp"
#include "nav/walk_map.hpp"
#include "sim/population.hpp"

namespace fuzzysim::sim {

/// Where an entity's values are. It holds until the next death.
struct Address {
  static constexpr Row no_row = ~Row{0};

  KindId kind{};
  Row row = no_row;

  bool alive() const { return row != no_row; }
};

/// It is hashed as bytes, so it has no padding.
struct Projectile {
  EntityId shooter = 0;
  Spot spot;
  Spot heading;     ///< Of length 1.
  float speed = 0;  ///< Metres a tick.
  float range = 0;
  float radius = 0;
  float damage = 0;
  std::uint32_t harms = 0;  ///< A FieldId.
  Tick ticks_flown = 0;
};
static_assert(sizeof(Projectile) == 56);

/// All of one run that decides what happens next.
struct State {
  /// The world alone, before anything is spawned.
  State(const model::Model& model, Seed run_seed);

  Population& operator[](KindId kind) { return populations[index(kind)]; }
  const Population& operator[](KindId kind) const { return populations[index(kind)]; }
  Address find(Handle handle) const { return addresses[index(handle)]; }
  Point position(Address at) const { return (*this)[at.kind].position(at.row); }
  EntityId id(Address at) const { return (*this)[at.kind].ids[at.row]; }
  float& value(Address at, FieldId field) { return (*this)[at.kind][field][at.row]; }
  bool has_map() const { return map.shape().cols > 0; }
  /// Brings regions up to date after solids or hazards have changed. The stamp is later than any
  /// route of this tick, so that the route is checked again.
  void commit_map() {
    if (has_map()) map.commit(tick + 1);
  }

  template <class Visitor>
  void visit(Visitor& field) const {
    field(seed);
    field(tick);
    field(next_id);
    field(next_event);
    field(populations);
    field(free_handles);
    field(map);
    field(fire);
    field(something_is_hot);
    if (!projectiles.empty()) field(projectiles);
  }

  Seed seed;
  Tick tick = 0;
  EntityId next_id = 0;
  std::uint32_t next_event = 0;
  std::vector<Population> populations;
  std::vector<Address> addresses;  ///< By handle; it follows from the populations.
  std::vector<Handle> free_handles;
  nav::WalkMap map;  ///< Has no cells if the spec has no kinds.
  fire::Grid fire;
  bool something_is_hot = false;
  std::vector<Projectile> projectiles;
};

}  // namespace fuzzysim::sim
