#include "fire/flames.hpp"

#include <algorithm>
#include <cassert>

#include "fire/disc.hpp"

namespace fuzzysim::fire {

Flames::Flames(GridShape shape) : shape_(shape), tiling_(shape) {
  assert(shape.cols <= GridShape::max_side && shape.rows <= GridShape::max_side);
  levels_[0] = {tiling_.cols(), tiling_.rows(), 0};
  for (; levels_[top_level_].size() > 1; ++top_level_) {
    const Level& finer = levels_[top_level_];
    levels_[top_level_ + 1] = {(finer.cols + 1) / 2, (finer.rows + 1) / 2,
                               finer.first + finer.size()};
  }
}

void Flames::allocate() {
  masks_.resize(tiling_.size());
  inside_.resize(levels_[top_level_].first + 1);
  around_.resize(inside_.size());
}

bool Flames::contains(Cell cell) const {
  return count_ > 0 && shape_.contains(cell) &&
         has_bit(masks_[tiling_.id(Tiling::place_of(cell))], Tiling::bit_of(cell));
}

void Flames::set(TileId tile, CellMask burning) {
  const CellMask before = masks_[tile];
  masks_[tile] = burning;
  count_ += count_cells(burning) - count_cells(before);
  if ((before == 0) != (burning == 0)) count_tile(tiling_.place(tile), before == 0 ? 1 : -1);
}

void Flames::count_tile(Cell place, int change) {
  const auto add = [change](std::uint8_t& count) {
    count = static_cast<std::uint8_t>(count + change);
  };
  for (int k = 0; k <= top_level_; ++k) {
    const Level& level = levels_[k];
    const Cell region{place.col >> k, place.row >> k};
    std::uint8_t& quarters = inside_[level.index(region)];
    const bool had_fire = quarters != 0;
    add(quarters);
    if (had_fire == (quarters != 0)) return;
    const Window neighbours{
        {std::max(region.col - 1, 0), std::max(region.row - 1, 0)},
        {std::min(region.col + 1, level.cols - 1), std::min(region.row + 1, level.rows - 1)}};
    neighbours.for_each([&](Cell neighbour) { add(around_[level.index(neighbour)]); });
  }
}

}  // namespace fuzzysim::fire
