#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>

#include "core/diagnostics.hpp"
#include "raster/words.hpp"

namespace fuzzysim::raster {
namespace {

constexpr float no_data = std::numeric_limits<float>::quiet_NaN();

/// GIS programs write a decimal comma where the locale has one.
std::optional<double> grid_number(std::string_view word) {
  if (const auto number = parse_number(word)) return number;
  std::string text = lower(word);
  if (text == "nan" || text == "-nan" || text == "na") return no_data;
  std::replace(text.begin(), text.end(), ',', '.');
  return parse_number(text);
}

/// The largest floats stand for no data, in however many digits they are written.
float grid_value(double number) {
  return std::fabs(number) < 3e38 ? static_cast<float>(number) : no_data;
}

class EsriReader {
 public:
  explicit EsriReader(std::string_view text) : words_(text), room_(text.size() / 2 + 1) {}

  Raster read() {
    while (!words_.next().empty() && !grid_number(words_.next())) read_entry();
    for (const char* key : {"ncols", "nrows"}) required(key);
    Extent extent;
    extent.cell_width = required(header_.contains("dx") ? "dx" : "cellsize");
    extent.cell_height = required(header_.contains("dx") ? "dy" : "cellsize");
    extent.west = corner("xllcorner", "xllcenter", extent.cell_width);
    extent.south = corner("yllcorner", "yllcenter", extent.cell_height);
    raster_.extent = extent;
    read_values();
    raster_.turn_south_first();
    return std::move(raster_);
  }

 private:
  void read_entry() {
    static const std::vector<std::string> keys = {
        "ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
        "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
    const std::string_view written = words_.take();
    std::string key = lower(written);
    if (key == "nodata") key = "nodata_value";
    if (key.ends_with("centre")) std::swap(key.back(), key[key.size() - 2]);
    if (std::count(keys.begin(), keys.end(), key) == 0) {
      const std::string hint = suggestion(key, keys);
      if (header_.empty() && hint.empty())
        throw words_.flaw(written, "this is not a grid",
                          "ESRI ASCII grids, PNG pictures and Moving AI maps can be read");
      throw words_.flaw(written, "this is neither a key of the header nor a number", hint);
    }
    if (header_.contains(key)) throw words_.flaw(written, fmt::format("'{}' is given twice", key));
    if (words_.next().empty() || words_.next_starts_line())
      throw words_.flaw(written, fmt::format("'{}' has no value", key));
    if (key == "ncols" || key == "nrows") {
      header_[key] = (key == "ncols" ? raster_.cols : raster_.rows) = words_.take_side(key);
      return;
    }
    const std::string_view word = words_.take();
    const auto value = grid_number(word);
    if (!value || (std::isnan(*value) && key != "nodata_value"))
      throw words_.flaw(word, fmt::format("'{}' must be a number", key));
    if ((key == "cellsize" || key[0] == 'd') && *value <= 0)
      throw words_.flaw(word, fmt::format("'{}' must be above 0", key));
    header_[key] = *value;
  }

  double required(const std::string& key) const {
    if (const auto found = header_.find(key); found != header_.end()) return found->second;
    throw words_.flaw(words_.next(), fmt::format("the header has no '{}'", key),
                      "an ESRI grid starts with ncols, nrows, xllcorner, yllcorner and cellsize");
  }

  double corner(const std::string& key, const std::string& centre_key, double cell) const {
    return header_.contains(centre_key) && !header_.contains(key) ? required(centre_key) - cell / 2
                                                                  : required(key);
  }

  void read_values() {
    const std::size_t wanted = GridShape{raster_.cols, raster_.rows}.size();
    const float missing = grid_value(header_.try_emplace("nodata_value", -9999).first->second);
    std::vector<float>& values = raster_.values;
    values.reserve(std::min(wanted, room_));
    // A row may run over several lines, so their lengths count only in telling what is wrong.
    std::optional<Flaw> odd_line;
    bool is_transposed = raster_.cols != raster_.rows;
    while (!words_.next().empty()) {
      const std::string_view first = words_.next();
      const std::size_t count = read_line(missing);
      is_transposed &= count == static_cast<std::size_t>(raster_.rows);
      if (!odd_line && count != static_cast<std::size_t>(raster_.cols))
        odd_line = words_.flaw(
            first, fmt::format("this row has {} values, but ncols is {}", count, raster_.cols));
    }
    if (odd_line && is_transposed && raster_.rows > 1)
      odd_line->hint = "are ncols and nrows swapped?";
    if (odd_line && (values.size() != wanted || !odd_line->hint.empty())) throw Flaw(*odd_line);
    if (values.size() == wanted) return;
    throw words_.flaw(words_.next(), fmt::format("the grid ends after {} rows, but nrows is {}",
                                                 values.size() / raster_.cols, raster_.rows));
  }

  std::size_t read_line(float missing) {
    std::size_t count = 0;
    do {
      const std::string_view word = words_.take();
      const auto number = grid_number(word);
      if (!number) {
        throw words_.flaw(
            word, "this is not a number",
            word.find(',') == std::string_view::npos ? "" : "put spaces between values");
      }
      const float value = grid_value(*number);
      raster_.values.push_back(value == missing ? no_data : value);
      ++count;
    } while (!words_.next().empty() && !words_.next_starts_line());
    return count;
  }

  Words words_;
  std::size_t room_;  ///< The text cannot hold more values, whatever its header claims.
  std::map<std::string, double> header_;
  Raster raster_;
};

}  // namespace

Raster read_esri(std::string_view text) { return EsriReader(text).read(); }

}  // namespace fuzzysim::raster
