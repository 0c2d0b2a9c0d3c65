#include "sim/claims.hpp"

#include <utility>

namespace fuzzysim::sim {
namespace {

constexpr std::uint64_t bit_of(std::size_t slot) { return std::uint64_t{1} << (slot % 64); }

}  // namespace

Failure claim_slot(Run& run, Address agent, Handle target) {
  State& state = run.state;
  const Address place = state.find(target);
  const std::vector<Point>& directions = run.kind(place.kind).slots;
  const std::span<std::uint64_t> taken = state[place.kind].taken_slots(place.row);
  const Point towards_agent = state.position(agent) - state.position(place);

  std::optional<std::size_t> best;
  float best_facing = 0;
  for (std::size_t slot = 0; slot < directions.size(); ++slot) {
    const float facing = dot(directions[slot], towards_agent);
    if ((taken[slot / 64] & bit_of(slot)) != 0 || (best && facing <= best_facing)) continue;
    best = slot;
    best_facing = facing;
  }
  if (!best) return failure::no_slot;

  taken[*best / 64] |= bit_of(*best);
  state.value(place, FieldId::free_slots) -= 1;
  state.value(agent, FieldId::claimed) = model::encode(target);
  state[agent.kind].minds[agent.row].slot = static_cast<std::uint16_t>(*best);
  run.emit(run.main_worker(), agent,
           {"claim", run.kind(place.kind).name, static_cast<float>(*best), state.id(place)});
  return std::nullopt;
}

void release_claim(Run& run, Address agent) {
  State& state = run.state;
  const float claimed =
      std::exchange(state.value(agent, FieldId::claimed), model::encode(Handle::none));
  const Address place = state.find(model::decode<Handle>(claimed));
  if (!place.alive() || run.kind(place.kind).slots.empty()) return;
  const std::uint16_t slot = state[agent.kind].minds[agent.row].slot;
  state[place.kind].taken_slots(place.row)[slot / 64] &= ~bit_of(slot);
  state.value(place, FieldId::free_slots) += 1;
  run.emit(run.main_worker(), agent,
           {"release", run.kind(place.kind).name, static_cast<float>(slot), state.id(place)});
}

}  // namespace fuzzysim::sim
