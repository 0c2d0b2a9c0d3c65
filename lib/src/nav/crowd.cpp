// Two parallel passes sort the bodies by cell: batches deal theirs out to bands of rows, then each
// band sorts its own and works out their pushes while they are still in its cache.
#include "nav/crowd.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <numeric>

namespace fuzzysim::nav {
namespace {

constexpr std::size_t batch_size = 4096;
constexpr std::size_t bodies_a_band = 2048;
constexpr std::size_t max_bands = 128;

}  // namespace

void Crowd::build(std::span<const Bodies> groups, Point world_size, Workers& workers) {
  cut_into_batches(groups);
  if (batches_.empty()) return;
  float largest_radius = 0;
  for (const Batch& batch : batches_)
    largest_radius = std::max(largest_radius, batch.bodies.radius);
  cells_.layout = CrowdLayout(answers_.size(), largest_radius, world_size);
  cut_into_bands();

  parcels_.resize(answers_.size());
  parcel_ends_.resize(batches_.size() * bands_.size());
  workers.for_each(batches_.size(), [&](std::size_t batch, unsigned) { sort_by_band(batch); });
  place_bands();
  workers.for_each(bands_.size(), [&](std::size_t band, unsigned) {
    sort_by_cell(band);
    answer(bands_[band]);
  });
}

void Crowd::cut_into_batches(std::span<const Bodies> groups) {
  first_body_.clear();
  batches_.clear();
  std::uint32_t bodies = 0;
  for (const Bodies& group : groups) {
    assert(group.x.size() == group.y.size() && group.radius >= 0);
    first_body_.push_back(bodies);
    for (std::size_t first = 0; first < group.x.size(); first += batch_size) {
      const std::size_t count = std::min(batch_size, group.x.size() - first);
      batches_.push_back(
          {{group.x.subspan(first, count), group.y.subspan(first, count), group.radius}, bodies});
      bodies += static_cast<std::uint32_t>(count);
    }
  }
  answers_.resize(bodies);
}

void Crowd::cut_into_bands() {
  const std::int32_t rows = cells_.layout.rows.count();
  const auto wanted = std::clamp<std::size_t>(answers_.size() / bodies_a_band, 1, max_bands);
  const std::int32_t count = std::min(rows, static_cast<std::int32_t>(wanted));
  bands_.clear();
  band_of_row_.clear();
  for (std::int32_t band = 0; band < count; ++band) {
    bands_.push_back({rows * band / count, rows * (band + 1) / count});
    band_of_row_.resize(bands_.back().end_row, static_cast<std::uint8_t>(band));
  }
}

void Crowd::sort_by_band(std::size_t batch) {
  const auto [bodies, first_body] = batches_[batch];
  const auto count = static_cast<std::uint32_t>(bodies.x.size());
  std::fill_n(&answers_[first_body], count, Answer{});

  std::array<std::uint32_t, batch_size> cells;
  std::array<std::uint32_t, batch_size> bands;
  const CrowdLayout layout = cells_.layout;
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::int32_t row = layout.rows(bodies.y[i]);
    cells[i] = layout.cell(bodies.x[i], row);
    bands[i] = row;
  }
  std::array<std::uint32_t, max_bands> next{};
  for (std::uint32_t i = 0; i < count; ++i) {
    bands[i] = band_of_row_[bands[i]];
    ++next[bands[i]];
  }
  std::exclusive_scan(next.begin(), next.end(), next.begin(), first_body);
  Parcel* const sorted = parcels_.data();
  for (std::uint32_t i = 0; i < count; ++i) {
    sorted[next[bands[i]]++] = {{bodies.x[i], bodies.y[i]}, first_body + i, cells[i]};
  }
  std::copy_n(next.begin(), bands_.size(), &parcel_ends_[batch * bands_.size()]);
}

std::span<const Crowd::Parcel> Crowd::parcels(std::size_t batch, std::size_t band) const {
  const std::size_t index = batch * bands_.size() + band;
  const std::uint32_t first = index == 0 ? 0 : parcel_ends_[index - 1];
  return std::span(parcels_).subspan(first, parcel_ends_[index] - first);
}

void Crowd::place_bands() {
  // Gaps keep a band's overruns out of what another thread is writing.
  std::uint32_t place = CrowdCells::overrun;
  for (std::size_t band = 0; band < bands_.size(); ++band) {
    bands_[band].first_place = place;
    for (std::size_t batch = 0; batch < batches_.size(); ++batch) {
      place += static_cast<std::uint32_t>(parcels(batch, band).size());
    }
    bands_[band].end_place = place;
    place += CrowdCells::overrun;
  }
  cells_.resize(place);
}

void Crowd::sort_by_cell(std::size_t band) {
  const std::size_t stride = cells_.layout.stride();
  std::uint32_t* const starts = cells_.starts.data();
  const std::span own(starts + bands_[band].first_row * stride,
                      starts + bands_[band].end_row * stride);
  std::fill(own.begin(), own.end(), 0);
  for (std::size_t batch = 0; batch < batches_.size(); ++batch) {
    for (const Parcel& parcel : parcels(batch, band)) ++starts[parcel.cell];
  }
  own.front() = bands_[band].first_place;
  std::partial_sum(own.begin(), own.end(), own.begin());
  // Filling each cell from its end leaves its start behind.
  for (std::size_t batch = 0; batch < batches_.size(); ++batch) {
    const float radius = batches_[batch].bodies.radius;
    for (const Parcel& parcel : parcels(batch, band)) {
      const std::uint32_t place = --starts[parcel.cell];
      cells_.x[place] = parcel.position.x;
      cells_.y[place] = parcel.position.y;
      cells_.radius[place] = radius;
      cells_.body[place] = parcel.body;
    }
  }
}

void Crowd::answer(const Band& band) {
  constexpr std::uint32_t chunk = 1024;
  std::array<std::uint32_t, chunk + CrowdCells::max_lanes> suspects;
  const CrowdLayout& layout = cells_.layout;
  for (std::uint32_t first = band.first_place; first < band.end_place; first += chunk) {
    const std::size_t found =
        cells_.find_suspects(first, std::min(chunk, band.end_place - first), suspects.data());
    for (const std::uint32_t place : std::span(suspects).first(found)) {
      const float y = cells_.y[place];
      Answer& answer = answers_[cells_.body[place]];
      // The rows of other bands may not be sorted yet.
      if (layout.lowest_row(y) < band.first_row || layout.highest_row(y) >= band.end_row) {
        answer.put_off = place;
      } else {
        answer.push = cells_.push(place);
      }
    }
  }
}

}  // namespace fuzzysim::nav
