#include "formats/source_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "fuzzy/system.hpp"

namespace fuzzysim::formats {

void SourceText::expected(std::string_view what, std::string_view piece, std::string hint) const {
  error(piece,
        fmt::format("expected {}, found {}", what, piece.empty() ? "nothing" : in_quotes(piece)),
        std::move(hint));
}

std::optional<double> SourceText::number(std::string_view piece) const {
  if (const auto finite = parse_number(piece)) return finite;
  const bool negative = piece.starts_with('-');
  const std::string word = lower(piece.substr(negative || piece.starts_with('+') ? 1 : 0));
  if (word == "nan") return fuzzy::no_value;
  if (word == "inf" || word == "infinity") return negative ? -fuzzy::infinity : fuzzy::infinity;
  expected("a number", piece);
  return std::nullopt;
}

std::optional<std::uint32_t> SourceText::count(std::string_view piece, std::uint32_t least,
                                               std::uint32_t most) const {
  const auto value = parse_number(piece);
  if (value && *value >= least && *value <= most && *value == std::floor(*value)) {
    return static_cast<std::uint32_t>(*value);
  }
  expected(fmt::format("a whole number from {} to {}", least, most), piece);
  return std::nullopt;
}

std::string in_quotes(std::string_view text) {
  std::size_t size = 60;
  if (text.size() <= size) return fmt::format("'{}'", text);
  while (size > 0 && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80U) --size;
  return fmt::format("'{}...'", text.substr(0, size));
}

std::string_view stripped(std::string_view text) {
  const std::string_view inner = trim(text);
  return inner.empty() ? text.substr(0, 0) : inner;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> runs;
  std::size_t start = text.find_first_not_of(separators);
  while (start != std::string_view::npos) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    runs.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return runs;
}

bool same_but_for_case(std::string_view a, std::string_view b) {
  return a.size() == b.size() && lower(a) == lower(b);
}

}  // namespace fuzzysim::formats
