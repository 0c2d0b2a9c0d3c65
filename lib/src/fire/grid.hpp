#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry.hpp"
#include "fire/flames.hpp"
#include "fire/health_store.hpp"
#include "fire/heat.hpp"
#include "fire/tile.hpp"
#include "fire/tile_set.hpp"

namespace fuzzysim::fire {

/// In a tick a cell loses `damage` times the number of cells, among itself and its four edge
/// neighbours, that burned at the tick's start. It burns at a health of 0 or less.
struct Rule {
  float health = 100;    ///< Above 0.
  float damage = 10;     ///< Per tick; 0 or more.
  float burnout = -300;  ///< Below 0. At this health or less a cell is burnt for good.
};

enum class CellState : std::uint8_t { unburnt, burning, burnt };

/// Great damage can take a cell from unburnt to burnt in one change.
struct Change {
  Cell cell;
  CellState from = CellState::unburnt;
  CellState to = CellState::unburnt;

  friend bool operator==(const Change&, const Change&) = default;
};

/// The fire of one run. Many threads may call its const members at once. Until the first ignition
/// it takes no room but a bit a cell for `fireproof`, if that is given.
class Grid {
 public:
  /// Has no cells, so nothing ever burns.
  Grid() = default;
  /// `fireproof` is empty, or has a byte for each cell: where it is not 0 the cell stays unburnt.
  Grid(GridShape shape, Rule rule, std::span<const std::uint8_t> fireproof = {});

  const GridShape& shape() const { return flames_.shape(); }

  void step();

  /// These two act on the cell that holds `centre` and on those whose centre is within `radius`.
  /// Igniting lowers health to 0. Dousing restores it in full, but burnt cells stay burnt.
  void ignite(Point centre, float radius);
  void douse(Point centre, float radius);

  std::uint64_t burning() const { return flames_.count(); }
  std::uint64_t burnt() const { return burnt_count_; }
  /// A cell off the grid is unburnt.
  CellState state(Cell cell) const;
  /// `burnout` for a burnt cell, and full for one that is fireproof or off the grid.
  float health(Cell cell) const;

  /// While tracking is on, changes gather until they are cleared. Those of one step or command
  /// come in a fixed order. They are not part of the hash.
  void track_changes(bool on) { tracking_ = on; }
  std::span<const Change> changes() const { return changes_; }
  void clear_changes() { changes_.clear(); }

  /// 1 for each point in a burning cell, else 0. In both queries outputs must not overlap inputs.
  void burning_at(const float* x, const float* y, float* out, std::size_t n) const {
    flames_.at(x, y, out, n);
  }
  /// For each point the nearest centre of a burning cell that is at most `within` away, or else
  /// (`none`, `none`). A tie goes to the lowest cell index.
  void nearest_burning(const float* x, const float* y, const float* within, float* out_x,
                       float* out_y, float none, std::size_t n) const {
    flames_.nearest(x, y, within, out_x, out_y, none, n);
  }

  template <class Visitor>
  void visit(Visitor& field) const {
    field(flames_);
    field(burnt_);
    field(health_);
  }

 private:
  /// What becomes of a tile's cells.
  struct Outcome {
    TileId tile = 0;
    CellMask burning = 0;
    CellMask burnt_out = 0;
  };

  const Tiling& tiling() const { return flames_.tiling(); }
  bool allocated() const { return !burnt_.empty(); }
  void allocate();
  void heat_front();
  void expose(std::span<Exposure> exposures);
  void apply(const Outcome& outcome);
  void record(const Outcome& outcome);
  void wake_around(TileId tile, CellMask lit);
  void release_if_unharmed(TileId tile);

  Rule rule_;
  Flames flames_;
  std::vector<CellMask> fuel_;  ///< Cells that are neither fireproof nor burnt.
  std::vector<CellMask> burnt_;
  std::uint64_t burnt_count_ = 0;
  HealthStore health_;
  TileSet front_;  ///< Includes every tile with fuel that burns or lies beside a burning cell.

  std::vector<Outcome> outcomes_;  ///< Scratch space of a step.
  bool tracking_ = false;
  std::vector<Change> changes_;
};

}  // namespace fuzzysim::fire
