#include "raster/raster.hpp"

#include <fmt/format.h>

#include <random>

#include "raster/esri_writer.hpp"
#include "raster/overlay.hpp"
#include "support/catch.hpp"

namespace fuzzysim::raster {
namespace {

const std::string header = "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\n";

/// The values from the south-west; or the flaw, after the text that it points at.
std::string read_as_text(const std::string& bytes) {
  try {
    return fmt::format("{}", fmt::join(read(bytes).values, " "));
  } catch (const Flaw& flaw) {
    return fmt::format("[{}] {}", flaw.offset ? bytes.substr(*flaw.offset, flaw.length) : "",
                       flaw.message);
  }
}

struct TextSink : os::Sink {
  void write(std::string_view bytes) override { text += bytes; }
  std::string text;
};

}  // namespace

TEST_CASE("an ESRI grid reads alike however it was saved") {
  const std::string text =
      GENERATE(header + "1 2.5 -9999\n4 5 6\n", header + "NODATA_value -1\n1 2.5 -1.0 4\n5 6",
               std::string("\357\273\277NROWS\t2  \r\n NCols   3\r\n\r\nCellSize 10,0\r\nXLLCENTER "
                           "105\r\nyllcentre 205\r\n 1\t2,5\t-9999 \r\n\r\n4 5 6\r\n\032"),
               header + "nodata_value nan\r1 2.5 NaN\r4e0 +5 6.\r",
               header + "NODATA_value -3.4028234663852886e+38\n1 2.5 -3.40282e38\n4 5 6\n");
  CHECK(read_as_text(text) == "4 5 6 1 2.5 nan");
  const Extent extent = read(text).extent.value_or(Extent{});
  CHECK(std::tuple(extent.west, extent.south, extent.cell_width, extent.cell_height) ==
        std::tuple(100, 200, 10, 10));
}

TEST_CASE("a flaw of an ESRI grid is named and pointed at") {
  CHECK(read_as_text(header + "1 2 3\n4 x 6") == "[x] this is not a number");
  CHECK(read_as_text(header + "1 2 3\n4 5") == "[4] this row has 2 values, but ncols is 3");
  CHECK(read_as_text(header + "1 2\n3 4\n5 6") == "[1] this row has 2 values, but ncols is 3");
  CHECK(read_as_text(header + "1 2 3\n") == "[] the grid ends after 1 rows, but nrows is 2");
  CHECK(read_as_text(header + "1 2 3\n1 2 3\n1 2 3") ==
        "[] the grid ends after 3 rows, but nrows is 2");
  CHECK(read_as_text(header + "ncols 3") == "[ncols] 'ncols' is given twice");
  CHECK(read_as_text("ncols 1\nnrows 1\n7") == "[7] the header has no 'cellsize'");
  CHECK(read_as_text("ncols 16385") == "[16385] this is over the limit of 16384 cells a side");
  CHECK(read_as_text("cellsize 0") == "[0] 'cellsize' must be above 0");
  CHECK(read_as_text("hello there") == "[hello] this is not a grid");
  CHECK(read_as_text(" \n") == "[] the file is empty");
}

TEST_CASE("a Moving AI map gives a number for each kind of ground") {
  const std::string top = "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n";
  CHECK(read_as_text(top + ".GS@\r\nOTW.\r\n") == "1 2 3 0 0 0 0 1");
  CHECK(read_as_text(top + "....\n..?.") == "[?] this is no kind of ground");
  CHECK(read_as_text(top + "....\n...") == "[...] this row has 3 cells, but the width is 4");
  CHECK(read_as_text(top + "....") == "[] the map ends after 1 rows, but its height is 2");
  CHECK(read_as_text(top + "....\n....\n@@@@") == "[@@@@] this row is past the height of 2");
}

TEST_CASE("a grid that is written reads back the same") {
  std::mt19937 random(1);
  const GridShape shape{301, 97, 2.5F};
  std::vector<float> values(shape.size());
  for (float& value : values)
    value = random() % 9 == 0 ? NAN : static_cast<float>(random() % 9999) / 8;
  TextSink sink;
  write_esri(sink, shape, {457900.25, -5716800, 2.5, 2.5},
             [&](Cell cell) { return values[shape.index(cell)]; });
  CHECK(read_as_text(sink.text) == fmt::format("{}", fmt::join(values, " ")));
  CHECK(sink.text.starts_with(
      "ncols 301\nnrows 97\nxllcorner 457900.25\nyllcorner -5716800\ncellsize 2.5\n"));
}

TEST_CASE("an overlay blends between centres, and keeps a thin wall on a coarse grid") {
  const Overlay overlay{std::make_shared<Raster>(read(header + "0 0 -9999\n0 8 0")),
                        {0, 0, 10, 10}};
  CHECK(overlay.at({11, 1}) == 8);
  CHECK(overlay.smooth_at({15, 5}) == 8);
  CHECK(overlay.smooth_at({10, 10}) == 2);
  CHECK(overlay.smooth_at({19, 9}) == 8);
  std::vector<Cell> cells;
  overlay.for_each_cell(
      {2, 1, 16}, [](float value) { return value > 0; }, [&](Cell cell) { cells.push_back(cell); });
  CHECK(cells == std::vector<Cell>{{0, 0}});
}

}  // namespace fuzzysim::raster
