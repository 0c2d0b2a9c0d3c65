#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "fire/tile.hpp"

namespace fuzzysim::fire {

/// A set of tiles that is listed in order, at a cost that follows its members and not the map.
class TileSet {
 public:
  TileSet() = default;
  explicit TileSet(std::size_t tiles) : words_(tiles / 64 + 1), used_(words_.size() / 64 + 1) {}

  void insert(TileId tile) {
    words_[tile / 64] |= bit(tile);
    used_[tile / 64 / 64] |= bit(tile / 64);
  }
  void erase(TileId tile) {
    words_[tile / 64] &= ~bit(tile);
    if (words_[tile / 64] == 0) used_[tile / 64 / 64] &= ~bit(tile / 64);
  }

  /// `visit` may erase the tile that it is given.
  template <class Visit>
  void for_each(Visit visit) const {
    for (TileId group = 0; group < used_.size(); ++group) {
      for_each_bit(used_[group], [&](std::uint32_t in_group) {
        const TileId word = group * 64 + in_group;
        for_each_bit(words_[word], [&](std::uint32_t in_word) { visit(word * 64 + in_word); });
      });
    }
  }

 private:
  static std::uint64_t bit(TileId index) { return std::uint64_t{1} << (index % 64); }

  std::vector<std::uint64_t> words_;  ///< A bit for each tile.
  std::vector<std::uint64_t> used_;   ///< A bit for each word that is not zero.
};

}  // namespace fuzzysim::fire
