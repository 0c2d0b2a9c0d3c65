// What a square of the map must tell of itself for regions to be found without reading its cells.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "core/geometry.hpp"

namespace fuzzysim::nav {

/// A set of cells with paths between them all. It is named after its first cell, so the name
/// depends on the map alone and not on how the map came about.
enum class Region : std::uint32_t { none = 0 };

/// The name of a region whose southmost row starts at this cell.
constexpr Region region_from(Cell first) {
  return static_cast<Region>(first.row * GridShape::max_side + first.col + 1);
}

/// A set of the edges of a square.
using Edges = std::uint8_t;

constexpr Edges make_edges(bool west, bool east, bool south, bool north) {
  return static_cast<Edges>((west ? 1 : 0) | (east ? 2 : 0) | (south ? 4 : 0) | (north ? 8 : 0));
}

/// Open cells that are connected within a square. One that reaches no edge is a whole region.
struct Piece {
  Region name{std::numeric_limits<std::uint32_t>::max()};  ///< As if it were a whole region.
  std::int32_t cells = 0;
  Edges edges = 0;

  void absorb(const Piece& other) {
    name = std::min(name, other.name);
    cells += other.cells;
    edges |= other.edges;
  }
};

constexpr Piece larger(const Piece& a, const Piece& b) {
  return a.cells > b.cells || (a.cells == b.cells && a.name < b.name) ? a : b;
}

using PieceIndex = std::uint16_t;

/// Two pieces that touch across the edge between two squares.
struct Link {
  PieceIndex here;
  PieceIndex there;
  friend bool operator==(Link, Link) = default;
};

/// Drops the repeats that arise where obstacles merely interrupt an edge.
inline void add_link(std::vector<Link>& links, Link link) {
  if (links.empty() || links.back() != link) links.push_back(link);
}

enum class Towards : std::uint8_t { east, north };

constexpr Cell neighbour(Cell place, Towards side, std::int32_t steps = 1) {
  return side == Towards::east ? Cell{place.col + steps, place.row}
                               : Cell{place.col, place.row + steps};
}

struct Outline {
  std::vector<Piece> pieces;
  std::vector<Link> east;
  std::vector<Link> north;
  Piece largest_enclosed;  ///< Of the whole regions that are left out of `pieces`.

  std::vector<Link>& links(Towards side) { return side == Towards::east ? east : north; }
  const std::vector<Link>& links(Towards side) const {
    return side == Towards::east ? east : north;
  }
};

/// The outlines of equal squares that cover the map. A "place" is the position of one of them.
struct Outlines {
  GridShape places;
  std::vector<Outline> items;

  Outline& operator[](Cell place) { return items[places.index(place)]; }
  const Outline& operator[](Cell place) const { return items[places.index(place)]; }
};

}  // namespace fuzzysim::nav
