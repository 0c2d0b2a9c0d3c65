#include "trace/table_writer.hpp"

#include <cstdint>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/streams.hpp"
#include "trace/csv_reader.hpp"

namespace fuzzysim::trace {
namespace {

std::string sample_table(Format format, int rows) {
  test::StringSink sink;
  TableWriter table(format, {"id", "kind", "x", "sum", "goal"}, sink);
  for (int row = 0; row < rows; ++row) {
    table.add(row == 0 ? std::uint64_t{0} : UINT64_MAX);
    table.add(Label(format, "ant"));
    table.add(row == 0 ? 0.1F : std::numeric_limits<float>::infinity());
    table.add(row == 0 ? -2.0 : std::numeric_limits<double>::quiet_NaN());
    table.add_blank();
    table.end_row();
  }
  table.finish();
  return sink.text();
}

std::string escaped(Format format, std::string_view text) {
  return std::string(Label(format, text).escaped());
}

}  // namespace

TEST_CASE("a table is written in each format, with blanks for what is not finite") {
  CHECK(sample_table(Format::csv, 2) ==
        "id,kind,x,sum,goal\n0,ant,0.1,-2,\n18446744073709551615,ant,,,\n");
  const std::string first = R"({"id":0,"kind":"ant","x":0.1,"sum":-2,"goal":null})";
  const std::string second =
      R"({"id":18446744073709551615,"kind":"ant","x":null,"sum":null,"goal":null})";
  CHECK(sample_table(Format::jsonl, 2) == first + "\n" + second + "\n");
  CHECK(sample_table(Format::json, 2) == "[\n" + first + ",\n" + second + "\n]\n");
}

TEST_CASE("a table with no rows is still well formed") {
  CHECK(sample_table(Format::csv, 0) == "id,kind,x,sum,goal\n");
  CHECK(sample_table(Format::jsonl, 0).empty());
  CHECK(sample_table(Format::json, 0) == "[]\n");
}

TEST_CASE("CSV text is quoted when any spreadsheet might split or trim it") {
  CHECK(escaped(Format::csv, "né le 1") == "né le 1");
  CHECK(escaped(Format::csv, "12\" pipe") == "\"12\"\" pipe\"");
  for (const std::string text : {"a,b", "a;=b", "a\tb", "a\nb", " a", "a "}) {
    CHECK(escaped(Format::csv, text) == '"' + text + '"');
  }
}

TEST_CASE("CSV text that a spreadsheet would run as a formula stays text") {
  for (const std::string text : {"=1+1", "+A1", "-x", "@SUM(A1)"}) {
    CHECK(escaped(Format::csv, text) == "'" + text);
    CHECK(escaped(Format::csv, "\t" + text) == "\"'\t" + text + '"');
    CHECK(escaped(Format::json, text) == '"' + text + '"');
  }
  CHECK(escaped(Format::csv, "-1.5") == "-1.5");
  CHECK(escaped(Format::csv, "a=b") == "a=b");
}

TEST_CASE("JSON text is escaped and always UTF-8") {
  CHECK(escaped(Format::json, "\"\\\n\x01") == R"("\"\\\n\u0001")");
  CHECK(escaped(Format::json, "n\xE9") == "\"né\"");
}

TEST_CASE("column names are escaped as text is, and a lone blank cell still makes a row") {
  test::StringSink sink;
  TableWriter table(Format::csv, {"=a,b"}, sink);
  table.add_blank();
  table.end_row();
  table.finish();
  CHECK(sink.text() == "\"'=a,b\"\n\"\"\n");
}

TEST_CASE("a long table reaches the sink as it goes, in whole rows") {
  test::StringSink sink;
  TableWriter table(Format::csv, {"a", "b"}, sink);
  for (std::uint64_t row = 0; row < 2000; ++row) {
    table.add(row);
    table.add(std::string(row == 1000 ? 300'000 : 500, 'x'));
    REQUIRE((sink.text().empty() || sink.text().ends_with('\n')));
    table.end_row();
  }
  const std::size_t streamed = sink.text().size();
  table.finish();
  CHECK(sink.text().size() - streamed <= 1 << 16);
}

TEST_CASE("awkward text and numbers read back as they were written") {
  const std::vector<std::string> pieces = {"a", "é", ",", ";", "\t", "\"", "\n", " "};
  const std::vector<std::string> columns = {"text", "number"};
  std::mt19937 random(4);
  std::vector<std::pair<std::string, double>> rows(2000);
  test::StringSink sink;
  TableWriter table(Format::csv, columns, sink);
  for (auto& [text, number] : rows) {
    while (random() % 5 != 0) text += pieces[random() % pieces.size()];
    number = static_cast<double>(random() % 100'000) / 1000 - 50;
    table.add(text);
    table.add(number);
    table.end_row();
  }
  table.finish();

  test::StringSource source(sink.text(), GENERATE(1U, 7U, 100'000U));
  CsvReader reader(source, "t.csv", columns);
  std::vector<std::pair<std::string, double>> read;
  while (reader.next_row()) read.emplace_back(reader.text(0), reader.number(1));
  CHECK(read == rows);
}

}  // namespace fuzzysim::trace
