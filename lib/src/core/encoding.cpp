#include "core/encoding.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace fuzzysim {
namespace {

constexpr char32_t replacement_character = 0xFFFD;
/// How much of a file without a mark is looked at to tell its encoding.
constexpr std::size_t sample_size = 256;

char32_t byte_at(std::string_view bytes, std::size_t index) {
  return static_cast<unsigned char>(bytes[index]);
}

bool is_surrogate(char32_t code) { return code >= 0xD800 && code < 0xE000; }

std::size_t utf8_size(char32_t code) {
  if (code < 0x80) return 1;
  if (code < 0x800) return 2;
  return code < 0x10000 ? 3 : 4;
}

void append_utf8(std::string& text, char32_t code) {
  constexpr std::array<char32_t, 4> lead_bits = {0x00, 0xC0, 0xE0, 0xF0};
  std::size_t more = utf8_size(code) - 1;
  text += static_cast<char>(lead_bits[more] | (code >> (6 * more)));
  while (more-- > 0) text += static_cast<char>(0x80 | ((code >> (6 * more)) & 0x3F));
}

/// The size of the well-formed sequence of two to four bytes at the start, or 0.
std::size_t sequence_size(std::string_view bytes) {
  const char32_t lead = byte_at(bytes, 0);
  if (lead < 0xC0 || lead >= 0xF8) return 0;
  const std::size_t size = 2 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  if (size > bytes.size()) return 0;
  char32_t code = lead & (0x7FU >> size);
  for (std::size_t i = 1; i < size; ++i) {
    if ((byte_at(bytes, i) & 0xC0) != 0x80) return 0;
    code = (code << 6) | (byte_at(bytes, i) & 0x3F);
  }
  return utf8_size(code) == size && code <= 0x10FFFF && !is_surrogate(code) ? size : 0;
}

/// Returns how many bytes it used: all but a character that is cut short.
std::size_t append_utf16(std::string& text, std::string_view bytes, bool big_endian) {
  const std::size_t high = big_endian ? 0 : 1;
  const auto unit_at = [&](std::size_t i) -> char32_t {
    return (byte_at(bytes, i + high) << 8) | byte_at(bytes, i + 1 - high);
  };
  std::size_t used = 0;
  for (; used + 2 <= bytes.size(); used += 2) {
    char32_t code = unit_at(used);
    if ((code & 0xFC00) == 0xD800) {
      if (used + 4 > bytes.size()) break;
      if (const char32_t low = unit_at(used + 2); (low & 0xFC00) == 0xDC00) {
        code = 0x10000 + ((code & 0x3FF) << 10) + (low & 0x3FF);
        used += 2;
      }
    }
    append_utf8(text, is_surrogate(code) ? replacement_character : code);
  }
  return used;
}

/// In UTF-16, every other byte of digits, punctuation and Latin letters is zero.
std::size_t count_zeros(std::string_view bytes, std::size_t first) {
  std::size_t zeros = 0;
  for (std::size_t i = first; i < bytes.size(); i += 2) zeros += bytes[i] == '\0' ? 1 : 0;
  return zeros;
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::size_t size = byte_at(bytes, 0) < 0x80 ? 1 : sequence_size(bytes);
    if (size == 0) return false;
    bytes.remove_prefix(size);
  }
  return true;
}

std::string from_windows_1252(std::string_view bytes) {
  // Bytes 0x80 to 0x9F; all others are their own code points.
  constexpr std::array<char16_t, 32> specials = {
      0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
      0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
      0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};
  std::string text;
  text.reserve(bytes.size());
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const char32_t code = byte_at(bytes, i);
    append_utf8(text, code >= 0x80 && code < 0xA0 ? specials[code - 0x80] : code);
  }
  return text;
}

void TextDecoder::decode(std::string_view bytes, std::string& text) {
  held_ += bytes;
  if (!encoding_) {
    const bool line_ended = held_.find_first_of("\r\n", 1) != std::string::npos;
    if (!line_ended && held_.size() < sample_size) return;
    choose_encoding();
  }
  drain(text);
}

void TextDecoder::finish(std::string& text) {
  if (!encoding_) choose_encoding();
  drain(text);
  if (!held_.empty()) append_utf8(text, replacement_character);
  held_.clear();
}

void TextDecoder::choose_encoding() {
  const auto drop_mark = [&](std::string_view mark) {
    const bool found = held_.starts_with(mark);
    if (found) held_.erase(0, mark.size());
    return found;
  };
  const std::string_view sample = std::string_view(held_).substr(0, sample_size);
  const std::size_t even_zeros = count_zeros(sample, 0);
  const std::size_t odd_zeros = count_zeros(sample, 1);
  const bool many_zeros = std::max(even_zeros, odd_zeros) * 8 > sample.size();
  if (drop_mark("\xFF\xFE")) {
    encoding_ = Encoding::utf16_little;
  } else if (drop_mark("\xFE\xFF")) {
    encoding_ = Encoding::utf16_big;
  } else if (drop_mark("\xEF\xBB\xBF") || !many_zeros) {
    encoding_ = Encoding::bytes;
  } else {
    encoding_ = even_zeros > odd_zeros ? Encoding::utf16_big : Encoding::utf16_little;
  }
}

void TextDecoder::drain(std::string& text) {
  if (encoding_ == Encoding::bytes) {
    text += held_;
    held_.clear();
  } else {
    held_.erase(0, append_utf16(text, held_, encoding_ == Encoding::utf16_big));
  }
}

}  // namespace fuzzysim
