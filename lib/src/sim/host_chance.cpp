// What a program leaves to chance: numbers and places.
#include <algorithm>
#include <bit>
#include <cmath>

#include "core/hash.hpp"
#include "model/readings.hpp"
#include "sim/draws.hpp"
#include "sim/host.hpp"
#include "sim/places.hpp"
#include "sim/search.hpp"

namespace fuzzysim::sim {
namespace {

using model::Ask;

void try_chances(model::Drawer& drawer, expr::Arguments in, std::span<const HalfDraw> drawn,
                 float* out) {
  const float* asked = in[0];
  const float* chances = in[1];
  const float* periods = in[2];
  std::uint32_t unusual = 0;
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    unusual |= static_cast<std::uint32_t>(chances[i] != chances[0]) |
               static_cast<std::uint32_t>(periods[i] != periods[0]);
  }
  const double chance = drawer.chance_in_a_tick(0);
  if (unusual != 0 || !(chance >= 0 && chance <= 1)) {
    for (std::size_t i = 0; i < drawn.size(); ++i)
      out[i] = asked[i] > 0 ? drawer.comes_up(i, as_draw(drawn[i])) : 0;
    return;
  }
  // unit_double is a whole number over 2^53, so this is the same test.
  const auto limit = static_cast<std::uint64_t>(std::ceil(chance * 0x1p53));
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    const auto is_below = static_cast<std::int32_t>(((drawn[i] >> 11) - limit) >> 63);
    out[i] = asked[i] > 0 ? static_cast<float>(is_below) : 0;
  }
}

}  // namespace

EntityKey Host::key(const model::Request& request, expr::Arguments in, std::size_t lane) const {
  const EntityKey own = own_key(request, lane);
  if (!request.per_asker) return own;
  const auto salt = std::bit_cast<std::uint32_t>(in.back()[lane]);
  return EntityKey{hash_pair(static_cast<std::uint64_t>(own), salt)};
}

EntityKey Host::own_key(const model::Request& request, std::size_t lane) const {
  if (request.by_world) return run_.state[KindId::world].keys[0];
  if (lanes_.grid != nullptr) return EntityKey{lanes_.cell(lane)};
  return lanes_.keys ? lanes_.keys[lane] : run_.state[lanes_.kind].keys[lanes_.row(lane)];
}

void Host::draw(std::uint32_t number, expr::Arguments in, float* out) const {
  const model::Request& request = run_.model.requests[number];
  model::Drawer drawer(request.ask, run_.streams[number], run_.state.tick, in);
  const std::size_t count = lanes_.count;
  const float* asked = in[0];
  std::uint32_t askers = 0;
  for (std::size_t i = 0; i < count; ++i) askers += asked[i] > 0 ? 1 : 0;
  constexpr std::size_t lanes_for_the_price_of_one = 6;
  if ((request.ask != Ask::uniform && request.ask != Ask::chance) ||
      askers * lanes_for_the_price_of_one < count) {
    for (std::size_t i = 0; i < count; ++i)
      out[i] = asked[i] > 0 ? drawer(i, key(request, in, i)) : 0;
    return;
  }

  PerLane<EntityKey> keys;
  const EntityKey* own_keys = run_.state[lanes_.kind].keys.data();
  const EntityKey* chosen = keys.data();
  if (request.by_world || request.per_asker || lanes_.grid != nullptr || lanes_.keys != nullptr) {
    for (std::size_t i = 0; i < count; ++i) keys[i] = key(request, in, i);
  } else if (const Row* rows = lanes_.rows) {
    for (std::size_t i = 0; i < count; ++i) keys[i] = own_keys[rows[i]];
  } else {
    chosen = own_keys + lanes_.first;
  }
  PerLane<HalfDraw> drawn;
  draw_for_all(run_.streams[number], {chosen, count}, run_.state.tick, drawn.data());
  if (request.ask == Ask::chance) return try_chances(drawer, in, {drawn.data(), count}, out);
  for (std::size_t i = 0; i < count; ++i) {
    const float unit = unit_float(as_draw(drawn[i])[0]);
    out[i] = asked[i] > 0 ? unit : 0;
  }
}

void Host::find_in_region(std::uint32_t number, expr::Arguments in, expr::Results out) const {
  const model::Request& request = run_.model.requests[number];
  for (std::size_t i = 0; i < lanes_.count; ++i) {
    std::optional<Point> found;
    if (in[0][i] > 0) {
      const Reach reach = request.by_world ? Reach(run_) : Reach(run_, lanes_.address(i));
      found = reach.random_point(run_.model.regions[request.index],
                                 {run_.streams[number], key(request, in, i), run_.state.tick});
    }
    out[0][i] = found ? found->x : model::nowhere;
    out[1][i] = found ? found->y : model::nowhere;
  }
}

void Host::find_points(std::uint32_t number, expr::Arguments in, expr::Results out) const {
  const model::Request& request = run_.model.requests[number];
  for (std::size_t i = 0; i < lanes_.count; ++i) {
    std::optional<Point> found;
    if (in[0][i] > 0) {
      const Reach reach = request.by_world ? Reach(run_) : Reach(run_, lanes_.address(i));
      const Dice dice{run_.streams[number], key(request, in, i), run_.state.tick};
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

}  // namespace fuzzysim::sim
