#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "support/streams.hpp"
#include "trace/csv_reader.hpp"
#include "trace/table_writer.hpp"

namespace fuzzysim::trace {
namespace {

class NullSink final : public os::Sink {
 public:
  void write(std::string_view bytes) override { benchmark::DoNotOptimize(bytes.data()); }
};

/// Too many for the branch predictor to learn, and with all the digits that a float has.
std::vector<float> fractions() {
  std::mt19937 random(1);
  std::vector<float> values(1 << 16);
  for (float& value : values) value = 1000 * unit_float(static_cast<std::uint32_t>(random()));
  return values;
}

/// Sixteen columns: 2 counts, 4 labels, 6 fractional floats, 3 whole floats and a blank.
void write_rows(benchmark::State& state, Format format) {
  std::vector<std::string> columns(16);
  for (std::size_t i = 0; i < columns.size(); ++i) columns[i] = fmt::format("column{}", i);
  const std::vector<float> values = fractions();
  const Label label(format, "walking");
  NullSink sink;
  TableWriter table(format, columns, sink);
  std::uint64_t row = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    table.add(row / 10'000);
    table.add(row % 10'000);
    for (int i = 0; i < 4; ++i) table.add(label);
    for (std::uint64_t i = 0; i < 6; ++i) table.add(values[(6 * row + i) % values.size()]);
    for (std::uint64_t i = 0; i < 3; ++i) table.add(static_cast<float>((row + i) % 100));
    table.add_blank();
    table.end_row();
    ++row;
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK_CAPTURE(write_rows, csv, Format::csv);
BENCHMARK_CAPTURE(write_rows, jsonl, Format::jsonl);

/// Three columns of numbers.
void read_rows(benchmark::State& state) {
  const std::vector<std::string> columns = {"a", "b", "c"};
  const std::vector<float> values = fractions();
  test::StringSink file;
  TableWriter table(Format::csv, columns, file);
  for (std::size_t row = 0; row < values.size(); ++row) {
    for (std::size_t i = 0; i < 3; ++i) table.add(values[(3 * row + i) % values.size()]);
    table.end_row();
  }
  table.finish();
  for ([[maybe_unused]] const auto iteration : state) {
    test::StringSource source(file.text());
    CsvReader reader(source, "rows.csv", columns);
    while (reader.next_row()) {
      benchmark::DoNotOptimize(reader.number(0) + reader.number(1) + reader.number(2));
    }
  }
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(values.size()));
}
BENCHMARK(read_rows)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace fuzzysim::trace

BENCHMARK_MAIN();
