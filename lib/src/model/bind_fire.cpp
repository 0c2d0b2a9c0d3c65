#include "model/ground.hpp"
#include "model/stages.hpp"

namespace fuzzysim::model {

void bind_fire(Binding& binding, float ground_cell) {
  const Node& node = binding.root["fire"];
  if (!node.present() && !binding.lights_fires) return;
  FireSettings fire{grid_over(binding, node["cell"], ground_cell)};
  fire.rule.health = binding.single(node["health"], 100, Bounds::above(0, 1e12));
  fire.rule.damage =
      binding.model.run.step.per_tick(binding.single(node["damage"], 50, Bounds::from(0, 1e12)));
  fire.rule.burnout = binding.single(node["burnout"], -300, Bounds::from(-1e12, 1e12));
  if (fire.rule.burnout >= 0)
    binding.diagnostics.error(node["burnout"].span, "'burnout' must be below 0");
  binding.model.fire = fire;
}

}  // namespace fuzzysim::model
