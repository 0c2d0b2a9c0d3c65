#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "core/error.hpp"
#include "fuzzy/defuzzifiers.hpp"
#include "fuzzy/membership.hpp"
#include "fuzzy/outline.hpp"

namespace fuzzysim::fuzzy {
namespace {

/// Each stretch is summed by itself, which keeps a float's precision over a million samples.
constexpr std::size_t longest_stretch = 1024;
constexpr std::size_t max_memberships = 32'000'000;

float sample_point(const Output& output, std::size_t index) {
  const double low = output.variable.low;
  const double width = output.variable.high - low;
  const auto i = static_cast<double>(index);
  const double count = output.samples;
  if (output.sample_at == SampleAt::midpoints) {
    return static_cast<float>(low + width * (i + 0.5) / count);
  }
  if (index + 1 == output.samples) return output.variable.high;
  return static_cast<float>(low + width * i / (count - 1));
}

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

Samples sample_terms(const Output& output, std::span<const ClippedTerm> terms, Builder& builder) {
  if (std::uint64_t{output.samples} * terms.size() > max_memberships) {
    throw InputError(fmt::format("'{}' has {} samples of {} terms; their product may be {} at most",
                                 output.variable.name, output.samples, terms.size(),
                                 max_memberships));
  }
  Samples samples{.aggregation = output.aggregation};
  std::vector<float> points;
  for (std::size_t first = 0; first < output.samples; first += longest_stretch) {
    points.resize(std::min(longest_stretch, output.samples - first));
    for (std::size_t i = 0; i < points.size(); ++i) points[i] = sample_point(output, first + i);
    append_stretches(samples.stretches, points, Frame::of(output.variable), terms, builder);
  }
  return samples;
}

}  // namespace fuzzysim::fuzzy
