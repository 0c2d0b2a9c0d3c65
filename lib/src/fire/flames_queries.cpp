// What agents ask of the flames. A coarse map first rules out all who are far from any.
#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "fire/disc.hpp"
#include "fire/flames.hpp"
#include "fire/region_map.hpp"

namespace fuzzysim::fire {
namespace {

/// So many points share the choice of a map, by the longest of their limits.
constexpr std::size_t block_size = 256;
/// A map of no more regions than this stays in a near cache.
constexpr std::size_t most_regions = std::size_t{1} << 16;

/// Orders cells by their distance, then by their index.
class Rank {
 public:
  /// Loses to every cell that is no further.
  explicit Rank(float squared_distance) : Rank(squared_distance, {no_cell, no_cell}) {}
  Rank(float squared_distance, Cell cell)
      : bits_((std::uint64_t{std::bit_cast<std::uint32_t>(squared_distance)} << 32) |
              static_cast<std::uint32_t>(cell.row) << 16 | static_cast<std::uint32_t>(cell.col)) {}

  float squared_distance() const {
    return std::bit_cast<float>(static_cast<std::uint32_t>(bits_ >> 32));
  }
  std::optional<Cell> cell() const {
    const Cell cell{static_cast<std::uint16_t>(bits_), static_cast<std::uint16_t>(bits_ >> 16)};
    return cell.col == no_cell ? std::nullopt : std::optional(cell);
  }
  void lower_to(Rank other) { bits_ = std::min(bits_, other.bits_); }

 private:
  static constexpr std::int32_t no_cell = 0xFFFF;
  static_assert(GridShape::max_side < no_cell);

  std::uint64_t bits_;
};

}  // namespace

/// Descends through the regions that hold fire, the nearer first.
class Flames::Search {
 public:
  Search(const Flames& flames, Point from, float within)
      : flames_(flames), from_(from), best_(within * within) {
    const Window tiles = tiles_around(from, within, flames.shape_);
    const std::int32_t span =
        std::max(tiles.high.col - tiles.low.col, tiles.high.row - tiles.low.row);
    const int level =
        std::min(static_cast<int>(std::bit_width(static_cast<unsigned>(span))), flames.top_level_);
    search_four(level, {tiles.low.col >> level, tiles.low.row >> level});
  }

  std::optional<Cell> nearest() const { return best_.cell(); }

 private:
  /// Along one axis, the squared distance to the centres of a region's cells. It rounds as the
  /// distance to a cell does, so it never exceeds one.
  float squared_gap(float from, int level, std::int32_t region) const {
    const std::int32_t side = tile_side << level;
    const Point ends = flames_.shape_.centre({region * side, region * side + side - 1});
    const float gap = std::max({ends.x - from, from - ends.y, 0.0F});
    return gap * gap;
  }

  /// The 2 x 2 regions from `low`.
  void search_four(int level, Cell low) {
    const std::array across{squared_gap(from_.x, level, low.col),
                            squared_gap(from_.x, level, low.col + 1)};
    const std::array along{squared_gap(from_.y, level, low.row),
                           squared_gap(from_.y, level, low.row + 1)};
    const int nearest = (across[1] < across[0] ? 1 : 0) + (along[1] < along[0] ? 2 : 0);
    const Level& map = flames_.levels_[level];
    for (int turn = 0; turn < 4; ++turn) {
      const int east = (turn ^ nearest) % 2;
      const int north = (turn ^ nearest) / 2;
      const Cell region{low.col + east, low.row + north};
      if (region.col >= map.cols || region.row >= map.rows) continue;
      if (flames_.inside_[map.index(region)] == 0) continue;
      if (!(across[east] + along[north] <= best_.squared_distance())) continue;
      if (level == 0) {
        search_tile(region);
      } else {
        search_four(level - 1, {region.col * 2, region.row * 2});
      }
    }
  }

  void search_tile(Cell place) {
    Rank best = best_;
    for_each_bit(flames_[flames_.tiling_.id(place)], [&](std::uint32_t bit) {
      const Cell cell = Tiling::cell(place, bit);
      const float squared = squared_length(flames_.shape_.centre(cell) - from_);
      best.lower_to({squared, cell});
    });
    best_ = best;
  }

  const Flames& flames_;
  Point from_;
  Rank best_;
};

/// Calls `visit(i)` for each point that may have fire within `reach`.
template <class Visit>
void Flames::for_each_suspect(const float* x, const float* y, std::size_t n, float reach,
                              Visit visit) const {
  const auto side = [&](int k) { return static_cast<float>(tile_side << k) * shape_.cell; };
  const float least_side = with_margin(reach, shape_);
  int k = 0;
  while (k < top_level_ && !(side(k) >= least_side && levels_[k].size() <= most_regions)) ++k;

  const RegionMap map{&around_[levels_[k].first], levels_[k].cols, levels_[k].rows, 1 / side(k)};
  for (std::size_t first = 0; first < n; first += RegionMap::max_points) {
    for_each_bit(map.marked(x + first, y + first, std::min(RegionMap::max_points, n - first)),
                 [&](std::uint32_t bit) { visit(first + bit); });
  }
}

void Flames::at(const float* x, const float* y, float* out, std::size_t n) const {
  std::fill_n(out, n, 0.0F);
  if (count_ == 0) return;
  for_each_suspect(x, y, n, 0, [&](std::size_t i) {
    out[i] = contains(shape_.cell_at({x[i], y[i]})) ? 1 : 0;
  });
}

void Flames::nearest(const float* x, const float* y, const float* within, float* out_x,
                     float* out_y, float none, std::size_t n) const {
  std::fill_n(out_x, n, none);
  std::fill_n(out_y, n, none);
  if (count_ == 0) return;
  for (std::size_t first = 0; first < n; first += block_size) {
    const std::size_t count = std::min(block_size, n - first);
    const float reach = longest_reach(within + first, count);
    for_each_suspect(x + first, y + first, count, reach, [&](std::size_t in_block) {
      const std::size_t i = first + in_block;
      if (!(within[i] >= 0)) return;
      if (const std::optional<Cell> cell = Search(*this, {x[i], y[i]}, within[i]).nearest()) {
        out_x[i] = shape_.centre(*cell).x;
        out_y[i] = shape_.centre(*cell).y;
      }
    });
  }
}

}  // namespace fuzzysim::fire
