#include "fire/grid.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <limits>

#include "fire/disc.hpp"
#include "fire/fuel.hpp"
#include "fire/heat.hpp"
#include "fire/prefetch.hpp"

namespace fuzzysim::fire {
namespace {

CellState state_of(std::uint32_t bit, CellMask burning, CellMask burnt) {
  if (has_bit(burnt, bit)) return CellState::burnt;
  return has_bit(burning, bit) ? CellState::burning : CellState::unburnt;
}

}  // namespace

Grid::Grid(GridShape shape, Rule rule, std::span<const std::uint8_t> fireproof, Land land)
    : rule_(rule), land_(std::move(land)), flames_(shape) {
  assert(rule.health > 0 && rule.damage >= 0 && rule.burnout < 0);
  assert(fireproof.empty() || fireproof.size() == shape.size());
  // Infinite damage times a heat of 0 would be no number.
  rule_.damage = std::min(rule.damage, std::numeric_limits<float>::max());
  if (!fireproof.empty()) fuel_ = lay_fuel(shape, fireproof);
}

void Grid::allocate() {
  if (fuel_.empty()) fuel_ = lay_fuel(shape(), {});
  flames_.allocate();
  health_ = HealthStore(tiling().size());
  front_ = TileSet(tiling().size());
  burnt_.resize(tiling().size());
}

void Grid::step(Tick now, Wind wind) {
  outcomes_.clear();
  if (rule_.neighbours == 4 && rule_.budget == 0 && rule_.slope == 0 && wind == Wind{}) {
    if (burning() > 0) heat_front();
  } else if (burning() > 0) {
    heat_leaning_front(now, wind);
  }
  for (const Outcome& outcome : outcomes_) {
    apply(outcome);
    if (rule_.regrow_after > 0 && outcome.burnt_out != 0)
      ashes_.push_back({outcome.burnt_out, outcome.tile, now + rule_.regrow_after});
  }
  regrow(now);
}

void Grid::heat_front() {
  // A batch gives the health of its first tile time to arrive from memory.
  std::array<Exposure, 32> batch;
  std::size_t count = 0;
  const TileId stride = tiling().stride();
  front_.for_each([&](TileId tile) {
    const Heat heat = heat_of(fuel_[tile], flames_[tile], flames_[tile - 1], flames_[tile + 1],
                              flames_[tile - stride], flames_[tile + stride]);
    if (heat.any() == 0) {
      front_.erase(tile);
      return;
    }
    hold(tile);
    prefetch(health_[tile].cells);
    batch[count++] = {tile, health_.slot(tile), heat};
    if (count == batch.size()) {
      expose(batch);
      count = 0;
    }
  });
  expose(std::span(batch).first(count));
}

void Grid::expose(std::span<Exposure> exposures) {
  deal_damage(exposures, health_.slots(), rule_.damage, rule_.burnout);
  for (const Exposure& exposure : exposures) conclude(exposure.tile, exposure.lit, exposure.spent);
}

void Grid::apply(const Outcome& outcome) {
  const TileId tile = outcome.tile;
  if (tracking_) record(outcome);
  wake_around(tile, outcome.burning & ~flames_[tile]);
  flames_.set(tile, outcome.burning);
  burnt_[tile] |= outcome.burnt_out;
  burnt_count_ += count_cells(outcome.burnt_out);
  fuel_[tile] &= ~outcome.burnt_out;
  if (fuel_[tile] == 0) health_.release(tile);
}

void Grid::record(const Outcome& outcome) {
  const Cell place = tiling().place(outcome.tile);
  const CellMask before = flames_[outcome.tile];
  for_each_bit((before ^ outcome.burning) | outcome.burnt_out, [&](std::uint32_t bit) {
    changes_.push_back({Tiling::cell(place, bit), state_of(bit, before, 0),
                        state_of(bit, outcome.burning, outcome.burnt_out)});
  });
}

void Grid::wake_around(TileId tile, CellMask lit) {
  const auto wake = [&](TileId neighbour, CellMask edge) {
    if ((lit & edge) != 0 && fuel_[neighbour] != 0) front_.insert(neighbour);
  };
  wake(tile - 1, west_edge);
  wake(tile + 1, east_edge);
  wake(tile - tiling().stride(), south_edge);
  wake(tile + tiling().stride(), north_edge);
  if (rule_.neighbours < 8) return;
  wake(tile - tiling().stride() - 1, south_edge & west_edge);
  wake(tile - tiling().stride() + 1, south_edge & east_edge);
  wake(tile + tiling().stride() - 1, north_edge & west_edge);
  wake(tile + tiling().stride() + 1, north_edge & east_edge);
}

void Grid::ignite(Point centre, float radius) {
  if (shape().size() == 0) return;
  const Disc disc(centre, radius, shape());
  if (!allocated()) allocate();
  disc.tiles().for_each([&](Cell place) {
    const TileId tile = tiling().id(place);
    const CellMask lit = disc.cells(place) & fuel_[tile] & ~flames_[tile];
    if (lit == 0) return;
    hold(tile);
    for_each_bit(lit, [&](std::uint32_t bit) { health_[tile].cells[bit] = 0; });
    front_.insert(tile);
    apply({tile, flames_[tile] | lit, 0});
  });
}

void Grid::douse(Point centre, float radius) {
  if (health_.size() == 0) return;
  const Disc disc(centre, radius, shape());
  const auto douse_tile = [&](TileId tile) {
    if (!health_.holds(tile)) return;
    const CellMask wet = disc.cells(tiling().place(tile)) & fuel_[tile];
    if (wet == 0) return;
    const TileHealth full = full_health(tile);
    for_each_bit(wet, [&](std::uint32_t bit) { health_[tile].cells[bit] = full.cells[bit]; });
    apply({tile, flames_[tile] & ~wet, 0});
    release_if_unharmed(tile);
  };
  // Both ways go in the order of the tiles.
  const Window window = disc.tiles();
  if (window.size() < health_.size()) {
    window.for_each([&](Cell place) { douse_tile(tiling().id(place)); });
  } else {
    health_.tiles().for_each(douse_tile);
  }
}

void Grid::release_if_unharmed(TileId tile) {
  const TileHealth full = full_health(tile);
  bool harmed = false;
  for_each_bit(fuel_[tile],
               [&](std::uint32_t bit) { harmed |= health_[tile].cells[bit] != full.cells[bit]; });
  if (!harmed) health_.release(tile);
}

CellState Grid::state(Cell cell) const {
  if (!allocated() || !shape().contains(cell)) return CellState::unburnt;
  const TileId tile = tiling().id(Tiling::place_of(cell));
  return state_of(Tiling::bit_of(cell), flames_[tile], burnt_[tile]);
}

float Grid::health(Cell cell) const {
  if (!shape().contains(cell)) return rule_.health;
  if (state(cell) == CellState::burnt) return rule_.burnout;
  const TileId tile = tiling().id(Tiling::place_of(cell));
  const bool held =
      allocated() && health_.holds(tile) && has_bit(fuel_[tile], Tiling::bit_of(cell));
  return (held ? health_[tile] : full_health(tile)).cells[Tiling::bit_of(cell)];
}

}  // namespace fuzzysim::fire
