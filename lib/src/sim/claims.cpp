#include "sim/claims.hpp"

#include <algorithm>
#include <limits>
#include <utility>
#include "sim/places.hpp"
#include "sim/queues.hpp"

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
  const bool is_line = run.kind(place.kind).slots_to.has_value();

  std::optional<std::size_t> best;
  float best_facing = 0;
  for (std::size_t slot = 0; slot < directions.size(); ++slot) {
    if ((taken[slot / 64] & bit_of(slot)) != 0) continue;
    const float facing =
        is_line ? -squared_length(slot_on_line(run, place, slot, run.kind(agent.kind).radius) -
                                  state.position(agent))
                : dot(directions[slot], towards_agent);
    if (best && facing <= best_facing) continue;
    best = slot;
    best_facing = facing;
  }
  if (!best) return failure::no_slot;

  taken[*best / 64] |= bit_of(*best);
  if (is_line) {
    std::vector<Handle>& holders = state[place.kind].holders[place.row];
    holders.resize(directions.size());
    holders[*best] = state.handle(agent);
  }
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
  if (run.kind(place.kind).slots_to) state[place.kind].holders[place.row][slot] = Handle::none;
  state.value(place, FieldId::free_slots) += 1;
  run.emit(run.main_worker(), agent,
           {"release", run.kind(place.kind).name, static_cast<float>(slot), state.id(place)});
  if (run.kind(place.kind).has_queue) admit_next(run, place);
}

Point slot_on_line(const Run& run, Address place, std::size_t slot, float walker_radius) {
  const model::Kind& kind = run.kind(place.kind);
  const Ray line = ray_from(run, place, *kind.slots_to);
  const float first = standing_distance(run, kind, walker_radius);
  const float share = static_cast<float>(slot) /
                      static_cast<float>(std::max<std::size_t>(kind.slots.size() - 1, 1));
  return line.at(first + std::max(line.length - first, 0.0F) * share);
}

float in_line(const Run& run, Address agent, Handle claimed, model::InLine what) {
  const Address place = run.state.find(claimed);
  const bool holds_slot = place.alive() && !run.kind(place.kind).slots.empty();
  const std::uint16_t slot = run.state[agent.kind].minds[agent.row].slot;
  if (what == model::InLine::slot)
    return holds_slot ? static_cast<float>(slot) : std::numeric_limits<float>::quiet_NaN();
  if (!holds_slot || !run.kind(place.kind).slots_to) return 0;
  const std::vector<Handle>& holders = run.state[place.kind].holders[place.row];
  const std::ptrdiff_t way = what == model::InLine::ahead ? 1 : -1;
  for (std::ptrdiff_t i = slot + way; i >= 0 && i < std::ssize(holders); i += way) {
    if (holders[i] != Handle::none) return model::encode(holders[i]);
  }
  return 0;
}

}  // namespace fuzzysim::sim
