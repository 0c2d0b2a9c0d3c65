#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "fire/tile.hpp"
#include "fire/tile_set.hpp"

namespace fuzzysim::fire {

/// The health of the tiles that fire has touched. No other tile takes any room.
class HealthStore {
 public:
  using Slot = std::uint32_t;

  HealthStore() = default;
  explicit HealthStore(std::size_t tiles) : slot_of_(tiles, no_slot), tiles_(tiles) {}

  bool holds(TileId tile) const { return slot_of_[tile] != no_slot; }
  const TileSet& tiles() const { return tiles_; }
  std::size_t size() const { return slots_.size() - free_.size(); }

  /// Of a tile that is held.
  Slot slot(TileId tile) const { return slot_of_[tile]; }
  std::span<TileHealth> slots() { return slots_; }
  TileHealth& operator[](TileId tile) { return slots_[slot(tile)]; }
  const TileHealth& operator[](TileId tile) const { return slots_[slot(tile)]; }

  /// Of a tile that is not held. Its slot lasts until it is released.
  void hold(TileId tile, const TileHealth& full) {
    if (free_.empty()) {
      slot_of_[tile] = static_cast<Slot>(slots_.size());
      slots_.emplace_back();
    } else {
      slot_of_[tile] = free_.back();
      free_.pop_back();
    }
    (*this)[tile] = full;
    tiles_.insert(tile);
  }

  void release(TileId tile) {
    free_.push_back(slot(tile));
    slot_of_[tile] = no_slot;
    tiles_.erase(tile);
  }

  template <class Visitor>
  void visit(Visitor& field) const {
    tiles_.for_each([&](TileId tile) {
      field(tile);
      field(std::span<const float>((*this)[tile].cells));
    });
  }

 private:
  static constexpr Slot no_slot = ~Slot{0};

  std::vector<Slot> slot_of_;
  std::vector<TileHealth> slots_;
  std::vector<Slot> free_;
  TileSet tiles_;
};

}  // namespace fuzzysim::fire
