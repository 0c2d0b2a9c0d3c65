// fuzzylite's tables: numbers parted by spaces, `#` comments, and perhaps a header.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/encoding.hpp"
#include "core/os.hpp"

namespace fuzzysim::trace {

/// Looks at the start of a source, and then gives all of it.
class SniffedSource final : public os::Source {
 public:
  /// It is FLD if its first line that is no comment is, parted by spaces, numbers alone or names
  /// that include the wanted ones.
  SniffedSource(os::Source& source, std::span<const std::string> wanted_columns);

  bool is_fld() const { return is_fld_; }
  std::size_t read(std::span<char> buffer) override;

 private:
  os::Source& source_;
  std::string start_;
  std::size_t given_ = 0;
  bool ended_ = false;
  bool is_fld_ = false;
};

/// Its members are those of CsvReader, but a number may also be `nan` or `inf`.
class FldReader {
 public:
  /// The header may be a comment. A file without one has the wanted columns in their order, and
  /// then perhaps `further` ones.
  FldReader(os::Source& source, std::string name_for_errors,
            std::span<const std::string> wanted_columns, std::span<const std::string> further);

  const std::vector<std::string>& header() const { return header_; }
  std::size_t column(std::string_view wanted) const;
  bool next_row();
  bool row_ready();
  std::string_view text(std::size_t column) const { return cells_[column]; }
  double number(std::size_t column) const;
  [[noreturn]] void fail(std::size_t column, std::string_view problem) const;

 private:
  bool next_line(bool may_wait);
  [[noreturn]] void refuse(std::string_view message) const;

  os::Source& source_;
  std::string name_;
  TextDecoder decoder_;
  std::string text_;
  std::size_t at_ = 0;
  std::size_t line_ = 0;
  bool ended_ = false;
  bool row_waiting_ = false;
  std::string last_comment_;
  std::vector<std::string> header_;
  std::vector<std::string_view> cells_;
};

}  // namespace fuzzysim::trace
