#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry.hpp"
#include "core/workers.hpp"
#include "nav/crowd_cells.hpp"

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
  /// Copies the positions, which may lie off the map.
  void build(std::span<const Bodies> groups, Point world_size, Workers& workers);

  /// What would take a body out of overlap: the sum, over the bodies that overlap it, of half the
  /// overlap along the line between their centres. Bodies on the very same spot add nothing. The
  /// sum is in whole numbers, so no order affects it. Many threads may ask at once; nearly always
  /// this only reads what build has worked out, so a form for blocks would be no faster.
  Point push(std::size_t group, std::size_t index) const {
    const Answer& answer = answers_[first_body_[group] + index];
    return answer.put_off == no_place ? answer.push : cells_.push(answer.put_off);
  }

 private:
  static constexpr std::uint32_t no_place = ~std::uint32_t{0};

  struct Answer {
    Point push;
    std::uint32_t put_off = no_place;  ///< The body's place, if its push is yet to be worked out.
  };
  /// Consecutive bodies of one group: a task of the first pass.
  struct Batch {
    Bodies bodies;
    std::uint32_t first_body = 0;
  };
  /// A body on its way from its batch to its band.
  struct Parcel {
    Point position;
    std::uint32_t body = 0;
    std::uint32_t cell = 0;
  };
  /// Consecutive rows of cells: a task of the second pass.
  struct Band {
    std::int32_t first_row = 0;
    std::int32_t end_row = 0;
    std::uint32_t first_place = 0;
    std::uint32_t end_place = 0;
  };

  void cut_into_batches(std::span<const Bodies> groups);
  void cut_into_bands();
  void sort_by_band(std::size_t batch);
  void place_bands();
  std::span<const Parcel> parcels(std::size_t batch, std::size_t band) const;
  void sort_by_cell(std::size_t band);
  void answer(const Band& band);

  std::vector<std::uint32_t> first_body_;  ///< By group.
  std::vector<Answer> answers_;            ///< By body.
  CrowdCells cells_;

  std::vector<Batch> batches_;
  std::vector<Band> bands_;
  std::vector<std::uint8_t> band_of_row_;
  std::vector<Parcel> parcels_;             ///< By batch, then by band.
  std::vector<std::uint32_t> parcel_ends_;  ///< For each batch and band.
};

}  // namespace fuzzysim::nav
