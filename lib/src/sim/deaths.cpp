#include "sim/deaths.hpp"

#include <algorithm>

#include "sim/claims.hpp"
#include "sim/conduct.hpp"
#include "sim/host.hpp"
#include "sim/stocks.hpp"

namespace fuzzysim::sim {
namespace {

using model::decode;

void remove(Run& run, const Death& death) {
  State& state = run.state;
  const Address at = state.find(death.handle);
  if (!at.alive()) return;
  const model::Kind& kind = run.kind(at.kind);
  if (kind.is_agent()) release_claim(run, at);
  for (const model::Stock& stock : kind.stocks)
    destroy_stock(run, at, stock, model::max_whole, "lose");
  run.emit(run.main_worker(), at, {"die", run.model.label(death.reason)});
  if (kind.solid) state.map.remove_solid(state.position(at), kind.radius);

  Population& population = state[at.kind];
  state.addresses[index(population.handle(population.size() - 1))] = at;
  state.addresses[index(death.handle)] = {};
  population.remove(kind, at.row);
  state.free_handles.push_back(death.handle);
  run.layout_changed(at.kind);
}

void forget_the_dead(Run& run, Worker& worker, Chunk chunk) {
  const model::Kind& kind = run.kind(chunk.kind);
  Population& population = run.state[chunk.kind];
  const auto is_dead = [&](Handle handle) {
    return handle != Handle::none && !run.state.find(handle).alive();
  };
  const Row end = chunk.first + chunk.count;
  for (const FieldId field : kind.references) {
    for (Row row = chunk.first; row < end; ++row) {
      if (is_dead(decode<Handle>(population[field][row]))) population[field][row] = 0;
    }
  }
  Conduct conduct(run, worker, chunk.kind);
  for (Row row = chunk.first; kind.is_agent() && row < end; ++row) {
    if (is_dead(decode<Handle>(population[FieldId::claimed][row]))) {
      conduct.fail(row, failure::lost_claim);
    } else if (is_dead(population.strides[row].target)) {
      conduct.fail(row, failure::no_target);
    }
  }
}

}  // namespace

void find_dying(Run& run) {
  const auto is_mortal = [](const model::Kind& kind) { return !kind.deaths.outputs.empty(); };
  run.for_each_chunk(is_mortal, [&](Chunk chunk, Worker& worker) {
    const Population& population = run.state[chunk.kind];
    const Outputs outputs(run, worker, run.kind(chunk.kind).deaths, chunk);
    const float* reasons = outputs[0];
    for (Row i = 0; i < chunk.count; ++i) {
      const Row row = chunk.first + i;
      if (reasons[i] != 0)
        worker.deaths.push_back(
            {population.ids[row], population.handle(row), decode<LabelId>(reasons[i]), true});
    }
  });
  run.gather(&Worker::deaths, run.deaths);
}

void bury(Run& run) {
  if (run.deaths.empty()) return;
  std::sort(run.deaths.begin(), run.deaths.end(), [](const Death& a, const Death& b) {
    return std::tie(a.id, a.by_rule, a.reason) < std::tie(b.id, b.by_rule, b.reason);
  });
  for (const Death& death : run.deaths) remove(run, death);
  run.deaths.clear();
  run.state.commit_map();
  const auto can_refer = [](const model::Kind& kind) {
    return kind.is_agent() || !kind.references.empty();
  };
  run.for_each_chunk(can_refer,
                     [&](Chunk chunk, Worker& worker) { forget_the_dead(run, worker, chunk); });
  run.values_changed();
}

}  // namespace fuzzysim::sim
