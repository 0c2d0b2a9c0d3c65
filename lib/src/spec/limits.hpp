#pragma once

#include <cstddef>

namespace fuzzysim::spec {

inline constexpr std::size_t max_file_bytes = std::size_t{16} << 20;
/// Of a spec with all that it includes, and of its text after aliases.
inline constexpr std::size_t max_total_bytes = std::size_t{64} << 20;
/// Of all the grids and tables that a spec names.
inline constexpr std::size_t max_data_bytes = std::size_t{512} << 20;
/// Of YAML and of includes.
inline constexpr std::size_t max_depth = 64;
/// After aliases, in all files together.
inline constexpr std::size_t max_nodes = 250'000;

}  // namespace fuzzysim::spec
