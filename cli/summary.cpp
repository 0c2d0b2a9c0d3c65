#include "cli/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text.hpp"

namespace fuzzysim::cli {
namespace {

constexpr std::size_t number_width = 9;

std::string brief(double value) {
  const bool plain = std::fabs(value) >= 1000 && std::fabs(value) < 1e8;
  return plain ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value + 0.0);
}

}  // namespace

Summary::Summary(const model::Model& model, unsigned terminal_width) : model_(model) {
  for (const std::string& name : model.metric_names)
    name_width_ = std::max(name_width_, name.size());
  const auto taken = static_cast<int>(name_width_ + 3 * (number_width + 1) + 3);
  const auto room =
      static_cast<std::size_t>(std::clamp(static_cast<int>(terminal_width) - taken, 8, 60));
  samples_.resize(std::min<std::size_t>(room, model.run.duration / model.run.every + 1));
  series_.resize(model.metric_names.size(), {std::vector<double>(samples_.size())});
}

void Summary::sample(sim::Simulation& simulation) {
  const std::size_t stretch = std::size_t{simulation.state().tick} * samples_.size() /
                              (std::size_t{model_.run.duration} + 1);
  ++samples_[stretch];
  const std::span<const double> values = simulation.metrics();
  for (std::size_t i = 0; i < values.size(); ++i) {
    Series& series = series_[i];
    series.sums[stretch] += values[i];
    series.low = std::min(series.low, values[i]);
    series.high = std::max(series.high, values[i]);
    series.last = values[i];
  }
}

std::string Summary::sparkline(const Series& series) const {
  constexpr std::array<std::string_view, 8> bars = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  std::string line;
  double height = 0;
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    if (samples_[i] > 0 && series.high > series.low) {
      const double mean = series.sums[i] / static_cast<double>(samples_[i]);
      height = std::clamp((mean - series.low) / (series.high - series.low), 0.0, 1.0);
    }
    line += bars[static_cast<std::size_t>(std::lround(height * (bars.size() - 1)))];
  }
  return line;
}

std::string Summary::text(double elapsed_seconds, bool colour) const {
  const model::RunSettings& run = model_.run;
  std::string text =
      fmt::format("{}, seed {}: {}s ({} ticks) in {:.2f}s\n\n", model_.files[0].name,
                  static_cast<std::uint64_t>(run.seed), number_text(run.step.seconds(run.duration)),
                  run.duration, elapsed_seconds);
  const auto add_row = [&](std::string_view name, std::string_view line,
                           std::array<std::string, 3> numbers) {
    text += fmt::format("{:<{}}  {}{}{}", name, name_width_, colour ? "\x1b[36m" : "", line,
                        colour ? "\x1b[0m" : "");
    for (const std::string& number : numbers) text += fmt::format(" {:>{}}", number, number_width);
    text += '\n';
  };
  add_row("", std::string(samples_.size(), ' '), {"min", "max", "last"});
  for (std::size_t i = 0; i < series_.size(); ++i) {
    const Series& series = series_[i];
    add_row(model_.metric_names[i], sparkline(series),
            {brief(series.low), brief(series.high), brief(series.last)});
  }
  return text + "\nFor data, pipe this command, or add --table NAME or --out DIR.\n";
}

}  // namespace fuzzysim::cli
