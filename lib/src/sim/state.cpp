#include "sim/state.hpp"

namespace fuzzysim::sim {

State::State(const model::Model& model, Seed run_seed) : seed(run_seed), addresses(1) {
  for (const model::Kind& kind : model.kinds) populations.emplace_back(kind, model.field_count);
  if (model.kinds.size() > 1) map = nav::WalkMap(model.terrain.shape(), model.terrain.blocked());
  if (model.fire) {
    fire =
        fire::Grid(model.fire->grid, model.fire->rule, model.terrain.fireproof(model.fire->grid));
  }
}

}  // namespace fuzzysim::sim
