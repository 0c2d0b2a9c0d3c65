#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>

#include "fuzzy/membership.hpp"
#include "fuzzy/words.hpp"
#include "inspect/axis.hpp"
#include "inspect/panels.hpp"
#include "inspect/plot.hpp"

namespace fuzzysim::inspect {
namespace {

using fuzzy::Term;

/// Far enough apart for most colour-blind readers, and dark enough for text.
constexpr auto colours =
    fuzzy::word_list("#0b6bb0", "#cc5500", "#00866a", "#aa3377", "#8f7500", "#5b4bb5", "#555f66");
constexpr std::size_t most_terms = 64;
constexpr std::size_t spare_lanes = 2;
constexpr double left = 34;
constexpr double plot_width = panel_width - left - 20;
constexpr double plot_height = 96;

struct Sample {
  double x;
  double y;
};

/// A term as it is drawn.
struct Figure {
  const Term* term;
  std::string_view colour;
  bool spikes = false;  ///< Each sample is one, rather than a point of a curve.
  bool moves = false;
  std::vector<Sample> samples;
  double label_x = 0;
  std::size_t lane = 0;
};

struct Drawing {
  const fuzzy::Variable& variable;
  const Moment& moment;
  std::optional<std::size_t> input;  ///< Which input the variable is, if it is one.
  bool values = false;               ///< Constants and formulas stand for values of it.
};

std::vector<Sample> curve_of(const Term& term, Interval across, const Drawing& drawing) {
  constexpr int steps = 400;
  constexpr std::size_t most_corners = 400;
  std::vector<double> xs;
  for (int i = 0; i <= steps; ++i) xs.push_back(across.at(static_cast<double>(i) / steps));
  const std::vector<double> own = corners(term);
  const double hair = across.width() * 1e-7;  // To either side of a vertical edge.
  for (std::size_t i = 0; i < own.size(); i += 1 + own.size() / most_corners) {
    for (const double x : {own[i] - hair, own[i], own[i] + hair}) {
      if (x > across.low && x < across.high) xs.push_back(x);
    }
  }
  std::sort(xs.begin(), xs.end());
  std::vector<double> inputs = drawing.moment.inputs;
  std::vector<Sample> samples;
  for (const double x : xs) {
    if (drawing.input) inputs[*drawing.input] = x;
    const double y = fuzzy::membership(term, x, inputs, drawing.moment.outputs);
    if (std::isfinite(y)) samples.push_back({x, y});
  }
  return samples;
}

std::vector<Sample> spikes_of(const Term& term, const Moment& moment) {
  constexpr std::size_t most_spikes = 200;
  const auto at = [&](double x) {
    return fuzzy::membership(term, x, moment.inputs, moment.outputs);
  };
  std::vector<Sample> spikes;
  if (is_value(term)) {
    if (std::abs(at(1)) < 1e38) spikes.push_back({at(1), 1});
    return spikes;
  }
  for (const double x : corners(term)) {
    if (spikes.size() < most_spikes && at(x) > 0) spikes.push_back({x, at(x)});
  }
  return spikes;
}

/// The middle of the first stretch where the figure is highest.
double peak_of(const Figure& figure, Interval across) {
  const auto& samples = figure.samples;
  if (samples.empty()) return across.at(0.5);
  const auto first = std::max_element(samples.begin(), samples.end(),
                                      [](Sample a, Sample b) { return a.y < b.y; });
  if (figure.spikes) return first->x;
  if (first->y <= 0) {
    const std::vector<double> own = corners(*figure.term);
    return own.empty() ? across.at(0.5) : own.front();
  }
  const auto near_top = [&](Sample sample) { return sample.y >= first->y * 0.999; };
  const auto last = std::find_if_not(first, samples.end(), near_top) - 1;
  const auto start = std::find_if_not(std::make_reverse_iterator(first), samples.rend(), near_top);
  return (start.base()->x + last->x) / 2;
}

/// Puts each label over its peak, in the lowest lane with room. Gives the lanes used, or 0.
std::size_t place_labels(std::vector<Figure>& figures, std::span<const std::string> labels,
                         const Plot& plot, std::size_t lane_limit) {
  for (Figure& figure : figures) figure.label_x = plot.at(peak_of(figure, plot.across), 0).x;
  std::vector<std::size_t> order(figures.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return figures[a].label_x < figures[b].label_x;
  });
  std::vector<double> ends;
  for (const std::size_t f : order) {
    Figure& figure = figures[f];
    const double half = text_width(labels[f]) / 2;
    if (half > plot_width / 4) return 0;
    figure.label_x = std::clamp(figure.label_x, left - 14 + half, panel_width - 6 - half);
    const auto lane = std::find_if(ends.begin(), ends.end(),
                                   [&](double end) { return end + 5 <= figure.label_x - half; });
    figure.lane = lane - ends.begin();
    if (figure.lane == lane_limit) return 0;
    if (lane == ends.end()) ends.emplace_back();
    ends[figure.lane] = figure.label_x + half;
  }
  return std::max<std::size_t>(ends.size(), 1);
}

std::string shape_of(const Figure& figure, const Plot& plot) {
  std::string svg;
  if (figure.spikes) {
    for (const Sample spike : figure.samples) {
      const Pixel upper = plot.at(spike.x, spike.y);
      svg +=
          fmt::format(R"(<path d="M{0},{1}V{2}"/><circle cx="{0}" cy="{2}" r="3" stroke="none"/>)",
                      length_text(upper.x), length_text(plot.bottom()), length_text(upper.y));
    }
    return svg;
  }
  // The stretches at 0 are left out, or every term would paint over the axis.
  std::vector<Pixel> run;
  const auto& samples = figure.samples;
  const auto shows = [&](std::size_t i) { return i < samples.size() && samples[i].y > 1e-3; };
  for (std::size_t i = 0; i <= samples.size(); ++i) {
    if (i < samples.size() && (shows(i - 1) || shows(i) || shows(i + 1))) {
      run.push_back(plot.at(samples[i].x, samples[i].y));
    } else if (!run.empty()) {
      svg += fmt::format(R"(<path class="area" d="{0}V{1}H{2}Z"/><path fill="none" d="{0}"/>)",
                         path_data(run), length_text(plot.bottom()), length_text(run.front().x));
      run.clear();
    }
  }
  return svg;
}

/// Says which name each number stands for, in columns.
void add_key(Panel& panel, std::span<const Figure> figures) {
  double widest = 0;
  for (const Figure& figure : figures) widest = std::max(widest, text_width(figure.term->name));
  const auto columns =
      std::max<std::size_t>(static_cast<std::size_t>(plot_width / (widest + 32)), 2);
  const std::size_t rows = (figures.size() + columns - 1) / columns;
  const double column_width = plot_width / static_cast<double>(columns);
  for (std::size_t f = 0; f < figures.size(); ++f) {
    const std::size_t column = f / rows;
    const Pixel at{left + 12 + static_cast<double>(column) * column_width,
                   panel.height + static_cast<double>(f % rows + 1) * line_height};
    panel.svg += text_element(at, std::to_string(f + 1),
                              fmt::format(R"(class="end" fill="{}")", figures[f].colour));
    panel.svg += text_element({at.x + 6, at.y}, fitted(figures[f].term->name, column_width - 26));
  }
  panel.height += static_cast<double>(rows) * line_height + 4;
}

void add_note(Panel& panel, const std::string& note) {
  panel.height += line_height;
  panel.svg += text_element({left, panel.height - 2}, note, R"(class="note")");
}

/// The figures, with `across` widened to take in every spike.
std::vector<Figure> figures_of(const Drawing& drawing, Interval& across) {
  const fuzzy::Variable& variable = drawing.variable;
  std::vector<Figure> figures;
  for (std::size_t t = 0; t < std::min(variable.terms.size(), most_terms); ++t) {
    const Term& term = variable.terms[t];
    Figure& figure = figures.emplace_back(Figure{&term, colours[t % colours.size()]});
    figure.moves = term.shape == fuzzy::Shape::linear || fuzzy::reads_variables(term);
    figure.spikes = term.shape == fuzzy::Shape::singletons || (drawing.values && is_value(term));
    if (figure.spikes) figure.samples = spikes_of(term, drawing.moment);
    for (const Sample spike : figure.samples) {
      across = {std::min(across.low, spike.x), std::max(across.high, spike.x)};
    }
  }
  across = roomy(across);
  const double margin = across.width() / 20;
  if (std::isinf(variable.low)) across.low -= margin;
  if (std::isinf(variable.high)) across.high += margin;
  for (Figure& figure : figures) {
    if (!figure.spikes) figure.samples = curve_of(*figure.term, across, drawing);
  }
  return figures;
}

Panel draw(const Drawing& drawing, const std::string& remark) {
  const fuzzy::Variable& variable = drawing.variable;
  Plot plot{{left, 0}, plot_width, plot_height, extent(variable), {0, 1}};
  std::vector<Figure> figures = figures_of(drawing, plot.across);

  std::vector<std::string> labels;
  labels.reserve(figures.size());
  for (const Figure& figure : figures) labels.push_back(figure.term->name);
  std::vector<std::string> numbers(labels.size());
  for (std::size_t f = 0; f < labels.size(); ++f) numbers[f] = std::to_string(f + 1);
  // Numbers and a key are worth it only where they save much room.
  const std::size_t least_lanes = place_labels(figures, numbers, plot, most_terms);
  std::size_t lanes = place_labels(figures, labels, plot, least_lanes + spare_lanes);
  const bool numbered = lanes == 0;
  if (numbered) {
    labels = numbers;
    lanes = place_labels(figures, labels, plot, most_terms);
  }
  plot.corner.y = 26 + static_cast<double>(lanes) * line_height;

  Panel panel{heading(variable.name, variable.enabled ? remark : remark + ", disabled"),
              plot.bottom() + 22};
  panel.svg += plot.axes(2, true);
  for (std::size_t f = 0; f < figures.size(); ++f) {
    const Figure& figure = figures[f];
    panel.svg += fmt::format(R"(<g class="term{0}" fill="{1}" stroke="{1}"><title>{2}</title>{3})",
                             figure.moves ? " moves" : "", figure.colour,
                             escaped(figure.term->name), shape_of(figure, plot));
    const double y = plot.corner.y - 7 - static_cast<double>(figure.lane) * line_height;
    panel.svg +=
        text_element({figure.label_x, y}, labels[f], R"(class="mid" stroke="none")") + "</g>";
  }
  if (numbered) add_key(panel, figures);
  if (variable.terms.size() > most_terms) {
    add_note(panel, fmt::format("and {} more terms", variable.terms.size() - most_terms));
  }
  if (std::any_of(figures.begin(), figures.end(), [](const Figure& f) { return f.moves; })) {
    add_note(panel, "dashed terms move; drawn with the inputs as held, or else midway");
  }
  return panel;
}

}  // namespace

Panel input_panel(const fuzzy::System& system, std::size_t input, const Moment& moment) {
  return draw({system.inputs[input], moment, input}, "input");
}

Panel output_panel(const fuzzy::Output& output, const Moment& moment) {
  std::string method(word_for(output.defuzzifier));
  std::replace(method.begin(), method.end(), '_', ' ');
  return draw({output.variable, moment, std::nullopt, is_weighted(output)}, "output, by " + method);
}

}  // namespace fuzzysim::inspect
