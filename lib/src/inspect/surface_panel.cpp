#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "inspect/axis.hpp"
#include "inspect/contours.hpp"
#include "inspect/panels.hpp"
#include "inspect/plot.hpp"
#include "inspect/rows.hpp"

namespace fuzzysim::inspect {
namespace {

constexpr double surface_steps = 2e9;
constexpr double top = 30;
constexpr std::string_view hatched = R"-(fill="url(#hatch)")-";

/// Dark violet through teal to yellow. It grows lighter all the way, so it needs no colour vision.
std::string colour_at(double fraction) {
  constexpr std::array<std::array<double, 3>, 6> stops = {{{62, 16, 92},
                                                           {62, 70, 138},
                                                           {42, 120, 142},
                                                           {38, 166, 132},
                                                           {124, 208, 82},
                                                           {250, 230, 50}}};
  const double place = fraction * (stops.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  std::string colour = "#";
  for (std::size_t c = 0; c < 3; ++c) {
    const double rise = (stops[stop + 1][c] - stops[stop][c]) * (place - static_cast<double>(stop));
    colour += fmt::format("{:02x}", static_cast<int>(std::round(stops[stop][c] + rise)));
  }
  return colour;
}

struct Free {
  std::string_view name;
  Interval extent;
};

/// One output at even steps of the free inputs; NaN where there is nothing to draw.
struct Surface {
  Surface(const fuzzy::Output& of, std::vector<float> found, const std::vector<float>& fired)
      : output(of), values(std::move(found)) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      const bool none_fired = std::isnan(fired[i]);
      silent |= none_fired;
      undefined |= !none_fired && !std::isfinite(values[i]);
      if (none_fired || !std::isfinite(values[i])) {
        values[i] = static_cast<float>(fuzzy::no_value);
      } else {
        span = {std::min<double>(span.low, values[i]), std::max<double>(span.high, values[i])};
      }
    }
    span = roomy(span.low <= span.high ? span : extent(output.variable));
  }

  /// The span, out to multiples of `step`.
  Interval rounded(double step) const {
    const double low = std::floor(span.low / step + 1e-3);
    const double high = std::max(std::ceil(span.high / step - 1e-3), low + 1);
    return {round_to(low * step, step), round_to(high * step, step)};
  }

  const fuzzy::Output& output;
  std::vector<float> values;
  Interval span{fuzzy::infinity, -fuzzy::infinity};
  bool silent = false;     ///< Somewhere no rule fires.
  bool undefined = false;  ///< Somewhere rules fire, but give no number.
};

double widest_mark(Interval interval, double marks) {
  double widest = 0;
  for (const double y : round_marks(interval, marks))
    widest = std::max(widest, text_width(brief(y)));
  return widest;
}

/// A plot that leaves room for the numbers on its left, and `beside` on its right.
Plot plot_for(Interval across, Interval up, double height, double beside) {
  const double left = std::max(50.0, widest_mark(up, 8) + 28);
  return {{left, top}, panel_width - left - beside, height, across, up};
}

std::string axis_names(const Plot& plot, std::string_view across, std::string_view up) {
  return text_element({plot.corner.x + plot.width / 2, plot.bottom() + 33},
                      fitted(across, plot.width), R"(class="mid")") +
         text_element({-(top + plot.height / 2), 12}, fitted(up, plot.height),
                      R"-(class="mid" transform="rotate(-90)")-");
}

Panel curve(const Surface& surface, const Free& free) {
  const Plot plot =
      plot_for(free.extent, surface.rounded(round_step(surface.span.width() / 6)), 200, 20);
  const auto& values = surface.values;
  const auto x_at = [&](double index) {
    return free.extent.at(index / static_cast<double>(values.size() - 1));
  };
  std::string svg = plot.axes(8, true);
  std::string line;
  for (std::size_t first = 0, end = 0; first < values.size(); first = end) {
    const bool blank = std::isnan(values[first]);
    std::vector<Pixel> run;
    for (; end < values.size() && std::isnan(values[end]) == blank; ++end) {
      if (!blank) run.push_back(plot.at(x_at(static_cast<double>(end)), values[end]));
    }
    if (blank) {
      const double from = plot.at(x_at(static_cast<double>(first) - 0.5), 0).x;
      const double to = plot.at(x_at(static_cast<double>(end) - 0.5), 0).x;
      const double width = std::max(to - from, 4.0);
      svg += rectangle({(from + to - width) / 2, top}, width, plot.height, hatched);
    } else {
      line += path_data(run) + (run.size() == 1 ? "h0" : "");
    }
  }
  if (!line.empty()) svg += fmt::format("<path class=\"curve\" d=\"{}\"/>\n", line);
  return {svg + axis_names(plot, free.name, surface.output.variable.name), plot.bottom() + 40};
}

std::string region(std::span<const float> values, std::size_t side, double level,
                   const Plot& plot) {
  std::string data;
  for (std::vector<Pixel>& loop : outlines(values, side, level)) {
    for (Pixel& p : loop) p = plot.at(plot.across.at(p.x), plot.up.at(p.y));
    data += path_data(loop) + "Z";
  }
  return data;
}

/// Without an edge, a blank that is only a point or a line would hardly show.
std::string blank_edges(const Surface& surface, const Plot& plot, std::size_t side) {
  std::vector<float> blank;
  blank.reserve(surface.values.size());
  for (const float value : surface.values) blank.push_back(std::isnan(value) ? 1 : 0);
  const std::string data = region(blank, side, 0.5, plot);
  return data.empty() ? "" : fmt::format("<path class=\"edge\" d=\"{}\"/>\n", data);
}

Panel heat_map(const Surface& surface, std::span<const Free> free, std::size_t side) {
  constexpr double marks = 8;
  const double step = round_step(surface.span.width() / 24);
  const Interval scale = surface.rounded(step);
  const int bands = static_cast<int>(std::round(scale.width() / step));
  const Plot plot =
      plot_for(free[0].extent, free[1].extent, 290, std::max(70.0, widest_mark(scale, marks) + 46));
  const Plot legend{{plot.right() + 16, top}, 12, plot.height, {0, 1}, scale};

  std::string svg;
  if (surface.silent || surface.undefined)
    svg += rectangle(plot.corner, plot.width, plot.height, hatched);
  // Each band is painted over those below it, so that no seam shows.
  for (int band = 0; band < bands; ++band) {
    const double level = scale.low + band * step;
    const std::string fill =
        fmt::format(R"(fill="{}")", colour_at(band / std::max(bands - 1.0, 1.0)));
    // Rounding would speckle a plateau that lies exactly on a level.
    const double threshold = band == 0 ? -fuzzy::infinity : level - step * 2e-3;
    const std::string data = region(surface.values, side, threshold, plot);
    if (!data.empty()) svg += fmt::format("<path {} d=\"{}\"/>\n", fill, data);
    svg += rectangle(legend.corner, legend.width, legend.at(0, level).y - top, fill);
  }
  svg += blank_edges(surface, plot, side);
  for (const double mark : round_marks(scale, marks)) {
    svg += text_element({legend.right() + 5, legend.at(0, mark).y + 4}, brief(mark),
                        R"(class="note")");
  }
  return {svg + plot.axes(8, false) + axis_names(plot, free[0].name, free[1].name),
          plot.bottom() + 40};
}

std::string blank_meaning(const Surface& surface) {
  if (!surface.silent) return "no value";
  if (surface.undefined) return "no rule fires, or there is no value";
  if (surface.output.hold) return "no rule fires: it keeps its last value";
  if (std::isnan(surface.output.fallback)) return "no rule fires";
  return "no rule fires: it takes its default, " + brief(surface.output.fallback);
}

Panel single_value(const Surface& surface) {
  const float value = surface.values.front();
  return {text_element({50, top + 14}, std::isnan(value) ? blank_meaning(surface) : brief(value, 6),
                       R"(class="name")"),
          top + 22};
}

std::vector<std::string> held_lines(const fuzzy::System& system, std::span<const std::size_t> free,
                                    const Moment& moment) {
  std::vector<std::string> items;
  for (std::size_t i = 0; i < system.inputs.size(); ++i) {
    if (std::find(free.begin(), free.end(), i) != free.end()) continue;
    items.push_back(fmt::format("{}{} = {}", items.empty() ? "with " : "",
                                fitted(system.inputs[i].name, 260), brief(moment.inputs[i])));
  }
  return wrapped(items, panel_width - 70);
}

/// How many steps to take along each free input.
std::size_t side_for(const fuzzy::System& system, std::size_t free) {
  if (free == 0) return 1;
  if (free == 1) return affordable_rows(system, surface_steps, 41, 801);
  const std::size_t most = 4'000'000 / (system.inputs.size() + system.outputs.size());
  const auto rows =
      static_cast<double>(std::min(affordable_rows(system, surface_steps, 1, 25'921), most));
  // Round values, which is where terms tend to end, lie on a grid of tens.
  return std::max<std::size_t>(static_cast<std::size_t>(std::sqrt(rows) - 1) / 10, 1) * 10 + 1;
}

/// The steps along an axis, with the nearest one moved onto each test point.
std::vector<double> onto_test_points(std::vector<double> steps, const Axis& axis) {
  const auto last = static_cast<double>(steps.size() - 1);
  for (const double x : axis.points) {
    steps[static_cast<std::size_t>(
        std::round((x - axis.extent.low) / axis.extent.width() * last))] = x;
  }
  return steps;
}

}  // namespace

std::vector<Panel> surface_panels(const Subject& subject, std::span<const std::size_t> free,
                                  const Moment& moment) {
  const fuzzy::System& system = subject.engine.system();
  const std::size_t side = side_for(system, free.size());
  std::vector<std::vector<double>> values;
  for (const double x : moment.inputs) values.push_back({x});
  std::vector<std::vector<double>> tested = values;
  std::vector<Free> over;
  for (const std::size_t input : free) {
    Axis axis(system.inputs[input]);
    axis.extent = roomy(axis.extent);
    over.push_back({system.inputs[input].name, axis.extent});
    values[input].resize(side);
    for (std::size_t k = 0; k < side; ++k) {
      values[input][k] = axis.at(static_cast<double>(k) / static_cast<double>(side - 1));
    }
    tested[input] = onto_test_points(values[input], axis);
  }
  const Rows rows = grid(values);
  Rows outputs = evaluate(subject, rows);
  const fuzzy::Engine probe(firing_probe(system));
  Rows fired = evaluate({probe, subject.givens}, rows);
  // Even steps pass over a narrow hole.
  const Rows fired_nearby = evaluate({probe, subject.givens}, grid(tested));
  const std::vector<std::string> held = held_lines(system, free, moment);

  std::vector<Panel> panels;
  for (std::size_t o = 0; o < system.outputs.size(); ++o) {
    for (std::size_t row = 0; row < rows.count; ++row)
      fired.columns[o][row] += fired_nearby.columns[o][row];
    const Surface surface(system.outputs[o], std::move(outputs.columns[o]), fired.columns[o]);
    Panel& panel = panels.emplace_back();
    switch (over.size()) {
      case 0: panel = single_value(surface); break;
      case 1: panel = curve(surface, over[0]); break;
      default: panel = heat_map(surface, over, side);
    }
    panel.svg += heading(surface.output.variable.name, "result");
    if (!over.empty() && (surface.silent || surface.undefined)) {
      panel.svg += rectangle({50, panel.height + 2}, 18, 12, hatched);
      panel.svg += text_element({74, panel.height + 12}, blank_meaning(surface), R"(class="note")");
      panel.height += line_height + 3;
    }
    for (const std::string& line : held) {
      panel.height += line_height;
      panel.svg += text_element({50, panel.height - 2}, line, R"(class="note")");
    }
  }
  return panels;
}

}  // namespace fuzzysim::inspect
