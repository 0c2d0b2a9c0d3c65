#include "raster/raster.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace fuzzysim::raster {

void Raster::turn_south_first() {
  const auto start = [&](std::int32_t row) { return values.begin() + std::ptrdiff_t{row} * cols; };
  for (std::int32_t row = 0; row < rows / 2; ++row)
    std::swap_ranges(start(row), start(row + 1), start(rows - 1 - row));
}

Raster read(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\211PNG")) return read_png(bytes);
  if (bytes.starts_with("II*\0"sv) || bytes.starts_with("MM\0*"sv) || bytes.starts_with("II+\0"sv))
    throw Flaw{"TIFF cannot be read", "convert it: gdal_translate -of AAIGrid IN.tif OUT.asc"};
  if (bytes.starts_with("\377\330\377"))
    throw Flaw{"JPEG cannot be read, as it blurs values", "save it as a greyscale PNG"};
  const std::string text = to_utf8(bytes);
  const std::string start = lower(trim(text).substr(0, 6));
  if (start.empty()) throw Flaw{"the file is empty"};
  const bool is_map = start.starts_with("type") || start == "height" || start.starts_with("width");
  return is_map ? read_moving_ai(text) : read_esri(text);
}

}  // namespace fuzzysim::raster
