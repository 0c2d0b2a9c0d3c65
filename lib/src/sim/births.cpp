#include "sim/births.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "sim/conduct.hpp"
#include "sim/host.hpp"
#include "sim/placement.hpp"
#include "sim/stocks.hpp"

namespace fuzzysim::sim {
namespace {

using model::encode;
using model::step::Spawn;

constexpr std::size_t first_given = 3;

/// Keeps the memory for the next tick, unless it was for a whole population.
template <class T>
void empty_out(std::vector<T>& list) {
  constexpr std::size_t most_kept = 8192;
  list.clear();
  if (list.capacity() > most_kept) list.shrink_to_fit();
}

void require_room(const Run& run, const model::Step& step, float count) {
  std::size_t living = run.births_due;
  for (std::size_t kind = 1; kind < run.state.populations.size(); ++kind)
    living += run.state.populations[kind].size();
  if (static_cast<double>(living) + count <= model::max_entities) return;
  run.stop(step.site, fmt::format("this passes the limit of {} entities", model::max_entities));
}

void enrol(Run& run, Address at, EntityKey key, Point position) {
  State& state = run.state;
  const model::Kind& kind = run.kind(at.kind);
  Population& population = state[at.kind];
  auto handle = static_cast<Handle>(state.addresses.size());
  if (state.free_handles.empty()) {
    state.addresses.emplace_back();
  } else {
    handle = state.free_handles.back();
    state.free_handles.pop_back();
  }
  state.addresses[index(handle)] = at;
  population.ids[at.row] = state.next_id++;
  population.keys[at.row] = key;
  state.value(at, FieldId::x) = position.x;
  state.value(at, FieldId::y) = position.y;
  state.value(at, FieldId::id) = static_cast<float>(population.ids[at.row]);
  state.value(at, FieldId::kind) = encode(kind.label);
  state.value(at, FieldId::handle) = encode(handle);
  if (!kind.slots.empty())
    state.value(at, FieldId::free_slots) = static_cast<float>(kind.slots.size());
  if (kind.solid) state.map.add_solid(position, kind.radius);
  if (!kind.is_agent()) return;
  state.value(at, FieldId::state_number) = -1;
  population.wakes[at.row] = never;
}

/// Each variable in turn gets what the spawn gave, or else its own start.
void start_variables(Run& run, KindId kind, Row first, std::span<const Birth> births) {
  for (const model::Variable& variable : run.kind(kind).variables) {
    if (variable.start.outputs.empty()) continue;
    std::vector<float>& column = run.state[kind][variable.field];
    std::array<Row, expr::block_size> rows;
    std::size_t count = 0;
    for (Row i = 0; i < births.size(); ++i) {
      const std::span<const FieldId> given =
          births[i].step ? std::get<Spawn>(births[i].step->what).given : std::span<const FieldId>();
      const auto place = std::find(given.begin(), given.end(), variable.field);
      if (place == given.end()) {
        rows[count++] = first + i;
      } else {
        column[first + i] = run.birth_values[births[i].first_value + (place - given.begin())];
      }
      if (count == 0 || (count < rows.size() && i + 1 < births.size())) continue;
      const Outputs outputs(run, run.main_worker(), variable.start,
                            {kind, std::span(rows).first(count)});
      for (std::size_t lane = 0; lane < count; ++lane) column[rows[lane]] = outputs[0][lane];
      count = 0;
    }
    run.values_changed();
  }
}

void deliver_kind(Run& run, KindId id, std::span<const Birth> births) {
  const model::Kind& kind = run.kind(id);
  Population& population = run.state[id];
  const Row first = population.size();
  population.grow(kind, births.size());
  Placer placer(run, kind);
  for (Row i = 0; i < births.size(); ++i)
    enrol(run, {id, first + i}, births[i].key, placer.place(births[i]));
  run.state.commit_map();
  run.layout_changed(id);
  start_variables(run, id, first, births);

  Conduct conduct(run, run.main_worker(), id);
  for (Row i = 0; i < births.size(); ++i) {
    const Address at{id, first + i};
    run.emit(run.main_worker(), at, {"spawn", kind.name, Event::no_value, births[i].parent});
    open_stocks(run, at);
    if (!kind.has_brain) continue;
    population.minds[at.row].action = 0;
    conduct.start_machine(at.row, *kind.actions[0].initial_state);
  }
  run.values_changed();
}

}  // namespace

Failure conceive(Run& run, Address parent, const model::Step& step, float count) {
  const auto& spawn = std::get<Spawn>(step.what);
  require_room(run, step, count);
  const auto total = static_cast<std::uint32_t>(std::max(count, 0.0F));
  const auto parent_key = static_cast<std::uint64_t>(run.state[parent.kind].keys[parent.row]);
  const std::uint64_t litter =
      hash_pair(hash_pair(parent_key, static_cast<std::uint64_t>(spawn.purpose)), run.state.tick);

  Failure failure;
  std::array<Row, expr::block_size> rows;
  std::array<EntityKey, expr::block_size> keys;
  std::array<float, expr::block_size> indices;
  const std::array<const float*, 1> inputs = {indices.data()};
  for (std::uint32_t first = 0; first < total; first += expr::block_size) {
    const std::uint32_t size = std::min<std::uint32_t>(expr::block_size, total - first);
    for (std::uint32_t i = 0; i < size; ++i) {
      rows[i] = parent.row;
      keys[i] = EntityKey{hash_pair(litter, first + i)};
      indices[i] = static_cast<float>(first + i);
    }
    Lanes lanes(parent.kind, std::span(rows).first(size));
    lanes.keys = keys.data();
    const Outputs out(run, run.main_worker(), spawn.newborn, lanes, inputs);
    for (std::uint32_t i = 0; i < size; ++i) {
      const Point at{out[0][i], out[1][i]};
      if (model::is_nowhere(at)) {
        failure = failure::no_target;
        continue;
      }
      run.births[index(spawn.kind)].push_back({&step, keys[i], run.state.id(parent), at, out[2][i],
                                               first + i, run.birth_values.size()});
      for (std::size_t v = 0; v < spawn.given.size(); ++v)
        run.birth_values.push_back(out[first_given + v][i]);
      ++run.births_due;
    }
  }
  return failure;
}

void deliver(Run& run) {
  if (run.births_due == 0) return;
  for (std::size_t kind = 0; kind < run.births.size(); ++kind) {
    if (!run.births[kind].empty()) deliver_kind(run, static_cast<KindId>(kind), run.births[kind]);
    empty_out(run.births[kind]);
  }
  empty_out(run.birth_values);
  run.births_due = 0;
}

void create_world(Run& run) {
  const Address world{KindId::world, 0};
  run.state[world.kind].grow(run.kind(world.kind), 1);
  enrol(run, world, EntityKey{hash_text("world")}, run.model.size * 0.5F);
  const std::array<Birth, 1> unparented{};
  start_variables(run, world.kind, world.row, unparented);
  open_stocks(run, world);
}

}  // namespace fuzzysim::sim
