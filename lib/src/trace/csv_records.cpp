#include "trace/csv_records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"

namespace fuzzysim::trace {
namespace {

constexpr std::size_t chunk_size = 1 << 16;
constexpr std::size_t max_record_size = 1 << 20;

/// True of most bytes, which cannot change where a record ends or how it is encoded.
bool is_ordinary(char c) { return static_cast<signed char>(c) > '"'; }

void skip_spaces(std::string_view& text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
}

std::string_view take_until(std::string_view& text, char delimiter) {
  std::size_t size = 0;
  while (size < text.size() && text[size] != delimiter) ++size;
  const std::string_view taken(text.data(), size);
  text.remove_prefix(size);
  return taken;
}

}  // namespace

CsvRecords::CsvRecords(os::Source& source, std::string name)
    : source_(&source), name_(std::move(name)), chunk_(chunk_size) {}

bool CsvRecords::next() {
  while (!next_buffered()) {
    if (!read_more()) return false;
  }
  return true;
}

bool CsvRecords::next_buffered() {
  const bool found = find_record_end();
  if (scanned_ - start_ > max_record_size) {
    fail(start_line_, in_quotes_ ? "a quote is not closed within the limit of 1 MiB for a row"
                                 : "this row is longer than the limit of 1 MiB");
  }
  if (found) {
    take_record();
  } else if (ended_ && in_quotes_) {
    fail(start_line_, "a quote in this row is never closed");
  }
  return found;
}

bool CsvRecords::read_more() {
  if (ended_) return false;
  text_.erase(0, start_);
  scanned_ -= std::exchange(start_, 0);
  const std::size_t count = source_->read(chunk_);
  decoder_.decode({chunk_.data(), count}, text_);
  if (count == 0) {
    ended_ = true;
    decoder_.finish(text_);
    text_ += '\n';
  }
  return true;
}

/// Leaves scanned_ just past the line break that ends the record, or at the end of the text.
bool CsvRecords::find_record_end() {
  while (scanned_ < text_.size()) {
    const char c = text_[scanned_++];
    const bool after_return = std::exchange(after_return_, c == '\r');
    if (c == '"') {
      scan_quote();
      continue;
    }
    quote_just_closed_ = false;
    if (is_ordinary(c)) {
      const auto from = text_.begin() + static_cast<std::ptrdiff_t>(scanned_);
      scanned_ += static_cast<std::size_t>(std::find_if_not(from, text_.end(), is_ordinary) - from);
    } else if (c == '\n' && after_return) {
      // A record ends at CR without waiting to see whether LF follows.
      if (!in_quotes_) start_ = scanned_;
    } else if (c == '\n' || c == '\r') {
      ++scanned_line_;
      if (!in_quotes_) return true;
    } else if (c == '\0') {
      fail(scanned_line_, "this is not a text file; save it as CSV");
    } else if (static_cast<signed char>(c) < 0) {
      only_ascii_ = false;
    }
  }
  return false;
}

/// A quote opens at the start of a cell, or straight after one closed, which is how it is doubled.
/// Anywhere else it is text, as in 12" pipe.
void CsvRecords::scan_quote() {
  const bool reopens = std::exchange(quote_just_closed_, in_quotes_);
  const std::string_view before = std::string_view(text_).substr(start_, scanned_ - 1 - start_);
  const std::size_t last = before.find_last_not_of(' ');
  const bool starts_cell =
      last == std::string_view::npos || delimiters_.find(before[last]) != std::string::npos;
  in_quotes_ = !in_quotes_ && (reopens || starts_cell);
}

void CsvRecords::take_record() {
  record_ = std::string_view(text_).substr(start_, scanned_ - 1 - start_);
  if (!only_ascii_ && !is_utf8(record_)) {
    converted_ = from_windows_1252(record_);
    record_ = converted_;
  }
  record_line_ = std::exchange(start_line_, scanned_line_);
  start_ = scanned_;
  only_ascii_ = true;
}

bool CsvRecords::split(char delimiter) {
  cells_.clear();
  unquoted_.clear();
  // Cells point into it, so it must not move as it fills.
  if (unquoted_.capacity() < record_.size()) unquoted_.reserve(record_.size());
  for (std::string_view rest = record_;; rest.remove_prefix(1)) {
    skip_spaces(rest);
    if (!rest.starts_with('"')) {
      cells_.push_back(trim(take_until(rest, delimiter)));
    } else if (!take_quoted_cell(rest, delimiter)) {
      return false;
    }
    if (rest.empty()) return true;
  }
}

bool CsvRecords::take_quoted_cell(std::string_view& rest, char delimiter) {
  const std::size_t first = unquoted_.size();
  for (;;) {
    rest.remove_prefix(1);
    if (rest.empty()) return false;
    if (rest.starts_with("\"\"") || rest.starts_with("\r\n")) {
      rest.remove_prefix(1);
    } else if (rest.front() == '"') {
      break;
    }
    unquoted_ += rest.front() == '\r' ? '\n' : rest.front();
  }
  rest.remove_prefix(1);
  cells_.push_back(std::string_view(unquoted_).substr(first));
  return trim(take_until(rest, delimiter)).empty();
}

void CsvRecords::fail(std::size_t line, std::string_view problem) const {
  throw CsvError(fmt::format("{}:{}: error: {}", name_, line, problem), line, problem.size());
}

}  // namespace fuzzysim::trace
