#include "sim/projectiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "sim/sight.hpp"
#include "sim/stocks.hpp"

namespace fuzzysim::sim {

void Projectiles::step(Run& run) {
  constexpr std::size_t per_task = 64;
  launch(run);
  std::vector<Projectile>& flying = run.state.projectiles;
  if (flying.empty()) return;
  endings_.resize(flying.size());
  run.for_each_task((flying.size() + per_task - 1) / per_task, flying.size(),
                    [&](std::size_t task, Worker&) {
                      const std::size_t end = std::min(flying.size(), (task + 1) * per_task);
                      for (std::size_t i = task * per_task; i < end; ++i)
                        endings_[i] = advance(run, flying[i]);
                    });
  std::size_t kept = 0;
  for (std::size_t i = 0; i < flying.size(); ++i) {
    if (endings_[i]) {
      land(run, flying[i], *endings_[i]);
    } else {
      flying[kept++] = flying[i];
    }
  }
  flying.resize(kept);
  run.values_changed();
}

void Projectiles::launch(Run& run) {
  State& state = run.state;
  shots_.clear();
  run.gather(&Worker::shots, shots_);
  std::sort(shots_.begin(), shots_.end(), [](const Shot& a, const Shot& b) {
    return std::tie(a.projectile.shooter, a.order) < std::tie(b.projectile.shooter, b.order);
  });
  for (const Shot& shot : shots_) {
    if (state.projectiles.size() == model::max_entities) {
      throw InputError(fmt::format("the run passes the limit of {} projectiles at tick {}",
                                   model::max_entities, state.tick));
    }
    if (shot.ammo) {
      if (state.value(shot.by, *shot.ammo) < 1) continue;
      destroy_stock(run, shot.by, *run.kind(shot.by.kind).stock(*shot.ammo), 1, "consume");
    }
    const Address target = state.find(shot.target);
    run.emit(run.main_worker(), shot.by,
             {"shoot", {}, Event::no_value, target.alive() ? state.id(target) : 0});
    state.projectiles.push_back(shot.projectile);
  }
}

std::optional<Projectiles::Ending> Projectiles::advance(Run& run, Projectile& projectile) {
  const double left =
      projectile.range - static_cast<double>(projectile.speed) * projectile.ticks_flown++;
  const auto distance = static_cast<float>(std::min<double>(projectile.speed, left));
  const Spot from = projectile.spot;
  Spot to{from.at + projectile.heading.at * distance, from.z + projectile.heading.z * distance};
  const auto contact = nav::first_contact(run.model.terrain, from, to);
  if (contact) to = part_way(from, to, contact->share);
  const auto is_another = [&](Address who) { return run.state.id(who) != projectile.shooter; };
  const auto impact = first_body(run, from, to, projectile.radius, false, is_another);
  projectile.spot = impact ? part_way(from, to, impact->share) : to;
  if (impact) return Ending{{}, impact->victim};
  if (contact) return Ending{contact->is_wall ? "wall" : "ground"};
  return left <= projectile.speed ? std::optional(Ending{"range"}) : std::nullopt;
}

void Projectiles::land(Run& run, const Projectile& projectile, Ending ending) {
  Event event{"miss", ending.why, Event::no_value, 0, projectile.shooter, projectile.spot.at};
  if (ending.victim.alive()) {
    event.what = "hit";
    event.other = run.state.id(ending.victim);
    const auto field = static_cast<FieldId>(projectile.harms);
    if (const model::Variable* points = run.kind(ending.victim.kind).variable(field)) {
      float& value = run.state.value(ending.victim, field);
      const float before = value;
      value = std::clamp(value - projectile.damage, points->low, points->high);
      event.name = points->name;
      event.value = before - value;
    }
  }
  run.emit(event);
}

}  // namespace fuzzysim::sim
