#include "sim/state.hpp"

#include <algorithm>
#include <functional>

namespace fuzzysim::sim {
namespace {

fire::Grid grid_of(const model::Model& model, Seed seed) {
  const model::FireSettings& fire = *model.fire;
  std::vector<std::uint8_t> fireproof = model.terrain.fireproof(fire.grid);
  fireproof.resize(std::max(fireproof.size(), fire.fireproof.size()));
  for (std::size_t i = 0; i < fire.fireproof.size(); ++i) fireproof[i] |= fire.fireproof[i];
  const auto heights = std::bind_front(&nav::Terrain::heights, &model.terrain);
  return {fire.grid, fire.rule, fireproof, {fire.classes, fire.healths, heights, seed}};
}

}  // namespace

State::State(const model::Model& model, Seed run_seed) : seed(run_seed), addresses(1) {
  for (const model::Kind& kind : model.kinds) populations.emplace_back(kind, model.field_count);
  if (model.kinds.size() > 1) map = nav::WalkMap(model.terrain.shape(), model.terrain.blocked());
  if (model.fire) fire = grid_of(model, seed);
}

}  // namespace fuzzysim::sim
