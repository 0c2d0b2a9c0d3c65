#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "trace/csv_records.hpp"

namespace fuzzysim::trace {

/// `Wind Speed`, `windSpeed` and `wind_speed` are one name.
std::string column_key(std::string_view name);

/// The row that names a file's columns, and the delimiter that it shows the file to have.
class CsvHeader {
 public:
  /// Reads records up to and including the first that holds all the wanted columns.
  CsvHeader(CsvRecords& records, std::span<const std::string> wanted);

  const std::vector<std::string>& names() const { return names_; }
  char delimiter() const { return delimiter_; }
  std::size_t column(std::string_view name) const;

 private:
  void search(CsvRecords& records);
  [[noreturn]] void fail_missing(std::string_view name) const;

  const CsvRecords* records_;
  std::vector<std::string> wanted_;
  std::vector<std::string> names_;
  std::vector<std::string> keys_;  ///< The names as they are compared.
  std::size_t line_ = 1;
  char delimiter_ = ',';
};

/// Text from a file as a message may show it: in quotes, short, and free of control characters.
std::string excerpt(std::string_view text);

}  // namespace fuzzysim::trace
