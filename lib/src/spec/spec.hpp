#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "spec/node.hpp"

namespace fuzzysim::spec {

/// The files of a spec, the main one first.
struct Sources {
  std::vector<SourceFile> files;
  /// For each file, which file each entry of its `include` led to.
  std::vector<std::vector<std::uint32_t>> includes;
};

/// All that was written, as one tree: included files merged in, and kinds filled in from those that
/// they extend. Errors are gathered, not thrown, so that binding can add its own.
struct Spec {
  Sources sources;
  Node root;  ///< Broken if some file could not be read at all.
  Diagnostics diagnostics;
  std::vector<std::filesystem::path> paths;  ///< What was read from disk.
};

/// Reads a YAML spec with its includes, or a compiled model.
Spec load(const std::filesystem::path& path);
/// Includes are looked for beside `name`.
Spec parse(std::string name, std::string_view bytes);

}  // namespace fuzzysim::spec
