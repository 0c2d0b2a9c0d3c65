// Two parallel passes. Batches deal their bodies out to rows, and one by the edge of a row goes to
// the next as well, as a guest. Each row then stands alone, and is small enough to stay in a cache
// while it is sorted and pushed apart.
#include "nav/crowd.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <numeric>

namespace fuzzysim::nav {
namespace {

constexpr std::size_t batch_size = 4096;

/// Scattered use of memory waits for each line in turn, unless they were all sent for first.
template <class T>
void prefetch(std::span<T> items) {
  const std::span bytes = std::as_bytes(items);
  for (std::size_t i = 0; i < bytes.size(); i += 64) hwy::Prefetch(&bytes[i]);
}

/// Where the bodies of a batch stand.
struct Sites {
  Sites(const Bodies& bodies, CrowdLayout layout) {
    for (std::size_t i = 0; i < bodies.x.size(); ++i) {
      const float y = bodies.y[i];
      const std::int32_t own = layout.rows(y);
      const std::int32_t both = layout.rows(y - layout.reach) + layout.rows(y + layout.reach);
      col[i] = static_cast<std::uint16_t>(layout.cols(bodies.x[i]));
      row[i] = static_cast<std::uint16_t>(own);
      other_row[i] = static_cast<std::uint16_t>(both - own);
    }
  }

  std::array<std::uint16_t, batch_size> col;
  std::array<std::uint16_t, batch_size> row;
  std::array<std::uint16_t, batch_size> other_row;  ///< Its own, if it reaches no other.
};

}  // namespace

void Crowd::build(std::span<const Bodies> groups, Point world_size, Workers& workers) {
  cut_into_batches(groups);
  if (batches_.empty()) return;
  float largest_radius = 0;
  for (const Batch& batch : batches_) {
    largest_radius = std::max(largest_radius, batch.bodies.radius);
  }
  layout_ = CrowdLayout(pushes_.size(), largest_radius, world_size);
  const std::size_t rows = layout_.rows.count();
  parcels_.resize(2 * pushes_.size());
  parcel_ends_.resize(batches_.size() * rows);

  // A small crowd is not worth waking a thread for.
  const auto share_out = [&](std::size_t count, const auto& work) {
    if (pushes_.size() > batch_size) return workers.for_each(count, work);
    for (std::size_t i = 0; i < count; ++i) work(i, 0);
  };
  share_out(batches_.size(), [&](std::size_t batch, unsigned) { deal_to_rows(batch); });

  sorted_.resize(workers.count());
  const std::size_t most = fullest_row();
  for (CrowdRow& sorted : sorted_) sorted.make_room(layout_, most);
  share_out(rows, [&](std::size_t row, unsigned worker) {
    sort_by_col(row, sorted_[worker]);
    sorted_[worker].push_apart(layout_, pushes_);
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
  pushes_.resize(bodies);
}

void Crowd::deal_to_rows(std::size_t batch) {
  const auto [bodies, first_body] = batches_[batch];
  const std::size_t count = bodies.x.size();
  const std::uint32_t first_parcel = 2 * first_body;
  std::fill_n(&pushes_[first_body], count, Point{});
  const Sites sites(bodies, layout_);

  std::array<std::uint32_t, CrowdLayout::max_rows> next{};
  std::array<std::uint16_t, batch_size> guests;
  std::size_t guest_count = 0;
  Parcel* const dealt = parcels_.data();
  for (std::size_t i = 0; i < count; ++i) {
    hwy::Prefetch(dealt + first_parcel + i);
    ++next[sites.row[i]];
    guests[guest_count] = static_cast<std::uint16_t>(i);
    guest_count += sites.other_row[i] != sites.row[i] ? 1 : 0;
  }
  for (const std::uint16_t i : std::span(guests).first(guest_count)) ++next[sites.other_row[i]];

  const std::size_t rows = layout_.rows.count();
  std::exclusive_scan(next.begin(), next.begin() + rows, next.begin(), first_parcel);
  for (std::size_t i = 0; i < count; ++i) {
    dealt[next[sites.row[i]]++] = {
        {bodies.x[i], bodies.y[i]}, sites.col[i], static_cast<std::uint16_t>(i)};
  }
  for (const std::uint16_t i : std::span(guests).first(guest_count)) {
    dealt[next[sites.other_row[i]]++] = {{bodies.x[i], bodies.y[i]}, sites.col[i], Parcel::guest};
  }
  std::copy_n(next.begin(), rows, &parcel_ends_[batch * rows]);
}

std::span<const Crowd::Parcel> Crowd::parcels(std::size_t batch, std::size_t row) const {
  const std::size_t index = batch * layout_.rows.count() + row;
  const std::uint32_t first = row == 0 ? 2 * batches_[batch].first_body : parcel_ends_[index - 1];
  return std::span(parcels_).subspan(first, parcel_ends_[index] - first);
}

std::size_t Crowd::fullest_row() const {
  std::array<std::size_t, CrowdLayout::max_rows> counts{};
  for (std::size_t batch = 0; batch < batches_.size(); ++batch) {
    for (std::int32_t row = 0; row < layout_.rows.count(); ++row) {
      counts[row] += parcels(batch, row).size();
    }
  }
  return *std::max_element(counts.begin(), counts.end());
}

void Crowd::sort_by_col(std::size_t row, CrowdRow& sorted) const {
  std::fill(sorted.starts.begin(), sorted.starts.end(), 0);
  std::uint32_t* const starts = &sorted.starts[1];
  for (std::size_t batch = 0; batch < batches_.size(); ++batch) {
    if (batch + 2 < batches_.size()) prefetch(parcels(batch + 2, row));
    for (const Parcel& parcel : parcels(batch, row)) ++starts[parcel.col];
  }
  sorted.starts.front() = CrowdRow::margin;
  std::partial_sum(sorted.starts.begin(), sorted.starts.end(), sorted.starts.begin());

  // Filling each column from its end leaves its start behind.
  for (std::size_t batch = 0; batch < batches_.size(); ++batch) {
    const auto [bodies, first_body] = batches_[batch];
    for (const Parcel parcel : parcels(batch, row)) {
      const std::uint32_t place = --starts[parcel.col];
      sorted.x[place] = parcel.position.x;
      sorted.y[place] = parcel.position.y;
      sorted.col[place] = parcel.col;
      sorted.radius[place] = bodies.radius;
      sorted.body[place] =
          parcel.in_batch == Parcel::guest ? CrowdRow::guest : first_body + parcel.in_batch;
    }
  }
}

}  // namespace fuzzysim::nav
