#include "cli/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "cli/console.hpp"
#include "core/text.hpp"

namespace fuzzysim::cli {
namespace {

constexpr std::size_t number_width = 9;

std::string brief(double value) {
  if (!std::isfinite(value)) return "-";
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
  stretches_ = std::min<std::size_t>(room, model.run.duration / model.run.every + 1);
  series_.resize(model.metric_names.size(),
                 {std::vector<double>(stretches_), std::vector<double>(stretches_)});
}

void Summary::sample(sim::Simulation& simulation) {
  const std::size_t stretch =
      std::size_t{simulation.state().tick} * stretches_ / (std::size_t{model_.run.duration} + 1);

  const std::span<const double> values = simulation.metrics();
  for (std::size_t i = 0; i < values.size(); ++i) {
    Series& series = series_[i];
    series.last = values[i];
    if (!std::isfinite(values[i])) continue;
    series.sums[stretch] += values[i];
    ++series.counts[stretch];
    series.low = std::min(series.low, values[i]);
    series.high = std::max(series.high, values[i]);
  }
}

std::string Summary::sparkline(const Series& series) const {
  std::string line;
  for (std::size_t i = 0; i < stretches_; ++i) {
    if (series.counts[i] == 0) {
      line += ' ';
      continue;
    }
    const double above = series.sums[i] / series.counts[i] - series.low;
    line += spark(series.high > series.low ? above / (series.high - series.low) : 0);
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
                           const std::array<std::string, 3>& numbers) {
    text += fmt::format("{:<{}}  {}{}{}", name, name_width_, colour ? "\x1b[36m" : "", line,
                        colour ? "\x1b[0m" : "");
    for (const std::string& number : numbers) text += fmt::format(" {:>{}}", number, number_width);
    text += '\n';
  };
  add_row("", std::string(stretches_, ' '), {"min", "max", "last"});
  for (std::size_t i = 0; i < series_.size(); ++i) {
    const Series& series = series_[i];
    add_row(model_.metric_names[i], sparkline(series),
            {brief(series.low), brief(series.high), brief(series.last)});
  }
  return text + "\nFor data, pipe this command, or add --table NAME or --out DIR.\n";
}

}  // namespace fuzzysim::cli
