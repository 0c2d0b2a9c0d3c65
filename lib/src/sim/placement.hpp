#pragma once

#include "sim/places.hpp"

namespace fuzzysim::sim {

/// Finds open ground for the newborn of one kind.
class Placer {
 public:
  Placer(const Run& run, const model::Kind& kind);

  /// Ends the run if there is none.
  Point place(const Birth& birth) const;

 private:
  Point candidate(const Birth& birth, std::uint32_t attempt) const;
  bool has_elbow_room(Point point) const;

  const Run& run_;
  const model::Kind& kind_;
  RandomStream stream_;
  nav::Region main_region_;
};

}  // namespace fuzzysim::sim
