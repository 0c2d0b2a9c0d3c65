#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "core/diagnostics.hpp"
#include "spec/node.hpp"

namespace fuzzysim::spec {

/// What the files of one spec have used of its limits.
struct Size {
  std::size_t nodes = 0;
  std::size_t bytes = 0;
};

/// One document, with aliases and merge keys expanded and every scalar left as text. The result is
/// broken when the text cannot be read to its end.
Node read_yaml(const std::string& text, std::uint32_t file, Size& used, Diagnostics& diagnostics);

}  // namespace fuzzysim::spec
