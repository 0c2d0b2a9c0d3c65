#include "sim/host.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/maths.hpp"
#include "fuzzy/membership.hpp"
#include "sim/places.hpp"
#include "sim/search.hpp"

namespace fuzzysim::sim {
namespace {

using model::Ask;
using model::Reading;

constexpr float undefined = std::numeric_limits<float>::quiet_NaN();

/// The chance in one tick that makes the chance within `ticks` ticks `p`.
class TickChance {
 public:
  double operator()(float p, float ticks) {
    if (p != p_ || ticks != ticks_) {
      p_ = p;
      ticks_ = ticks;
      chance_ = ticks == 1 ? p : 1 - maths::pow(1.0 - p, 1.0 / ticks);
      if (!(ticks > 0)) chance_ = undefined;
    }
    return chance_;
  }

 private:
  float p_ = undefined;
  float ticks_ = 0;
  double chance_ = 0;
};

}  // namespace

void Host::call(std::uint32_t number, expr::Arguments in, expr::Results out, std::size_t count) {
  const model::Request& request = run_.model.requests[number];
  const fire::Grid& fire = run_.state.fire;
  switch (request.ask) {
    case Ask::own: return own(static_cast<FieldId>(request.index), out[0]);
    case Ask::field: return field_of(static_cast<FieldId>(request.index), in[0], out[0]);
    case Ask::clock:
    case Ask::total: std::fill_n(out[0], count, static_cast<float>(*precise(number, in))); return;
    case Ask::height:
      for (std::size_t i = 0; i < count; ++i)
        out[0][i] = run_.model.terrain.height({in[0][i], in[1][i]});
      return;
    case Ask::uniform:
    case Ask::chance: return draw(number, in, out[0]);
    case Ask::random_point:
    case Ask::away_from: return find_points(number, in, out);
    case Ask::nearest: return find_nearest(run_, worker_, {request, lanes_, in}, out[0]);
    case Ask::around: {
      const PerLane<double> reduced = reduce_around(run_, worker_, {request, lanes_, in});
      for (std::size_t i = 0; i < count; ++i) out[0][i] = static_cast<float>(reduced[i]);
      return;
    }
    case Ask::fire_at: return fire.burning_at(in[0], in[1], out[0], count);
    case Ask::fire_nearest:
      return fire.nearest_burning(in[0], in[1], in[2], out[0], out[1], model::nowhere, count);
    case Ask::membership:
      return fuzzy::membership(run_.model.terms[request.index], in[0], out[0], count);
    case Ask::held_inference:
      return infer_and_remember(run_.model.memories[request.index], in, out);
    case Ask::inference: return worker_.inference.evaluate(request.index, in, out, count);
  }
}

std::optional<double> Host::precise(std::uint32_t number, expr::Arguments in) {
  const model::Request& request = run_.model.requests[number];
  if (request.ask == Ask::clock) return reading(static_cast<Reading>(request.index));
  if (request.ask == Ask::total) {
    const bool asked =
        std::any_of(in[0], in[0] + lanes_.count, [](float lane) { return lane > 0; });
    return asked ? reduce_all(run_, worker_, request.index) : 0;
  }
  if (request.ask != Ask::around) return std::nullopt;
  return reduce_around(run_, worker_, {request, lanes_, in})[0];
}

void Host::blame(const expr::NotFinite& error) const {
  run_.stop(error.site,
            "this is not a finite number for " + run_.describe(lanes_.address(error.lane)),
            "look for a division by 0, a variable of none, a mean of nothing, or a fuzzy system in "
            "which no rule fired; 'a else b' gives a "
            "fallback");
}

void Host::own(FieldId field, float* out) const {
  const float* column =
      lanes_.are_candidates ? run_.seen(lanes_.kind, field) : run_.state[lanes_.kind][field].data();
  if (!lanes_.rows) {
    std::copy_n(column + lanes_.first, lanes_.count, out);
    return;
  }
  for (std::size_t i = 0; i < lanes_.count; ++i) out[i] = column[lanes_.rows[i]];
}

void Host::field_of(FieldId field, const float* handles, float* out) const {
  for (std::size_t i = 0; i < lanes_.count; ++i) {
    if (i > 0 && handles[i] == handles[i - 1]) {
      out[i] = out[i - 1];
      continue;
    }
    const Address at =
        handles[i] > 0 ? run_.state.find(model::decode<Handle>(handles[i])) : Address{};
    const float* column = at.alive() ? run_.seen(at.kind, field) : nullptr;
    out[i] = column ? column[at.row] : undefined;
  }
}

double Host::reading(Reading which) const {
  const State& state = run_.state;
  const model::Day& day = run_.model.day;
  const Microseconds now = run_.model.run.step.length * state.tick;
  const Microseconds today = now % day.length;
  const Microseconds days_past = now / day.length;
  switch (which) {
    case Reading::time: return run_.model.run.step.seconds(state.tick);
    case Reading::tick: return state.tick;
    case Reading::day: return static_cast<double>(days_past + 1);
    case Reading::time_of_day: return static_cast<double>(today) / 1e6;
    case Reading::cells_burning: return static_cast<double>(state.fire.burning());
    case Reading::cells_burnt: return static_cast<double>(state.fire.burnt());
    default: break;
  }
  const auto phase = static_cast<std::size_t>(which);
  return today >= (phase > 0 ? day.phase_ends[phase - 1] : 0) && today < day.phase_ends[phase] ? 1
                                                                                               : 0;
}

EntityKey Host::key(const model::Request& request, std::size_t lane) const {
  if (request.by_world) return run_.state[KindId::world].keys[0];
  return lanes_.keys ? lanes_.keys[lane] : run_.state[lanes_.kind].keys[lanes_.row(lane)];
}

void Host::draw(std::uint32_t number, expr::Arguments in, float* out) const {
  const model::Request& request = run_.model.requests[number];
  TickChance tick_chance;
  for (std::size_t i = 0; i < lanes_.count; ++i) {
    out[i] = 0;
    if (!(in[0][i] > 0)) continue;
    const Draw drawn = run_.streams[number].draw(key(request, i), run_.state.tick);
    if (request.ask == Ask::uniform) {
      out[i] = unit_float(drawn[0]);
    } else {
      const double chance = tick_chance(in[1][i], in[2][i]);
      out[i] = std::isnan(chance) ? undefined : static_cast<float>(unit_double(drawn) < chance);
    }
  }
}

void Host::find_points(std::uint32_t number, expr::Arguments in, expr::Results out) const {
  const model::Request& request = run_.model.requests[number];
  for (std::size_t i = 0; i < lanes_.count; ++i) {
    std::optional<Point> found;
    if (in[0][i] > 0) {
      const Reach reach = request.by_world ? Reach(run_) : Reach(run_, lanes_.address(i));
      const Dice dice{run_.streams[number], key(request, i), run_.state.tick};
      const Point here{in[1][i], in[2][i]};
      found = request.ask == Ask::random_point
                  ? reach.random_point(here, in[3][i], dice)
                  : reach.away_from(here, {in[3][i], in[4][i]}, in[5][i], dice);
    }
    out[0][i] = found ? found->x : model::nowhere;
    out[1][i] = found ? found->y : model::nowhere;
    if (std::any_of(in.begin(), in.end(),
                    [&](const float* column) { return std::isnan(column[i]); })) {
      out[0][i] = undefined;
    }
  }
}

void Host::infer_and_remember(const model::Memory& memory, expr::Arguments in, expr::Results out) {
  Population& population = run_.state[lanes_.kind];
  expr::Frame& previous = worker_.previous_outputs;
  if (previous.registers.size() < out.size()) previous.registers.resize(out.size());
  previous.arguments.clear();
  for (const auto [known, value] : memory.outputs) {
    float* column = previous.registers[previous.arguments.size()].lanes.data();
    for (std::size_t i = 0; i < lanes_.count; ++i) {
      column[i] =
          population[known][lanes_.row(i)] > 0 ? population[value][lanes_.row(i)] : undefined;
    }
    previous.arguments.push_back(column);
  }
  worker_.inference.evaluate(memory.system, in.subspan(1), out, lanes_.count, previous.arguments);
  for (std::size_t output = 0; output < out.size(); ++output) {
    const auto [known, value] = memory.outputs[output];
    for (std::size_t i = 0; i < lanes_.count; ++i) {
      if (!(in[0][i] > 0) || !std::isfinite(out[output][i])) continue;
      population[known][lanes_.row(i)] = 1;
      population[value][lanes_.row(i)] = out[output][i];
    }
  }
}

Outputs::Outputs(Run& run, Worker& worker, const expr::Program& program, const Lanes& lanes,
                 expr::Arguments inputs) {
  Host host(run, worker, lanes);
  try {
    evaluation_.emplace(program, lanes.count, host, worker.stack, inputs);
  } catch (const expr::NotFinite& error) {
    host.blame(error);
  }
}

void store(const model::Pass& pass, const Outputs& outputs, Population& population, Chunk chunk) {
  for (std::size_t i = 0; i < pass.stores.size(); ++i) {
    std::copy_n(outputs[i], chunk.count, &population[pass.stores[i]][chunk.first]);
  }
}

void run_pass(Run& run, Worker& worker, const model::Pass& pass, Chunk chunk) {
  if (pass.empty()) return;
  store(pass, Outputs(run, worker, pass.program, chunk), run.state[chunk.kind], chunk);
}

}  // namespace fuzzysim::sim
