#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "fuzzy/defuzzifiers.hpp"
#include "fuzzy/membership.hpp"
#include "fuzzy/outline.hpp"

namespace fuzzysim::fuzzy {
namespace {

/// Each stretch is summed by itself, which keeps a float's precision over a million samples.
constexpr std::size_t longest_stretch = 1024;
constexpr std::size_t max_memberships = 32'000'000;

std::vector<float> memberships_at(const ClippedTerm& clipped, std::span<const float> points) {
  std::vector<float> memberships(points.size());
  membership(*clipped.term, points.data(), memberships.data(), points.size());
  for (float& y : memberships) y = static_cast<float>(hedged(clipped.hedges, y));
  return memberships;
}

void append_stretches(std::vector<Stretch>& stretches, std::span<const float> points, Frame frame,
                      std::span<const ClippedTerm> terms, Builder& builder) {
  std::vector<std::vector<float>> memberships;
  for (const ClippedTerm& clipped : terms) memberships.push_back(memberships_at(clipped, points));

  std::vector<std::size_t> present;
  std::vector<std::size_t> present_before;
  for (std::size_t i = 0; i < points.size(); ++i) {
    present.swap(present_before);
    present.clear();
    for (std::size_t t = 0; t < terms.size(); ++t) {
      if (memberships[t][i] > 0) present.push_back(t);
    }
    if (present.empty()) continue;

    if (present != present_before) {
      std::vector<Slot>& heights = stretches.emplace_back().heights;
      for (const std::size_t t : present) heights.push_back(builder.keep(terms[t].height));
    }
    std::vector<float>& table = stretches.back().table;
    table.push_back(static_cast<float>(frame.place(points[i])));
    for (const std::size_t t : present) table.push_back(memberships[t][i]);
  }
}

}  // namespace

Samples sample_terms(const Output& output, const OutputPlan& plan,
                     std::span<const ClippedTerm> terms, Builder& builder) {
  if (std::uint64_t{plan.samples} * terms.size() > max_memberships) throw BeyondKernels();
  Samples samples{plan.shapes.front().implication, output.aggregation};
  std::vector<float> points;
  const auto append = [&](std::size_t first, std::size_t count, float weight) {
    points.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
      points[i] = static_cast<float>(sample_place(output, plan.samples, first + i));
    }
    const std::size_t before = samples.stretches.size();
    append_stretches(samples.stretches, points, Frame::of(output.variable), terms, builder);
    for (Stretch& stretch : std::span(samples.stretches).subspan(before)) stretch.weight = weight;
  };
  const std::size_t halved = output.sample_at == SampleAt::trapezoids ? 1 : 0;
  const std::size_t end = plan.samples - halved;
  append(0, halved, 0.5F);
  for (std::size_t first = halved; first < end; first += longest_stretch) {
    append(first, std::min(longest_stretch, end - first), 1);
  }
  append(end, halved, 0.5F);
  return samples;
}

}  // namespace fuzzysim::fuzzy
