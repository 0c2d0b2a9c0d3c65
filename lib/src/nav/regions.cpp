#include "nav/regions.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace fuzzysim::nav {
namespace {

Outlines outlines_covering(std::int32_t cols, std::int32_t rows, std::int32_t side) {
  const GridShape places{(cols + side - 1) / side, (rows + side - 1) / side};
  return {places, std::vector<Outline>(places.size())};
}

Cell corner_of(Cell place) { return {place.col * Tile::side, place.row * Tile::side}; }

Tile::Rows rows_of(const BitGrid& grid, Cell place) {
  return Tile::Rows(grid.word_at(corner_of(place)), Tile::side);
}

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

/// Calls `body(place, edge)` for each edge between a changed square and another. An edge belongs
/// to the square west or south of it.
template <class Body>
void for_each_edge(const GridShape& places, const std::vector<Cell>& changed, Body body) {
  for (const Cell place : changed) {
    for (const Towards edge : {Towards::east, Towards::north}) {
      if (places.contains(neighbour(place, edge))) body(place, edge);
      if (places.contains(neighbour(place, edge, -1))) body(neighbour(place, edge, -1), edge);
    }
  }
}

void replace_by_parents(std::vector<Cell>& places) {
  std::transform(places.begin(), places.end(), places.begin(), Block::parent_of);
  std::sort(places.begin(), places.end(),
            [](Cell a, Cell b) { return std::tie(a.row, a.col) < std::tie(b.row, b.col); });
  places.erase(std::unique(places.begin(), places.end()), places.end());
}

}  // namespace

Regions::Regions(const BitGrid& open)
    : tile_outlines_(outlines_covering(open.cols(), open.rows(), Tile::side)),
      is_touched_(tile_outlines_.places.cols, tile_outlines_.places.rows) {
  GridShape places = tile_outlines_.places;
  if (places.size() == 0) return;
  tiles_.resize(places.size());
  for (std::int32_t row = 0; row < places.rows; ++row) {
    for (std::int32_t col = 0; col < places.cols; ++col) read_tile(open, {col, row});
  }
  while (levels_.empty() || places.size() > 1) {
    Level& level = levels_.emplace_back();
    level.outlines = outlines_covering(places.cols, places.rows, Block::side);
    places = level.outlines.places;
    level.blocks.resize(places.size());
  }
  pass_changes_up();
}

void Regions::touch(Cell cell) {
  const Cell place = tile_of(cell);
  if (is_touched_.test(place)) return;
  is_touched_.set(place);
  touched_.push_back(place);
}

void Regions::update(const BitGrid& open, FunctionRef<void(Cell)> on_change) {
  for (const Cell place : touched_) {
    is_touched_.clear(place);
    if (report_differences(corner_of(place), tile(place).rows(), rows_of(open, place), on_change)) {
      read_tile(open, place);
    }
  }
  touched_.clear();
  if (!changed_.empty()) pass_changes_up();
}

Region Regions::at(Cell cell) const {
  const Cell tile_place = tile_of(cell);
  Cell place = Block::parent_of(tile_place);
  const Block& lowest = levels_.front().block(place);
  Block::Fate fate;
  // Most tiles are all joined up within their block, which spares a look at their cells.
  if (const std::optional<Block::Fate>& common = lowest.common_fate(tile_place)) {
    fate = *common;
  } else {
    const Cell within{cell.col % Tile::side, cell.row % Tile::side};
    if (!tile(tile_place).is_open(within)) return Region::none;
    fate = lowest.fate(tile_place, tile(tile_place).piece_at(within));
  }
  for (auto level = levels_.begin() + 1; fate.region == Region::none; ++level) {
    fate = level->block(Block::parent_of(place)).fate(place, fate.piece);
    place = Block::parent_of(place);
  }
  return fate.region;
}

Region Regions::largest() const {
  if (levels_.empty()) return Region::none;
  const Piece& piece = levels_.back().outlines.items.front().largest_enclosed;
  return piece.cells > 0 ? piece.name : Region::none;
}

void Regions::read_tile(const BitGrid& open, Cell place) {
  tiles_[tile_outlines_.places.index(place)].assign(rows_of(open, place), corner_of(place),
                                                    tile_outlines_[place].pieces);
  changed_.push_back(place);
}

void Regions::pass_changes_up() {
  for_each_edge(tile_outlines_.places, changed_, [&](Cell place, Towards edge) {
    tile(place).find_links(edge, tile(neighbour(place, edge)), tile_outlines_[place].links(edge));
  });
  const Outlines* children = &tile_outlines_;
  for (Level& level : levels_) {
    Outlines& outlines = level.outlines;
    replace_by_parents(changed_);
    for (const Cell place : changed_) {
      level.blocks[outlines.places.index(place)].assign(*children, place, outlines[place],
                                                        scratch_);
    }
    for_each_edge(outlines.places, changed_, [&](Cell place, Towards edge) {
      level.block(place).find_links(*children, place, edge, level.block(neighbour(place, edge)),
                                    outlines[place].links(edge));
    });
    children = &outlines;
  }
  changed_.clear();
}

}  // namespace fuzzysim::nav
