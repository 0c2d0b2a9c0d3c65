// Boxes and arrows, as text for Graphviz and for Mermaid.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace fuzzysim::inspect {

struct Graph {
  struct Box {
    enum class Look : std::uint8_t { plain, rounded, final, start };
    Look look = Look::plain;
    std::vector<std::string> lines;  ///< Any text. A start has none.
  };
  struct Arrow {
    std::size_t from = 0;
    std::size_t to = 0;
    std::string label;
    bool two_way = false;
  };

  std::string title;
  std::vector<Box> boxes;
  std::vector<Arrow> arrows;
};

/// Each is one document, with a frame for each graph.
std::string dot_text(std::span<const Graph> graphs);
std::string mermaid_text(std::span<const Graph> graphs);

}  // namespace fuzzysim::inspect
