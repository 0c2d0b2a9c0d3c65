// Gradient noise. Each point of a lattice has a tilted plane, and the ground blends the four
// planes around it. Blending along x once for each lattice row leaves a cell only a few products.
#include "nav/terrain_noise.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/random.hpp"

namespace fuzzysim::nav {
namespace {

struct Layer {
  double spacing;  ///< Of its lattice, as a share of the distance between hills.
  float weight;
};
/// The spacings have no simple ratio, so that the lattices never line up.
constexpr std::array<Layer, 3> layers{{{1.43, 0.7F}, {0.71, 1}, {0.31, 0.17F}}};

/// Leaves room for about twice the typical relief. What lies beyond is cut off.
constexpr float levels_per_unit = 14000;
constexpr float middle_level = 32768;
constexpr float highest_level = 65535;

float fade(float share) { return share * share * share * (share * (share * 6 - 15) + 10); }
float signed_unit(std::uint32_t bits) { return unit_float(bits) * 2 - 1; }

/// Where a cell's centre lies along one axis of a lattice.
struct Spot {
  std::uint32_t before = 0;
  float share = 0;
};

class Octave {
 public:
  Octave(const RandomStream& random, std::uint32_t number, std::int32_t cols, double cells_a_hill)
      : random_(random),
        number_(number),
        weight_(layers[number].weight * levels_per_unit),
        per_cell_(1 / (layers[number].spacing * cells_a_hill)),
        south_(cols),
        north_(cols) {
    const Draw shift = random.draw(EntityKey{0}, number, 1);
    shift_ = {unit_float(shift[0]), unit_float(shift[1])};
    for (std::int32_t col = 0; col < cols; ++col) spots_.push_back(spot(col, shift_.x));
    blend_across(0, south_);
    blend_across(1, north_);
  }

  /// Rows must come in order.
  void add_row(std::int32_t row, std::vector<float>& levels) {
    const Spot along = spot(row, shift_.y);
    while (south_row_ < along.before) {
      std::swap(south_, north_);
      blend_across(++south_row_ + 1, north_);
    }
    const float north = fade(along.share) * weight_;
    const float south = weight_ - north;
    const float south_tilt = south * along.share;
    const float north_tilt = north * (along.share - 1);
    for (std::size_t col = 0; col < levels.size(); ++col) {
      levels[col] += (south_.height[col] * south + south_.slope[col] * south_tilt) +
                     (north_.height[col] * north + north_.slope[col] * north_tilt);
    }
  }

 private:
  struct Plane {
    float height;
    Point slope;
  };
  /// For each column of cells, the ground on a row of the lattice and its slope to the north.
  struct Profile {
    explicit Profile(std::int32_t cols) : height(cols), slope(cols) {}
    std::vector<float> height;
    std::vector<float> slope;
  };

  Spot spot(std::int32_t cell, float shift) const {
    const double along = (cell + 0.5) * per_cell_ + shift;
    const auto before = static_cast<std::uint32_t>(along);
    return {before, static_cast<float>(along - before)};
  }

  Plane plane(std::uint32_t col, std::uint32_t row) const {
    const Draw draw = random_.draw(EntityKey{(std::uint64_t{row} << 32) | col}, number_);
    return {signed_unit(draw[0]) * 0.35F, {signed_unit(draw[1]), signed_unit(draw[2])}};
  }

  void blend_across(std::uint32_t row, Profile& profile) const {
    std::uint32_t west_col = 0;
    Plane west = plane(0, row);
    Plane east = plane(1, row);
    for (std::size_t col = 0; col < spots_.size(); ++col) {
      const auto [before, share] = spots_[col];
      while (west_col < before) west = std::exchange(east, plane(++west_col + 1, row));
      const float from_west = west.height + west.slope.x * share;
      const float from_east = east.height + east.slope.x * (share - 1);
      const float blend = fade(share);
      profile.height[col] = from_west + (from_east - from_west) * blend;
      profile.slope[col] = west.slope.y + (east.slope.y - west.slope.y) * blend;
    }
  }

  RandomStream random_;
  std::uint32_t number_;
  float weight_;
  double per_cell_;
  Point shift_;
  std::vector<Spot> spots_;  ///< By column.
  std::uint32_t south_row_ = 0;
  Profile south_;
  Profile north_;
};

}  // namespace

std::vector<std::uint16_t> hill_levels(GridShape shape, std::uint64_t seed, float scale) {
  const RandomStream random(Seed{seed}, purpose_of("terrain"));
  const double cells_a_hill = std::max(4.0, static_cast<double>(scale) / shape.cell);
  std::vector<Octave> octaves;
  for (std::uint32_t number = 0; number < layers.size(); ++number) {
    octaves.emplace_back(random, number, shape.cols, cells_a_hill);
  }

  std::vector<std::uint16_t> levels(shape.size());
  std::vector<float> sums(shape.cols);
  for (std::int32_t row = 0; row < shape.rows; ++row) {
    std::fill(sums.begin(), sums.end(), middle_level);
    for (Octave& octave : octaves) octave.add_row(row, sums);
    std::transform(sums.begin(), sums.end(), &levels[shape.index({0, row})], [](float sum) {
      const float from_bottom = sum > 0 ? sum : 0;
      return static_cast<std::uint16_t>(from_bottom < highest_level ? from_bottom : highest_level);
    });
  }
  return levels;
}

}  // namespace fuzzysim::nav
