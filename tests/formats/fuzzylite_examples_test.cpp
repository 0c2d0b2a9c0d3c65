// Against the examples and the program of Debian's fuzzylite package.
#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "core/os.hpp"
#include "core/text.hpp"
#include "formats/source_text.hpp"
#include "formats/systems.hpp"
#include "support/temporary_folder.hpp"

namespace fuzzysim::formats::systems {
namespace {

using std::filesystem::path;

std::string contents(const path& file) { return os::read_file(file, std::size_t{1} << 24U); }

path beside(path file, std::string_view ending) { return file.replace_extension(ending); }

/// The table of each example.
std::vector<path> tables() {
  const path folder = "/usr/share/doc/fuzzylite/examples";
  std::vector<path> found;
  if (!exists(folder) || !std::filesystem::exists("/usr/bin/fuzzylite")) {
    WARN("skipped: fuzzylite and its examples are not installed");
    return found;
  }
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".fld") found.push_back(entry.path());
  }
  std::ranges::sort(found);
  return found;
}

Rows rows_of(const path& table) {
  const std::string text = contents(table);
  Rows rows;
  for (const std::string_view line : split(text, "\n")) {
    std::vector<double>& row = rows.emplace_back();
    for (const std::string_view cell : split(line)) row.push_back(parse_number(cell).value_or(NAN));
  }
  REQUIRE(rows.size() > 1);
  rows.erase(rows.begin());
  return rows;
}

/// The table that fuzzylite makes of a file, for the inputs of `rows`.
Rows theirs(const std::string& format, const std::string& text, const Rows& rows,
            std::size_t inputs) {
  const test::TemporaryFolder folder;
  std::string data;
  for (const std::vector<double>& row : rows) {
    for (std::size_t i = 0; i < inputs; ++i) data += number_text(row[i]) + " ";
    data += '\n';
  }
  folder.write("engine", text);
  folder.write("in.fld", data);
  const std::string command =
      "cd '" + folder.path().string() + "' && fuzzylite -i engine -if " + format +
      " -o out.fld -of fld -d in.fld -decimals 9 -dheader true -dinputs true >log 2>&1";
  REQUIRE(std::system(command.c_str()) == 0);
  INFO(contents(folder / "log"));
  Rows result = rows_of(folder / "out.fld");
  REQUIRE(result.size() == rows.size());
  return result;
}

/// As a part of the output's range.
double worst_error(const fuzzy::System& system, const Rows& table) {
  const Rows ours = run(system, table);
  double worst = 0;
  for (std::size_t row = 0; row < table.size(); ++row) {
    for (std::size_t i = 0; i < system.outputs.size(); ++i) {
      const fuzzy::Variable& output = system.outputs[i].variable;
      const double expected = table[row].at(system.inputs.size() + i);
      if (std::isnan(expected) && std::isnan(ours[row][i])) continue;
      const double error = std::abs(ours[row][i] - expected) / (output.high - output.low);
      if (error <= worst) continue;
      worst = std::isnan(error) ? fuzzy::infinity : error;
      if (worst > 1e-4)
        UNSCOPED_INFO("row " << row << ", " << output.name << ": " << ours[row][i] << " for "
                             << expected);
    }
  }
  return worst;
}

TEST_CASE("fuzzylite's examples match their tables, also once written, in both programs") {
  for (const path& table : tables()) {
    INFO(table);
    const Rows rows = rows_of(table);
    const fuzzy::System system = load(Format::fll, contents(beside(table, "fll")));
    const std::string text = saved(Format::fll, system);
    const fuzzy::System again = load(Format::fll, text);
    CHECK(worst_error(system, rows) < 1e-4);
    CHECK(worst_error(again, rows) < 1e-4);
    CHECK(saved(Format::fll, again) == text);
    CHECK(worst_error(system, theirs("fll", text, rows, system.inputs.size())) < 1e-4);
  }
}

TEST_CASE("fuzzylite's FIS files give what they give in fuzzylite, also once written") {
  for (const path& table : tables()) {
    INFO(table);
    const Rows rows = rows_of(table);
    const std::string original = contents(beside(table, "fis"));
    const fuzzy::System system = load(Format::fis, original);
    const std::string text = saved(Format::fis, system);
    const Rows expected = theirs("fis", original, rows, system.inputs.size());
    CHECK(worst_error(system, expected) < 1e-4);
    CHECK(worst_error(load(Format::fis, text), expected) < 1e-4);
    CHECK(worst_error(system, theirs("fis", text, rows, system.inputs.size())) < 1e-4);
  }
}

}  // namespace
}  // namespace fuzzysim::formats::systems
