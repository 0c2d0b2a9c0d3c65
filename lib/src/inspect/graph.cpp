#include "inspect/graph.hpp"

#include <fmt/format.h>

#include <array>
#include <string_view>

namespace fuzzysim::inspect {
namespace {

/// Breaks at spaces, and turns control characters into spaces.
std::vector<std::string> folded(std::span<const std::string> lines) {
  constexpr std::size_t width = 32;
  std::vector<std::string> result;
  for (const std::string& line : lines) {
    result.emplace_back();
    for (const char c : line) {
      if (static_cast<unsigned char>(c) > ' ' && c != 0x7F) {
        result.back() += c;
      } else if (result.back().size() >= width) {
        result.emplace_back();
      } else {
        result.back() += ' ';
      }
    }
  }
  return result;
}

std::string dot_label(std::span<const std::string> lines) {
  std::string text;
  for (const std::string& line : folded(lines)) {
    if (!text.empty()) text += "\\n";
    for (const char c : line) {
      if (c == '"' || c == '\\') text += '\\';
      text += c == '&' ? "&amp;" : std::string(1, c);
    }
  }
  return '"' + text + '"';
}

/// Mermaid reads HTML and Markdown in a label, so what either could take for markup is a code.
std::string mermaid_label(std::span<const std::string> lines) {
  constexpr std::string_view markup = "\"#&<>*`\\|$~";
  std::string text;
  for (const std::string& line : folded(lines)) {
    if (!text.empty()) text += "<br>";
    for (std::size_t i = 0; i < line.size(); ++i) {
      const bool at_word_edge =
          i == 0 || i + 1 == line.size() || line[i - 1] == ' ' || line[i + 1] == ' ';
      const bool special = markup.find(line[i]) != std::string_view::npos ||
                           (line[i] == '_' && at_word_edge) ||
                           (i == 0 && (line[i] == '-' || line[i] == '+'));
      text += special ? fmt::format("#{};", static_cast<int>(line[i])) : std::string(1, line[i]);
    }
  }
  return '"' + (text.empty() ? " " : text) + '"';
}

}  // namespace

std::string dot_text(std::span<const Graph> graphs) {
  constexpr std::array<std::string_view, 4> looks = {
      "", ", style=rounded", ", style=rounded, peripheries=2", ", shape=point, width=0.15"};
  std::string text =
      "digraph fuzzysim {\n  rankdir=LR\n  fontname=Helvetica\n"
      "  node [shape=box, fontname=Helvetica, fontsize=11]\n"
      "  edge [fontname=Helvetica, fontsize=10, color=gray40]\n";
  for (std::size_t g = 0; g < graphs.size(); ++g) {
    const Graph& graph = graphs[g];
    text += fmt::format("  subgraph cluster_{} {{\n    label={}\n    color=gray70\n", g,
                        dot_label({&graph.title, 1}));
    for (std::size_t b = 0; b < graph.boxes.size(); ++b) {
      text += fmt::format("    n{}_{} [label={}{}]\n", g, b, dot_label(graph.boxes[b].lines),
                          looks[static_cast<std::size_t>(graph.boxes[b].look)]);
    }
    for (const Graph::Arrow& arrow : graph.arrows) {
      text += fmt::format("    n{0}_{1} -> n{0}_{2} [label={3}{4}]\n", g, arrow.from, arrow.to,
                          dot_label({&arrow.label, 1}),
                          arrow.two_way ? ", dir=both, arrowtail=empty" : "");
    }
    text += "  }\n";
  }
  return text + "}\n";
}

std::string mermaid_text(std::span<const Graph> graphs) {
  constexpr std::array<std::array<std::string_view, 2>, 4> brackets = {
      {{"[", "]"}, {"(", ")"}, {"[[", "]]"}, {"((", "))"}}};
  std::string text = "flowchart LR\n";
  for (std::size_t g = 0; g < graphs.size(); ++g) {
    const Graph& graph = graphs[g];
    text +=
        fmt::format("  subgraph g{} [{}]\n    direction LR\n", g, mermaid_label({&graph.title, 1}));
    for (std::size_t b = 0; b < graph.boxes.size(); ++b) {
      const auto [open, close] = brackets[static_cast<std::size_t>(graph.boxes[b].look)];
      text +=
          fmt::format("    n{}_{}{}{}{}\n", g, b, open, mermaid_label(graph.boxes[b].lines), close);
    }
    for (const Graph::Arrow& arrow : graph.arrows) {
      const std::string label =
          arrow.label.empty() ? "" : fmt::format("|{}|", mermaid_label({&arrow.label, 1}));
      text += fmt::format("    n{0}_{1} {2}-->{3} n{0}_{4}\n", g, arrow.from,
                          arrow.two_way ? "<" : "", label, arrow.to);
    }
    text += "  end\n";
  }
  return text;
}

}  // namespace fuzzysim::inspect
