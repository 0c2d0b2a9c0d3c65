#include "trace/fld_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "core/diagnostics.hpp"
#include "core/text.hpp"
#include "trace/csv_header.hpp"

namespace fuzzysim::trace {
namespace {

constexpr std::size_t max_line = 1 << 20;
using Piece = std::array<char, 1 << 16>;

void split(std::string_view line, std::vector<std::string_view>& cells) {
  const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r'; };
  cells.clear();
  for (const char* at = line.begin();
       (at = std::find_if_not(at, line.end(), is_space)) != line.end() && *at != '#';) {
    const char* end = std::find_if(at, line.end(), is_space);
    cells.emplace_back(at, end - at);
    at = end;
  }
}

std::optional<double> fld_number(std::string_view text) {
  if (const auto number = parse_number(text)) return number;
  const std::string word = lower(text);
  if (word == "nan" || word == "-nan") return std::numeric_limits<double>::quiet_NaN();
  if (word != "inf" && word != "-inf") return std::nullopt;
  return (word == "inf" ? 1 : -1) * std::numeric_limits<double>::infinity();
}

bool all_numbers(const std::vector<std::string_view>& cells) {
  return std::all_of(cells.begin(), cells.end(),
                     [](std::string_view cell) { return fld_number(cell).has_value(); });
}

/// An exact match goes before a loose one. Gives the count if there is neither.
template <class Names>
std::size_t find_name(const Names& names, std::string_view wanted) {
  const auto exact = std::find(names.begin(), names.end(), wanted);
  if (exact != names.end()) return exact - names.begin();
  return std::find_if(
             names.begin(), names.end(),
             [&](std::string_view name) { return column_key(name) == column_key(wanted); }) -
         names.begin();
}

/// Nothing until the text holds enough whole lines to tell. What looks like a header is only the
/// title of a CSV file if the names come again before any numbers.
std::optional<bool> starts_like_fld(std::string_view text, std::span<const std::string> wanted,
                                    bool is_all) {
  std::vector<std::string_view> cells;
  bool after_comment = false;
  bool after_header = false;
  for (std::size_t at = 0, end = 0; (end = text.find('\n', at)) != std::string_view::npos;
       at = end + 1) {
    const std::string_view line = text.substr(at, end - at);
    split(line, cells);
    after_comment |= trim(line).starts_with('#');
    if (cells.empty()) continue;
    if (after_header && !all_numbers(cells)) {
      const auto is_named = [key = column_key(line)](const std::string& name) {
        return key.find(column_key(name)) != std::string::npos;
      };
      if (std::all_of(wanted.begin(), wanted.end(), is_named)) return false;
      continue;
    }
    if (!after_header && line.find_first_of(",;") != std::string_view::npos) return false;
    if (all_numbers(cells)) return true;
    const auto is_there = [&](const std::string& name) {
      return find_name(cells, name) < cells.size();
    };
    const bool spaced = cells.size() > 1 && line.find('\t') == std::string_view::npos;
    after_header = (spaced || after_comment) && std::all_of(wanted.begin(), wanted.end(), is_there);
    if (!after_header) return false;
  }
  return is_all ? std::optional(after_header) : std::nullopt;
}

}  // namespace

SniffedSource::SniffedSource(os::Source& source, std::span<const std::string> wanted_columns)
    : source_(source) {
  TextDecoder decoder;
  std::string text;
  std::optional<bool> verdict;
  Piece piece;
  while (!verdict && !ended_ && start_.size() < max_line) {
    const std::string_view bytes(piece.data(), source.read(piece));
    ended_ = bytes.empty();
    start_ += bytes;
    decoder.decode(bytes, text);
    if (ended_) {
      decoder.finish(text);
      text += '\n';
    }
    verdict = starts_like_fld(text, wanted_columns, ended_ || start_.size() >= max_line);
  }
  is_fld_ = verdict.value_or(false);
}

std::size_t SniffedSource::read(std::span<char> buffer) {
  if (given_ == start_.size()) return ended_ ? 0 : source_.read(buffer);
  const std::size_t count = start_.copy(buffer.data(), buffer.size(), given_);
  given_ += count;
  return count;
}

FldReader::FldReader(os::Source& source, std::string name_for_errors,
                     std::span<const std::string> wanted_columns,
                     std::span<const std::string> further)
    : source_(source), name_(std::move(name_for_errors)) {
  if (!next_line(true)) refuse("there are no rows");
  if (!all_numbers(cells_)) {
    header_.assign(cells_.begin(), cells_.end());
    return;
  }
  row_waiting_ = true;
  std::vector<std::string_view> names;
  split(last_comment_, names);
  const auto is_named = [&](const std::string& name) {
    return find_name(names, name) < names.size();
  };
  if (names.size() == cells_.size() &&
      std::all_of(wanted_columns.begin(), wanted_columns.end(), is_named)) {
    header_.assign(names.begin(), names.end());
    return;
  }
  header_.assign(wanted_columns.begin(), wanted_columns.end());
  if (cells_.size() > header_.size()) header_.insert(header_.end(), further.begin(), further.end());
}

std::size_t FldReader::column(std::string_view wanted) const {
  const std::size_t found = find_name(header_, wanted);
  if (found == header_.size())
    refuse(fmt::format("no column '{}'; {}", wanted, suggestion_or_list(wanted, header_)));
  if (std::count(header_.begin(), header_.end(), header_[found]) > 1)
    refuse(fmt::format("there are two columns '{}'", wanted));
  return found;
}

bool FldReader::next_line(bool may_wait) {
  while (true) {
    const std::size_t end = text_.find('\n', at_);
    if (end != std::string::npos) {
      ++line_;
      const std::string_view line = trim(std::string_view(text_).substr(at_, end - at_));
      if (header_.empty() && line.starts_with('#')) last_comment_ = line.substr(1);
      split(line, cells_);
      at_ = end + 1;
      if (!cells_.empty()) return true;
      continue;
    }
    if (ended_ || !may_wait) return false;
    text_.erase(0, std::exchange(at_, 0));
    if (text_.size() > max_line) refuse("the next line is over the limit of 1 MiB");
    Piece piece;
    const std::size_t count = source_.read(piece);
    decoder_.decode({piece.data(), count}, text_);
    if (count > 0) continue;
    ended_ = true;
    decoder_.finish(text_);
    text_ += '\n';
  }
}

bool FldReader::row_ready() {
  if (!row_waiting_) row_waiting_ = next_line(false);
  return row_waiting_ || ended_;
}

bool FldReader::next_row() {
  if (!std::exchange(row_waiting_, false) && !next_line(true)) return false;
  if (cells_.size() == header_.size()) return true;
  refuse(fmt::format("expected {} values ({}), but this row has {}", header_.size(),
                     fmt::join(header_, " "), cells_.size()));
}

double FldReader::number(std::size_t column) const {
  if (const auto value = fld_number(cells_[column])) return *value;
  fail(column, fmt::format("expected a number, not '{}'", cells_[column].substr(0, 40)));
}

void FldReader::fail(std::size_t column, std::string_view problem) const {
  refuse(fmt::format("column '{}': {}", header_[column], problem));
}

void FldReader::refuse(std::string_view message) const {
  throw InputError(fmt::format("{}:{}: error: {}", name_, line_, message));
}

}  // namespace fuzzysim::trace
