#include "trace/csv_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <utility>

#include "core/text.hpp"

namespace fuzzysim::trace {
namespace {

/// A header must come within this many rows that are not blank, so that a long stream without one
/// is soon refused.
constexpr std::size_t max_rows_searched = 100;

/// The delimiter that a line such as `sep=;` declares.
std::optional<char> declared_delimiter(std::string_view record) {
  if (record.size() > 2 && record.starts_with('"') && record.ends_with('"')) {
    record = record.substr(1, record.size() - 2);
  }
  constexpr std::string_view start = "sep=";
  if (record.size() <= start.size() || !lower(record).starts_with(start)) return std::nullopt;
  const char delimiter = record[start.size()];
  const bool alone = record.find_first_not_of(delimiter, start.size()) == std::string_view::npos;
  const bool usable =
      delimiter == '\t' || (delimiter > ' ' && delimiter < 0x7F && delimiter != '"');
  return alone && usable ? std::optional(delimiter) : std::nullopt;
}

bool is_blank(std::string_view record, std::string_view delimiters) {
  return record.find_first_not_of(fmt::format("{} \"", delimiters)) == std::string_view::npos;
}

/// One record read with one delimiter.
struct Candidate {
  std::vector<std::string> names;
  std::size_t found = 0;  ///< Of the wanted columns.
  std::size_t line = 1;
  char delimiter = ',';

  bool beats(const Candidate& other) const {
    return std::pair(found, names.size()) > std::pair(other.found, other.names.size());
  }
};

Candidate read_candidate(CsvRecords& records, char delimiter, std::span<const std::string> wanted) {
  Candidate candidate{.line = records.line(), .delimiter = delimiter};
  if (!records.split(delimiter)) return candidate;
  std::set<std::string> keys;
  for (const std::string_view cell : records.cells()) {
    candidate.names.emplace_back(trim(cell));
    keys.insert(column_key(cell));
  }
  while (!candidate.names.empty() && candidate.names.back().empty()) candidate.names.pop_back();
  for (const std::string& name : wanted) candidate.found += keys.count(column_key(name));
  return candidate;
}

std::string list_of(std::span<const std::string> names) {
  constexpr std::size_t most = 12;
  std::string list;
  for (std::size_t i = 0; i < std::min(names.size(), most); ++i) {
    list += fmt::format("{}{}", i > 0 ? ", " : "", excerpt(names[i]));
  }
  if (names.size() > most) list += ", ...";
  return list;
}

}  // namespace

std::string column_key(std::string_view name) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  std::string key;
  while (!name.empty()) {
    const std::size_t size = name.starts_with(no_break_space) ? no_break_space.size() : 1;
    const bool gap =
        size > 1 || name.front() == '_' || name.front() == '-' || trim(name.substr(0, 1)).empty();
    if (!gap) key += name.front();
    name.remove_prefix(size);
  }
  return lower(key);
}

CsvHeader::CsvHeader(CsvRecords& records, std::span<const std::string> wanted)
    : records_(&records), wanted_(wanted.begin(), wanted.end()) {
  search(records);
  if (names_.empty()) {
    records.fail(1, wanted.empty() ? "there is no header row"
                                   : "there is no header row; it should name " + list_of(wanted));
  }
  records.set_delimiter(delimiter_);
  std::ranges::transform(names_, std::back_inserter(keys_), column_key);
  for (const std::string& name : wanted) column(name);
}

/// Settles on the header or, failing that, on the row most like one.
void CsvHeader::search(CsvRecords& records) {
  std::string delimiters(CsvRecords::known_delimiters);
  Candidate best;
  for (std::size_t rows = 0; rows < max_rows_searched && records.next();) {
    if (is_blank(records.record(), delimiters)) continue;
    const std::optional<char> declared = declared_delimiter(records.record());
    if (++rows == 1 && declared) {
      delimiters.assign(1, *declared);
      records.set_delimiter(*declared);
      continue;
    }
    for (const char delimiter : delimiters) {
      Candidate candidate = read_candidate(records, delimiter, wanted_);
      // A line with no delimiter in it says nothing against the usual one.
      if (records.cells().size() == 1) candidate.delimiter = delimiters.back();
      if (candidate.beats(best)) best = std::move(candidate);
    }
    if (!best.names.empty() && best.found == wanted_.size()) break;
  }
  names_ = std::move(best.names);
  line_ = best.line;
  delimiter_ = best.delimiter;
}

std::size_t CsvHeader::column(std::string_view name) const {
  const std::string key = column_key(name);
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < names_.size(); ++i) {
    if (keys_[i] != key) continue;
    // Where both `t` and `T` are wanted, only their case tells them apart.
    if (names_[i] != name && std::ranges::count(wanted_, names_[i]) > 0) continue;
    if (found) {
      records_->fail(line_, fmt::format("columns {} and {} are both named {}; rename or remove one",
                                        *found + 1, i + 1, excerpt(name)));
    }
    found = i;
  }
  if (!found) fail_missing(name);
  return *found;
}

void CsvHeader::fail_missing(std::string_view name) const {
  std::set<std::string> taken;
  for (const std::string& other : wanted_) taken.insert(column_key(other));
  std::vector<std::string> spare;
  for (std::size_t i = 0; i < names_.size(); ++i) {
    if (!taken.contains(keys_[i])) spare.push_back(names_[i]);
  }
  const std::optional<std::string> near = closest(name, spare);
  const std::string hint = near ? fmt::format("is {} meant to be it?", excerpt(*near))
                                : fmt::format("this row has {}", list_of(names_));
  records_->fail(line_, fmt::format("no column {}; {}", excerpt(name), hint));
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string shown = "'";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool continues_character = (byte & 0xC0) == 0x80;
    if (shown.size() > longest && !continues_character) return shown + "...'";
    shown += byte < ' ' ? ' ' : c;
  }
  return shown + "'";
}

}  // namespace fuzzysim::trace
