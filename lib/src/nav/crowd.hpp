#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry.hpp"
#include "core/workers.hpp"
#include "nav/crowd_layout.hpp"
#include "nav/crowd_row.hpp"

namespace fuzzysim::nav {

/// The walkers of one kind.
struct Bodies {
  std::span<const float> x;
  std::span<const float> y;
  float radius = 0;
};

/// Keeps walkers apart. It carries nothing from one build to the next but memory.
class Crowd {
 public:
  /// Works out every push. Positions may lie off the map, and may change once this returns.
  void build(std::span<const Bodies> groups, Point world_size, Workers& workers);

  /// What would take a body out of overlap: the sum, over the bodies that overlap it, of half the
  /// overlap along the line between their centres. The sum is in whole numbers, so no order affects
  /// it. Bodies on the very same spot have no such line, so each is nudged in a direction that its
  /// index decides. Many threads may ask at once.
  Point push(std::size_t group, std::size_t index) const {
    return pushes_[first_body_[group] + index];
  }

 private:
  /// Consecutive bodies of one group.
  struct Batch {
    Bodies bodies;
    std::uint32_t first_body = 0;
  };
  /// A body on its way from its batch to a row.
  struct Parcel {
    static constexpr std::uint16_t guest = 0xFFFF;

    Point position;
    std::uint16_t col = 0;
    std::uint16_t in_batch = guest;
  };

  void cut_into_batches(std::span<const Bodies> groups);
  void deal_to_rows(std::size_t batch);
  std::span<const Parcel> parcels(std::size_t batch, std::size_t row) const;
  std::size_t fullest_row() const;
  void sort_by_col(std::size_t row, CrowdRow& sorted) const;

  std::vector<std::uint32_t> first_body_;  ///< By group.
  std::vector<Point> pushes_;              ///< By body.

  CrowdLayout layout_;
  std::vector<Batch> batches_;
  std::vector<Parcel> parcels_;  ///< By batch, then by row. A batch has room for two a body.
  std::vector<std::uint32_t> parcel_ends_;  ///< For each batch and row.
  std::vector<CrowdRow> sorted_;            ///< By worker.
};

}  // namespace fuzzysim::nav
