#include "sim/queues.hpp"

#include <algorithm>
#include "sim/claims.hpp"
#include "sim/places.hpp"
#include "sim/walking.hpp"

namespace fuzzysim::sim {
namespace {

/// No one if it has stopped waiting there.
Address still_waiting(const Run& run, const Waiter& waiter, Handle place) {
  const model::Queueing& fields = *run.model.queueing;
  const Address agent = run.state.find(waiter.handle);
  const bool waits = agent.alive() && run.state.id(agent) == waiter.id &&
                     run.kind(agent.kind).is_agent() &&
                     run.state.value(agent, fields.awaited) == model::encode(place) &&
                     run.state.value(agent, fields.ticket) == waiter.ticket;
  return waits ? agent : Address{};
}

}  // namespace

Failure join_queue(Run& run, Address agent, Handle target) {
  State& state = run.state;
  const model::Queueing& fields = *run.model.queueing;
  const Address place = state.find(target);
  if (!place.alive()) return failure::no_target;
  if (run.kind(place.kind).slots.empty()) {
    state.value(agent, FieldId::claimed) = model::encode(target);
    return std::nullopt;
  }
  if (state.value(place, FieldId::free_slots) > 0) return claim_slot(run, agent, target);
  float& ticket = state.value(agent, fields.ticket);
  ticket = ticket < model::max_whole ? ticket + 1 : 0;
  state.value(agent, fields.awaited) = model::encode(target);
  const float rank = state.value(agent, fields.rank) = state.value(place, fields.queued)++;
  state[place.kind].queues[place.row].push_back({state.id(agent), state.handle(agent), ticket});
  run.emit(run.main_worker(), agent, {"queue", run.kind(place.kind).name, rank, state.id(place)});
  return std::nullopt;
}

void admit_next(Run& run, Address place) {
  const Handle handle = run.state.handle(place);
  for (const Waiter& waiter : run.state[place.kind].queues[place.row]) {
    const Address agent = still_waiting(run, waiter, handle);
    if (!agent.alive()) continue;
    run.state.value(agent, run.model.queueing->awaited) = 0;
    run.state.value(place, run.model.queueing->queued) -= 1;
    run.state[agent.kind].strides[agent.row] = {};
    claim_slot(run, agent, handle);
    return;
  }
}

void keep_place_in_queue(Run& run, Address agent) {
  constexpr float elbow_room = 0.2F;
  const model::Queueing& fields = *run.model.queueing;
  const Address place = run.state.referent(agent, fields.awaited);
  const model::Kind& kind = run.kind(place.kind);
  if (!kind.queue_to) return;
  const float radius = run.kind(agent.kind).radius;
  const float spacing = 2 * radius + elbow_room;
  const float distance =
      standing_distance(run, kind, radius) + spacing * (run.state.value(agent, fields.rank) + 1);
  const Ray line = ray_from(run, place, *kind.queue_to);
  if (distance > line.length) return;
  const Point spot = line.at(distance);
  const Population& population = run.state[agent.kind];
  const bool stands = population.strides[agent.row].gait == Stride::Gait::standing;
  const Point bound_for =
      stands ? population.position(agent.row) : population.journeys[agent.row].goal;
  if (length(spot - bound_for) > spacing / 2 && Reach(run, agent).includes(spot))
    set_out(run, agent, spot, Handle::none);
}

void close_ranks(Run& run) {
  if (!run.model.queueing) return;
  for (Population& places : run.state.populations) {
    for (Row row = 0; row < places.queues.size(); ++row) {
      std::vector<Waiter>& queue = places.queues[row];
      std::size_t kept = 0;
      for (const Waiter& waiter : queue) {
        const Address agent = still_waiting(run, waiter, places.handle(row));
        if (!agent.alive()) continue;
        run.state.value(agent, run.model.queueing->rank) = static_cast<float>(kept);
        queue[kept++] = waiter;
      }
      queue.resize(kept);
      places[run.model.queueing->queued][row] = static_cast<float>(kept);
    }
  }
  run.values_changed();
}

}  // namespace fuzzysim::sim
