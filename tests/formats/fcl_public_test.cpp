// Files that others wrote: jFuzzyLogic's in $FUZZYSIM_TEST_DATA/fcl, and Debian's fuzzylite
// examples.
#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>

#include "core/text.hpp"
#include "fcl_support.hpp"
#include "formats/source_text.hpp"
#include "fuzzy/membership.hpp"
#include "support/temporary_folder.hpp"

namespace fuzzysim::test::fcl {
namespace {

namespace fs = std::filesystem;

std::string text_of(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return to_utf8(bytes.str());
}

std::vector<fs::path> fcl_files(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".fcl") files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

std::optional<fs::path> jfuzzylogic_folder() {
  const char* data = std::getenv("FUZZYSIM_TEST_DATA");
  if (data != nullptr && fs::exists(fs::path(data) / "fcl")) return fs::path(data) / "fcl";
  WARN("skipped: FUZZYSIM_TEST_DATA names no folder with fcl/ in it");
  return std::nullopt;
}

/// Without any header.
std::vector<std::vector<double>> table_of(const fs::path& path, double divisor = 1) {
  const std::string text = text_of(path);
  std::vector<std::vector<double>> table;
  for (const std::string_view line : formats::split(text, "\r\n")) {
    const std::vector<std::string_view> cells = formats::split(line);
    if (cells.empty() || (!parse_number(cells[0]) && cells[0] != "nan")) continue;
    std::vector<double>& row = table.emplace_back();
    for (const std::string_view cell : cells)
      row.push_back(parse_number(cell).value_or(fuzzy::no_value) / divisor);
  }
  REQUIRE(table.size() > 50);
  return table;
}

/// The tables are rounded to hundredths.
constexpr double rounding = 0.00501;

void check_memberships(const fs::path& file, const fs::path& table,
                       const std::vector<double>& fixed = {}) {
  const fuzzy::System system = system_of(text_of(file));
  for (const std::vector<double>& row : table_of(table, 100)) {
    for (std::size_t t = 0; t < 3; ++t) {
      CAPTURE(table, row[0], t);
      CHECK(fuzzy::membership(system.inputs.back().terms[t], row[0], fixed) ==
            Approx(row[t + 1]).margin(rounding));
    }
  }
}

void check_outputs(const fs::path& folder, const std::string& name, double divisor, double margin) {
  const fuzzy::System system = system_of(text_of(folder / (name + ".fcl")));
  const auto table = table_of(folder / (name + ".txt"), divisor);
  std::vector<Row> rows;
  rows.reserve(table.size());
  for (const auto& row : table)
    rows.emplace_back(row.begin(), row.begin() + std::ssize(system.inputs));
  const std::vector<Row> results = run(system, rows);
  for (std::size_t i = 0; i < table.size(); ++i) {
    CAPTURE(name, rows[i]);
    CHECK(results[i][0] == Approx(table[i].back()).epsilon(0).margin(margin));
  }
}

std::vector<Row> fuzzylite_outputs(const fs::path& file, const std::vector<Row>& rows) {
  const TemporaryFolder folder;
  std::string table;
  for (const Row& row : rows) {
    for (const float value : row) table += number_text(value) + ' ';
    table += '\n';
  }
  const std::string command = fmt::format(
      "fuzzylite -i '{}' -if fcl -o '{}' -of fld -d '{}' -decimals 9 -dheader false -dinputs false",
      file.string(), (folder / "out.fld").string(), folder.write("in.fld", table).string());
  REQUIRE(std::system(command.c_str()) == 0);
  std::vector<Row> results;
  for (const auto& row : table_of(folder / "out.fld")) results.emplace_back(row.begin(), row.end());
  return results;
}

TEST_CASE("Every FCL file of jFuzzyLogic loads, runs, and is written with its meaning or refused") {
  const auto folder = jfuzzylogic_folder();
  if (!folder) return;
  for (const fs::path& file : fcl_files(*folder)) {
    CAPTURE(file);
    const Loaded loaded = load(text_of(file));
    CAPTURE(loaded.errors);
    CHECK(loaded.errors.empty());
    CHECK(!loaded.systems.empty());
    const formats::Written written = formats::write_fcl(loaded.systems);
    const Loaded again = load(written.text);
    for (std::size_t i = 0; i < loaded.systems.size(); ++i) {
      const fuzzy::System& system = loaded.systems[i];
      const std::vector<Row> rows = some_rows(system, 50);
      const std::vector<Row> results = run(system, rows);
      if (!written.refusals.empty()) continue;
      CAPTURE(again.errors, again.warnings);
      REQUIRE((again.errors.empty() && again.warnings.empty()));
      fuzzy::System resampled = again.systems[i];
      for (std::size_t o = 0; o < system.outputs.size() && !written.notes.empty(); ++o) {
        resampled.outputs[o].samples = system.outputs[o].samples;
        resampled.outputs[o].sample_at = system.outputs[o].sample_at;
      }
      CHECK(worst_difference(system, results, run(resampled, rows)) < 1e-6);
    }
  }
}

TEST_CASE("jFuzzyLogic's shapes have the memberships in its tables") {
  const auto folder = jfuzzylogic_folder();
  if (!folder) return;
  const fs::path tests = *folder / "tests";
  for (const std::string name : {"cosine", "dsigm", "functions", "gauss", "gbell",
                                 "piecewise_linear", "sigmoid", "singletons", "trape", "triang"}) {
    check_memberships(tests / ("junit_" + name + ".fcl"), tests / ("junit_" + name + ".txt"));
  }
  for (const double middle : {4.0, 5.0, 6.0}) {
    check_memberships(tests / "on_line_variable.fcl",
                      tests / ("on_line_variable_" + number_text(middle) + ".txt"),
                      {middle - 1, middle, middle + 1});
  }
}

TEST_CASE("jFuzzyLogic's controllers give the outputs in its tables") {
  const auto folder = jfuzzylogic_folder();
  if (!folder) return;
  check_outputs(*folder / "tests", "tipper", 1, 3e-5);
  check_outputs(*folder / "tests", "junit_tipper", 100, rounding);
  check_outputs(*folder / "tests", "junit_functions", 100, rounding);
}

TEST_CASE("fuzzylite's FCL examples give what fuzzylite gives, before and after we write them") {
  const fs::path examples = "/usr/share/doc/fuzzylite/examples";
  if (!fs::exists(examples) || !fs::exists("/usr/bin/fuzzylite")) {
    WARN("skipped: Debian's fuzzylite is not installed");
    return;
  }
  for (const fs::path& file : fcl_files(examples)) {
    CAPTURE(file);
    const fuzzy::System system = system_of(text_of(file));
    const std::vector<Row> rows = some_rows(system, 500);
    const std::vector<Row> ours = run(system, rows);
    const std::vector<Row> theirs = fuzzylite_outputs(file, rows);
    CHECK(worst_difference(system, ours, theirs) < 1e-4);

    const formats::Written written = formats::write_fcl({&system, 1});
    CAPTURE(written.text);
    CHECK(worst_difference(system, ours, run(system_of(written.text), rows)) == 0);
    const TemporaryFolder folder;
    CHECK(worst_difference(system, theirs,
                           fuzzylite_outputs(folder.write("ours.fcl", written.text), rows)) < 1e-6);
  }
}

}  // namespace
}  // namespace fuzzysim::test::fcl
