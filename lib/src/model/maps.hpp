// Laying grids from files over the world.
#pragma once

#include <optional>
#include <vector>

#include "model/binding.hpp"

namespace fuzzysim::model {

/// Finds the grid that sets the world's place, and its size and cell unless they are stated: the
/// first ESRI grid that the spec names, or else its first picture or map.
std::shared_ptr<const raster::Raster> leading_grid(Binding& binding);

/// A file's grid on the world, once the world's size is known. It must cover all of it.
std::optional<raster::Overlay> overlay_of(Binding& binding, const Node& file);

/// A list of numbers and ranges.
class ValueSet {
 public:
  ValueSet(Binding& binding, const Node& list);
  bool contains(float value) const;
  /// Whether each of its ranges is within one of these.
  bool covers(const ValueSet& other) const;

 private:
  std::vector<Point> ranges_;
};

/// The cells of an area's `file` that have one of its `values`.
std::optional<nav::Area> area_in_file(Binding& binding, const Node& area);

}  // namespace fuzzysim::model
