#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/encoding.hpp"
#include "core/error.hpp"
#include "core/os.hpp"

namespace fuzzysim::trace {

class CsvError : public InputError {
 public:
  /// The message ends with the problem.
  CsvError(const std::string& message, std::size_t line, std::size_t problem_size)
      : InputError(message), line_(line), problem_at_(message.size() - problem_size) {}

  std::size_t line() const { return line_; }
  std::string problem() const { return what() + problem_at_; }

 private:
  std::size_t line_;
  std::size_t problem_at_;
};

/// Cuts a stream into records, which are lines unless quotes hold them together, and a record into
/// cells of UTF-8. It reads no more than it must.
class CsvRecords {
 public:
  /// In the order in which they are preferred when they fit a header equally well.
  static constexpr std::string_view known_delimiters = "\t;,";

  CsvRecords(os::Source& source, std::string name);

  /// Until this is called, a quote may open after any of the known delimiters.
  void set_delimiter(char delimiter) { delimiters_.assign(1, delimiter); }

  /// Moves to the next record if the whole of it has been read.
  bool next_buffered();
  /// Waits for more input. False once there is no more to find records in.
  bool read_more();
  /// Moves to the next record, however long that takes. False at the end.
  bool next();
  bool ended() const { return ended_; }

  std::string_view record() const { return record_; }
  /// Where the record starts, from 1.
  std::size_t line() const { return record_line_; }

  /// Cuts the record into cells(). False if a quote is out of place.
  bool split(char delimiter);
  std::span<const std::string_view> cells() const { return cells_; }

  [[noreturn]] void fail(std::size_t line, std::string_view problem) const;

 private:
  bool find_record_end();
  void scan_quote();
  void take_record();
  bool take_quoted_cell(std::string_view& rest, char delimiter);

  os::Source* source_;
  std::string name_;
  std::string delimiters_{known_delimiters};
  TextDecoder decoder_;
  std::vector<char> chunk_;
  bool ended_ = false;

  std::string text_;
  std::size_t start_ = 0;    ///< Of the record being looked for.
  std::size_t scanned_ = 0;  ///< The fields below describe the text up to here.
  std::size_t start_line_ = 1;
  std::size_t scanned_line_ = 1;
  bool in_quotes_ = false;
  bool quote_just_closed_ = false;
  bool after_return_ = false;
  bool only_ascii_ = true;

  std::string_view record_;
  std::size_t record_line_ = 1;
  std::string converted_;  ///< The record, when it was not UTF-8.
  std::string unquoted_;   ///< The contents of its quoted cells.
  std::vector<std::string_view> cells_;
};

}  // namespace fuzzysim::trace
