#include <fmt/format.h>

#include "raster/words.hpp"

namespace fuzzysim::raster {
namespace {

std::optional<float> value_of_sign(char sign) {
  switch (sign) {
    case '.':
    case 'G':
    case 'S': return 0;
    case '@':
    case 'O': return 1;
    case 'T': return 2;
    case 'W': return 3;
    default: return std::nullopt;
  }
}

Raster read_map_header(Words& words) {
  Raster raster;
  while (lower(words.next()) != "map") {
    const std::string_view written = words.take();
    const std::string key = lower(written);
    if (key == "height" || key == "width") {
      (key == "width" ? raster.cols : raster.rows) = words.take_side(key);
    } else if (key != "type" || words.take().empty()) {
      throw words.flaw(written, "expected 'type', 'height', 'width' or 'map'");
    }
  }
  const std::string_view last = words.take();
  if (raster.cols == 0 || raster.rows == 0)
    throw words.flaw(last, "'height' and 'width' must come before 'map'");
  return raster;
}

}  // namespace

Raster read_moving_ai(std::string_view text) {
  Words words(text);
  Raster raster = read_map_header(words);
  for (std::int32_t row = 0; row < raster.rows; ++row) {
    const std::string_view signs = words.take();
    if (signs.empty())
      throw words.flaw(
          signs, fmt::format("the map ends after {} rows, but its height is {}", row, raster.rows));
    for (std::size_t col = 0; col < signs.size(); ++col) {
      const auto value = value_of_sign(signs[col]);
      if (!value)
        throw words.flaw(signs.substr(col, 1), "this is no kind of ground",
                         "expected one of . G S @ O T W");
      raster.values.push_back(*value);
    }
    if (signs.size() != static_cast<std::size_t>(raster.cols))
      throw words.flaw(signs, fmt::format("this row has {} cells, but the width is {}",
                                          signs.size(), raster.cols));
  }
  if (!words.next().empty())
    throw words.flaw(words.next(), fmt::format("this row is past the height of {}", raster.rows));
  raster.turn_south_first();
  return raster;
}

}  // namespace fuzzysim::raster
