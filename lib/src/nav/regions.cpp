#include "nav/regions.hpp"

#include <algorithm>
#include <bit>

#include "nav/disjoint_sets.hpp"

namespace fuzzysim::nav {
namespace {

Region region_of_set(std::size_t set) { return static_cast<Region>(set + 1); }

Cell corner_of(Cell place) { return {place.col * Tile::side, place.row * Tile::side}; }

/// Returns whether there were any.
bool report_differences(Cell corner, Tile::Rows before, Tile::Rows after,
                        FunctionRef<void(Cell)> on_change) {
  bool any = false;
  for (std::int32_t row = 0; row < Tile::side; ++row) {
    for (BitGrid::Word bits = before[row] ^ after[row]; bits != 0; bits &= bits - 1) {
      on_change({corner.col + std::countr_zero(bits), corner.row + row});
      any = true;
    }
  }
  return any;
}

/// Returns whether that changed the target.
bool overwrite(std::vector<Tile::Link>& target, const std::vector<Tile::Link>& source) {
  if (target == source) return false;
  target = source;
  return true;
}

Tile::Rows rows_of(const BitGrid& grid, Cell place) {
  return Tile::Rows(grid.word_at(corner_of(place)), Tile::side);
}

}  // namespace

Regions::Regions(const BitGrid& open)
    : tiling_{(open.cols() + Tile::side - 1) / Tile::side,
              (open.rows() + Tile::side - 1) / Tile::side},
      tiles_(tiling_.size()),
      sole_region_(tiling_.size()) {
  for (std::int32_t row = 0; row < tiling_.rows; ++row) {
    for (std::int32_t col = 0; col < tiling_.cols; ++col) {
      reread({col, row}, rows_of(open, {col, row}));
    }
  }
  join_pieces();
  find_largest();
}

void Regions::touch(Cell cell) {
  LinkedTile& linked = tiles_[tile_of(cell)];
  if (!linked.touched) touched_.push_back({cell.col / Tile::side, cell.row / Tile::side});
  linked.touched = true;
}

void Regions::update(const BitGrid& open, FunctionRef<void(Cell)> on_change) {
  if (touched_.empty()) return;
  bool same_links = true;
  for (const Cell place : touched_) {
    LinkedTile& linked = tiles_[tiling_.index(place)];
    linked.touched = false;
    const Tile::Rows rows = rows_of(open, place);
    if (!report_differences(corner_of(place), linked.tile.rows(), rows, on_change)) continue;
    if (same_links) count_cells(linked, -1);
    if (reread(place, rows)) same_links = false;
    if (same_links) count_cells(linked, +1);
  }
  touched_.clear();
  if (!same_links) join_pieces();
  find_largest();
}

Region Regions::look_up(std::size_t tile, Cell cell) const {
  const LinkedTile& linked = tiles_[tile];
  const Cell within{cell.col % Tile::side, cell.row % Tile::side};
  if (!linked.tile.is_open(within)) return Region::none;
  return region_of_set(set_of_piece_[linked.first_piece + linked.tile.piece_at(within)]);
}

/// Returns whether the number of pieces or any link changed.
bool Regions::reread(Cell place, Tile::Rows rows) {
  Tile& tile = tiles_[tiling_.index(place)].tile;
  const std::size_t pieces_before = tile.piece_sizes().size();
  tile.assign(rows);
  bool changed = tile.piece_sizes().size() != pieces_before;
  changed |= relink_east(place);
  changed |= relink_east({place.col - 1, place.row});
  changed |= relink_north(place);
  changed |= relink_north({place.col, place.row - 1});
  return changed;
}

bool Regions::relink_east(Cell place) {
  if (place.col < 0 || place.col + 1 == tiling_.cols) return false;
  const std::size_t index = tiling_.index(place);
  tiles_[index].tile.find_links_east(tiles_[index + 1].tile, fresh_links_);
  return overwrite(tiles_[index].east, fresh_links_);
}

bool Regions::relink_north(Cell place) {
  if (place.row < 0 || place.row + 1 == tiling_.rows) return false;
  const std::size_t index = tiling_.index(place);
  tiles_[index].tile.find_links_north(tiles_[index + tiling_.cols].tile, fresh_links_);
  return overwrite(tiles_[index].north, fresh_links_);
}

void Regions::count_cells(const LinkedTile& linked, int sign) {
  std::size_t piece = linked.first_piece;
  for (const std::uint16_t size : linked.tile.piece_sizes()) {
    set_sizes_[set_of_piece_[piece++]] += sign * size;
  }
}

void Regions::join_pieces() {
  std::uint32_t pieces = 0;
  for (LinkedTile& linked : tiles_) {
    linked.first_piece = pieces;
    pieces += static_cast<std::uint32_t>(linked.tile.piece_sizes().size());
  }
  set_of_piece_.resize(pieces);
  DisjointSets<std::uint32_t> sets(set_of_piece_);
  for (std::size_t i = 0; i < tiles_.size(); ++i) {
    const auto join = [&](const std::vector<Tile::Link>& links, std::size_t neighbour) {
      for (const Tile::Link link : links) {
        sets.join(tiles_[i].first_piece + link.here, tiles_[neighbour].first_piece + link.there);
      }
    };
    join(tiles_[i].east, i + 1);
    join(tiles_[i].north, i + tiling_.cols);
  }
  set_sizes_.assign(sets.number(), 0);
  summarise_tiles();
}

void Regions::summarise_tiles() {
  for (std::size_t i = 0; i < tiles_.size(); ++i) {
    count_cells(tiles_[i], +1);
    const auto sets = std::span(set_of_piece_)
                          .subspan(tiles_[i].first_piece, tiles_[i].tile.piece_sizes().size());
    const bool sole = !sets.empty() && std::equal(sets.begin() + 1, sets.end(), sets.begin());
    sole_region_[i] = sole ? region_of_set(sets.front()) : Region::none;
  }
}

void Regions::find_largest() {
  const auto largest = std::max_element(set_sizes_.begin(), set_sizes_.end());
  largest_ = set_sizes_.empty() ? Region::none : region_of_set(largest - set_sizes_.begin());
}

}  // namespace fuzzysim::nav
