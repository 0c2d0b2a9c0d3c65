// What the options add to the classic rule.
#include <algorithm>
#include <limits>
#include <utility>

#include "core/maths.hpp"
#include "fire/grid.hpp"
#include "fire/prefetch.hpp"

namespace fuzzysim::fire {
namespace {

Leaning leaning_of(const Rule& rule, Wind wind, float cell) {
  // Beyond this, a weight times a slope could pass the range of a float.
  constexpr double strongest = 20;
  constexpr double root_half = 0.7071067811865476;
  Leaning leaning{rule.neighbours};
  for (int side = 0; side < rule.neighbours; ++side) {
    const bool is_corner = side >= 4;
    const double per_cell = is_corner ? root_half : 1;
    const double along =
        -(double{wind.x} * sides[side].col + double{wind.y} * sides[side].row) * per_cell;
    leaning.weights[side] = static_cast<float>(
        (is_corner ? 0.5 : 1) * maths::exp(std::clamp(along, -strongest, strongest)));
    leaning.per_metre_up[side] = static_cast<float>(rule.slope * per_cell / cell);
  }
  return leaning;
}

void find_burning_neighbours(const Flames& flames, int neighbours, LeaningExposure& exposure) {
  const TileId tile = exposure.tile;
  const TileId south = tile - flames.tiling().stride();
  const TileId north = tile + flames.tiling().stride();
  const auto west_of = [&](TileId at) { return from_west(flames[at], flames[at - 1]); };
  const auto east_of = [&](TileId at) { return from_east(flames[at], flames[at + 1]); };
  std::array<CellMask, 8>& from = exposure.from;
  from = {};
  exposure.own = flames[tile];
  if (neighbours == 0) return;
  from[0] = west_of(tile);
  from[1] = east_of(tile);
  from[2] = from_south(flames[tile], flames[south]);
  from[3] = from_north(flames[tile], flames[north]);
  if (neighbours == 4) return;
  from[4] = from_south(from[0], west_of(south));
  from[5] = from_south(from[1], east_of(south));
  from[6] = from_north(from[0], west_of(north));
  from[7] = from_north(from[1], east_of(north));
}

/// Returns the cells that are still exposed.
CellMask confine(LeaningExposure& exposure, CellMask cells) {
  CellMask exposed = exposure.own &= cells;
  for (CellMask& side : exposure.from) exposed |= side &= cells;
  return exposed;
}

}  // namespace

TileHealth Grid::full_health(TileId tile) const {
  TileHealth full;
  full.cells.fill(rule_.health);
  if (land_.classes.empty() && rule_.variation == 0) return full;
  const Cell place = tiling().place(tile);
  const Cell first = Tiling::cell(place, 0);
  const std::int32_t rows =
      land_.classes.empty() ? 0 : std::min(tile_side, shape().rows - first.row);
  const std::int32_t cols = std::min(tile_side, shape().cols - first.col);
  for (std::int32_t row = 0; row < rows; ++row) {
    const std::uint8_t* classes = &land_.classes[shape().index({first.col, first.row + row})];
    for (std::int32_t col = 0; col < cols; ++col)
      full.cells[row * tile_side + col] = land_.healths[classes[col]];
  }
  if (rule_.variation == 0) return full;
  const RandomStream stream(land_.seed, purpose_of("fire.variation"));
  const EntityKey key{std::uint64_t{static_cast<std::uint32_t>(place.row)} << 32 |
                      static_cast<std::uint32_t>(place.col)};
  for (std::uint32_t bit = 0; bit < tile_cells; bit += 4) {
    const Draw draw = stream.draw(key, 0, bit);
    for (std::uint32_t i = 0; i < draw.size(); ++i)
      full.cells[bit + i] *= 1 + rule_.variation * (2 * unit_float(draw[i]) - 1);
  }
  return full;
}

void Grid::lay_out(TileId tile) {
  health_.hold(tile, full_health(tile));
  if (rule_.slope == 0) return;
  reliefs_.resize(health_.slots().size());
  const Cell first = Tiling::cell(tiling().place(tile), 0);
  std::array<float, Relief::side> xs;
  std::array<float, Relief::side> ys;
  for (std::int32_t i = 0; i < Relief::side; ++i) {
    const Point centre = shape().centre({first.col + i - 1, first.row + i - 1});
    xs[i] = centre.x;
    ys[i] = centre.y;
  }
  land_.heights(xs, ys, reliefs_[health_.slot(tile)].heights.data());
}

CellMask Grid::within_budget(TileId tile, std::size_t first) const {
  const auto count = static_cast<std::int64_t>(shape().size());
  const auto budget = static_cast<std::int64_t>(rule_.budget);
  const auto before = [](std::int64_t col) {
    return (CellMask{1} << std::clamp<std::int64_t>(col, 0, tile_side)) - 1;
  };
  const Cell corner = Tiling::cell(tiling().place(tile), 0);
  CellMask cells = 0;
  for (std::int32_t row = 0; row < tile_side; ++row) {
    const auto start = static_cast<std::int64_t>(first) -
                       static_cast<std::int64_t>(shape().index({corner.col, corner.row + row}));
    cells |= ((before(start + budget) & ~before(start)) | before(start + budget - count))
             << (row * tile_side);
  }
  return cells;
}

void Grid::heat_leaning_front(Tick now, Wind wind) {
  const Leaning leaning = leaning_of(rule_, wind, shape().cell);
  const std::size_t cells = shape().size();
  const bool rationed = rule_.budget > 0 && rule_.budget < cells;
  const std::size_t first = std::uint64_t{now} * rule_.budget % cells;
  const float boost = rationed ? static_cast<float>(cells) / static_cast<float>(rule_.budget) : 1;
  const float damage = std::min(rule_.damage * boost, std::numeric_limits<float>::max());

  std::array<LeaningExposure, 32> batch;
  std::size_t count = 0;
  const auto expose_batch = [&] {
    const auto exposures = std::span(batch).first(std::exchange(count, 0));
    deal_leaning_damage(exposures, health_.slots(), reliefs_, leaning, damage, rule_.burnout);
    for (const LeaningExposure& exposure : exposures)
      conclude(exposure.tile, exposure.lit, exposure.spent);
  };
  front_.for_each([&](TileId tile) {
    LeaningExposure& exposure = batch[count];
    exposure.tile = tile;
    find_burning_neighbours(flames_, rule_.neighbours, exposure);
    if (confine(exposure, fuel_[tile]) == 0) return front_.erase(tile);
    if (rationed && confine(exposure, within_budget(tile, first)) == 0) return;
    hold(tile);
    exposure.slot = health_.slot(tile);
    prefetch(health_[tile].cells);
    if (!reliefs_.empty()) prefetch(reliefs_[exposure.slot].heights);
    if (++count == batch.size()) expose_batch();
  });
  expose_batch();
}

void Grid::regrow(Tick now) {
  for (; regrown_ < ashes_.size() && ashes_[regrown_].due <= now; ++regrown_) {
    const Ashes ashes = ashes_[regrown_];
    const TileId tile = ashes.tile;
    burnt_[tile] &= ~ashes.cells;
    burnt_count_ -= count_cells(ashes.cells);
    fuel_[tile] |= ashes.cells;
    front_.insert(tile);
    const TileHealth full = full_health(tile);
    for_each_bit(ashes.cells, [&](std::uint32_t bit) {
      if (health_.holds(tile)) health_[tile].cells[bit] = full.cells[bit];
      if (tracking_)
        changes_.push_back(
            {Tiling::cell(tiling().place(tile), bit), CellState::burnt, CellState::unburnt});
    });
    if (health_.holds(tile) && flames_[tile] == 0) release_if_unharmed(tile);
  }
  if (2 * regrown_ <= ashes_.size()) return;
  ashes_.erase(ashes_.begin(),
               ashes_.begin() + static_cast<std::ptrdiff_t>(std::exchange(regrown_, 0)));
}

}  // namespace fuzzysim::fire
