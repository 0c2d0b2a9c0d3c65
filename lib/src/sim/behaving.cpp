#include "sim/behaving.hpp"

#include <algorithm>
#include <cmath>

#include "nav/rays.hpp"
#include "sim/host.hpp"
#include "sim/places.hpp"
#include "sim/search.hpp"
#include "sim/sight.hpp"
#include "sim/walking.hpp"

namespace fuzzysim::sim {
namespace {

using model::Movement;
using model::Shooting;
using Progress = Movement::Progress;

/// One agent's turn at one behaviour.
class Turn {
 public:
  Turn(Run& run, Worker& worker, const model::Behaviour& behaviour, const Outputs& outputs,
       Address who, std::size_t lane)
      : run_(run),
        worker_(worker),
        behaviour_(behaviour),
        outputs_(outputs),
        who_(who),
        lane_(lane),
        population_(run.state[who.kind]),
        urge_(run.urges[index(who.kind)][who.row]),
        here_(population_.position(who.row)),
        target_{{value(Movement::x), value(Movement::y)},
                model::decode<Handle>(value(Movement::entity))},
        leads_(population_[FieldId::state_number][who.row] == static_cast<float>(behaviour.state)) {
  }

  void operator()(const Movement& movement) {
    urge_.flies |= !movement.grounded;
    if (leads_) urge_.turns = movement.faces;
    if (movement.way == Movement::Way::towards) {
      const Progress progress = approach(movement);
      population_[movement.progress][who_.row] = model::encode(progress);
      if (movement.done && !leads_ && progress == Progress::arrived)
        population_[*movement.done][who_.row] = 1;
      return;
    }
    if (model::is_nowhere(target_.at)) return;
    if (movement.way == Movement::Way::stand) return look_at_target();
    Point direction = movement.way == Movement::Way::along ? target_.at : here_ - target_.at;
    if (movement.way == Movement::Way::away && direction == Point{})
      direction = direction_of(360 * unit_float(draw(0)[0]));
    if (const float size = length(direction); size > 0)
      urge_.drift = urge_.drift + direction * (1 / size) * speed();
  }

  void operator()(const Shooting& shooting) {
    // What a shooter with no accuracy at all can be off by, to either side.
    constexpr float wildest_aim = 45;
    constexpr float muzzle_height = 0.9F;
    if (model::is_nowhere(target_.at)) return;
    look_at_target();
    float count = value(Shooting::shots);
    if (shooting.ammo) count = std::min(count, population_[*shooting.ammo][who_.row]);
    if (count < 1) return;
    const Target self{here_, population_.handle(who_.row)};
    const Spot muzzle = spot_of(run_, self, muzzle_height);
    Spot mark = spot_of(run_, target_, 0.5F);
    if (target_.entity == Handle::none) {
      mark.z += run_.kind(who_.kind).height * muzzle_height;
    } else if (!is_clear(run_, muzzle, mark, self.entity, target_.entity)) {
      mark = spot_of(run_, target_, 0.98F);
    }
    const Point flat = mark.at - muzzle.at;
    const float rise = mark.z - muzzle.z;
    const float distance = std::sqrt(squared_length(flat) + rise * rise);
    if (distance > value(Shooting::range)) return;
    const Spot aim = distance > 0 ? Spot{flat * (1 / distance), rise / distance} : Spot{{1, 0}};
    for (std::uint32_t shot = 0; shot < static_cast<std::uint32_t>(count); ++shot) {
      const Draw drawn = draw(shot);
      const Point turn = direction_of((2 * unit_float(drawn[0]) - 1) *
                                          (1 - value(Shooting::accuracy)) * wildest_aim +
                                      (unit_float(drawn[1]) - 0.5F) * value(Shooting::spread));
      const Projectile projectile{
          population_.ids[who_.row],      muzzle,
          {rotated(aim.at, turn), aim.z}, run_.model.run.step.per_tick(value(Shooting::speed)),
          value(Shooting::range),         value(Shooting::radius),
          value(Shooting::damage),        static_cast<std::uint32_t>(shooting.harms)};
      worker_.shots.push_back({who_, static_cast<std::uint32_t>(worker_.shots.size()),
                               shooting.ammo, projectile, target_.entity});
    }
  }

 private:
  float value(std::size_t output) const {
    return outputs_[behaviour_.pass.stores.size() + output][lane_];
  }
  float speed() const { return std::clamp(value(Movement::speed), 0.0F, model::nowhere); }
  Draw draw(std::uint32_t attempt) const {
    return RandomStream(run_.state.seed, behaviour_.purpose)
        .draw(population_.keys[who_.row], run_.state.tick, attempt);
  }
  void look_at_target() {
    if (leads_ && urge_.turns) urge_.look = target_.at - here_;
  }

  /// The leading state goes by a route where there is one. Any other pulls straight.
  Progress approach(const Movement& movement) {
    constexpr float tolerance = 0.01F;
    if (model::is_nowhere(target_.at)) return Progress::out_of_reach;
    const Address other = run_.state.find(target_.entity);
    const Point flat = off_the_edge(target_.at, run_.model.size) - here_;
    float stop = std::max(value(Movement::within), 0.0F);
    float rise = 0;
    if (other.alive()) {
      const float own_radius = run_.kind(who_.kind).radius;
      stop = std::max(stop, standing_distance(run_, run_.kind(other.kind), own_radius));
      if (!movement.grounded) rise = body_of(run_, other).foot.z - body_of(run_, who_).foot.z;
    }
    const float gap = std::sqrt(squared_length(flat) + rise * rise);
    const auto seconds = static_cast<float>(run_.model.run.step.seconds(1));
    const float step = speed() * seconds;
    // Other states may pull it off the spot again in every tick, though by less than its own step.
    const auto& fuzzy = run_.kind(who_.kind).states[behaviour_.state].fuzzy;
    const bool blended = fuzzy && population_[fuzzy->activity][who_.row] < 1;
    if (gap <= stop + (stop > 0 ? tolerance : 0) + (blended ? step : 0)) {
      if (!blended || gap <= stop) return Progress::arrived;
      pull(flat, rise, (gap - stop) / gap / seconds);
      return Progress::arrived;
    }

    const float no_overshoot = std::min(speed(), (gap - stop) / seconds);
    if (leads_ && movement.grounded) {
      urge_.guided_speed = stop > 0 ? no_overshoot : speed();
      return follow_route(movement, other, step);
    }
    // A pull through a wall would only hold up whoever walks round it.
    const bool walks = population_.strides[who_.row].gait != Stride::Gait::standing;
    const Point edge = here_ + flat * ((gap - stop) / gap);
    if (!walks || !movement.grounded || run_.map_of(who_.kind).line_is_open(here_, edge))
      pull(flat, rise, no_overshoot / gap);
    if (leads_ &&
        nav::bars_flight(run_.model.terrain, here_, here_ + flat * (no_overshoot / gap * seconds)))
      return give_up(movement);
    return gap <= step && stop == 0 ? Progress::arrived : Progress::under_way;
  }

  void pull(Point flat, float rise, float per_second) {
    urge_.drift = urge_.drift + flat * per_second;
    urge_.climb += rise * per_second;
  }

  Progress follow_route(const Movement& movement, Address other, float step) {
    const Guidance guidance{target_.at, other, step, has_failed(movement) && !movement.tours};
    if (guide(run_, who_, guidance)) return Progress::under_way;
    if (!movement.tours) guide_near(run_, who_, target_.at);
    return give_up(movement);
  }

  bool has_failed(const Movement& movement) const {
    return population_[movement.progress][who_.row] == model::encode(Progress::out_of_reach);
  }
  Progress give_up(const Movement& movement) {
    if (!has_failed(movement) && !movement.tours)
      run_.emit(worker_, who_, {"fail", failure::no_path});
    return Progress::out_of_reach;
  }

  Run& run_;
  Worker& worker_;
  const model::Behaviour& behaviour_;
  const Outputs& outputs_;
  Address who_;
  std::size_t lane_;
  Population& population_;
  Urge& urge_;
  Point here_;
  Target target_;
  bool leads_;
};

void run_behaviour(Run& run, Worker& worker, Chunk chunk, const model::Behaviour& behaviour) {
  Population& population = run.state[chunk.kind];
  const auto& fuzzy = run.kind(chunk.kind).states[behaviour.state].fuzzy;
  const float* column = population[fuzzy ? fuzzy->activity : FieldId::state_number].data();
  PerLane<Row> rows;
  std::size_t count = 0;
  for (Row row = chunk.first; row < chunk.first + chunk.count; ++row) {
    const bool active =
        fuzzy ? column[row] > 0 : column[row] == static_cast<float>(behaviour.state);
    if (active && !run.is_held({chunk.kind, row})) rows[count++] = row;
  }
  if (count == 0) return;
  const Lanes lanes(chunk.kind, std::span(rows).first(count));
  const Outputs outputs(run, worker, behaviour.pass.program, lanes);
  store(behaviour.pass, outputs, population, lanes);
  for (std::size_t lane = 0; lane < count; ++lane) {
    std::visit(Turn(run, worker, behaviour, outputs, {chunk.kind, rows[lane]}, lane),
               behaviour.what);
  }
}

}  // namespace

void behave(Run& run, Worker& worker, Chunk chunk) {
  const model::Kind& kind = run.kind(chunk.kind);
  Population& population = run.state[chunk.kind];
  const std::span<Urge> urges =
      std::span(run.urges[index(chunk.kind)]).subspan(chunk.first, chunk.count);
  std::fill(urges.begin(), urges.end(), Urge{});
  for (const model::Behaviour& behaviour : kind.behaviours)
    run_behaviour(run, worker, chunk, behaviour);
  for (Row i = 0; i < chunk.count; ++i) {
    const Row row = chunk.first + i;
    Stride& stride = population.strides[row];
    if (stride.guided && stride.gait != Stride::Gait::standing && urges[i].guided_speed < 0)
      stride = {};
    const float leader = population[FieldId::state_number][row];
    if (leader < 0) continue;
    if (const auto& fuzzy = kind.states[static_cast<std::size_t>(leader)].fuzzy)
      urges[i].share = population[fuzzy->activity][row];
  }
}

}  // namespace fuzzysim::sim
