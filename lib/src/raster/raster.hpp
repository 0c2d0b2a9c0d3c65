// Grids of numbers from files: ESRI ASCII, Moving AI maps and PNG.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry.hpp"

namespace fuzzysim::raster {

/// Where a grid lies, in the metres of its own map.
struct Extent {
  double west = 0;
  double south = 0;
  double cell_width = 1;
  double cell_height = 1;
};

struct Raster {
  std::int32_t cols = 0;
  std::int32_t rows = 0;
  std::vector<float> values;     ///< From the south-west, row by row; NaN where there is no data.
  std::optional<Extent> extent;  ///< Only ESRI grids have one.
  std::optional<float> white;    ///< Only pictures have one.

  float operator[](Cell cell) const { return values[GridShape{cols, rows}.index(cell)]; }
  /// Its cells were read from the north.
  void turn_south_first();
};

/// Why a file is no grid. The place is in its text as UTF-8; a picture has none.
struct Flaw {
  std::string message;
  std::string hint;
  std::optional<std::size_t> offset;
  std::size_t length = 0;
};

/// Tells the format by the content. These all throw a Flaw.
Raster read(std::string_view bytes);
Raster read_esri(std::string_view text);
Raster read_moving_ai(std::string_view text);
Raster read_png(std::string_view bytes);

}  // namespace fuzzysim::raster
