#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/os.hpp"

namespace fuzzysim::trace {

class CsvRecords;

/// Streams the rows of a CSV file as people and spreadsheets save it. Whatever could be misread is
/// an InputError of the form `name:line: error: ...`.
class CsvReader {
 public:
  /// Reads up to the header: the first row that holds all the wanted columns, whatever their letter
  /// case and spacing. With none wanted, that is the first row that is not blank.
  CsvReader(os::Source& source, std::string name_for_errors,
            std::span<const std::string> wanted_columns);
  ~CsvReader();

  /// The names of all columns as written, without the spaces around them.
  const std::vector<std::string>& header() const { return header_; }
  /// The place of a column in header(). It is an error if there is none, or more than one.
  std::size_t column(std::string_view wanted) const;

  /// Moves to the next row that is not blank, waiting for no more input than that row's.
  bool next_row();
  /// Whether next_row() would return without waiting for input. If not, it is time to flush.
  bool row_ready();

  /// A cell of this row without its quotes or the spaces around them, until the next call of
  /// next_row() or row_ready().
  std::string_view text(std::size_t column) const;
  double number(std::size_t column) const;
  /// Refuses a cell of this row, naming its line and column.
  [[noreturn]] void fail(std::size_t column, std::string_view problem) const;

 private:
  std::unique_ptr<CsvRecords> records_;
  std::vector<std::string> header_;
};

}  // namespace fuzzysim::trace
