// Sources and sinks in memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "core/os.hpp"

namespace fuzzysim::test {

/// Gives at most `piece` bytes a read, as a pipe may.
class StringSource final : public os::Source {
 public:
  explicit StringSource(std::string bytes, std::size_t piece = SIZE_MAX)
      : bytes_(std::move(bytes)), piece_(piece) {}

  std::size_t read(std::span<char> buffer) override {
    const std::size_t count = bytes_.copy(buffer.data(), std::min(buffer.size(), piece_), given_);
    given_ += count;
    return count;
  }
  std::size_t given() const { return given_; }

 private:
  std::string bytes_;
  std::size_t piece_;
  std::size_t given_ = 0;
};

class StringSink final : public os::Sink {
 public:
  void write(std::string_view bytes) override { text_ += bytes; }
  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

inline std::string utf16_bytes(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit & 0xFF);
    bytes += static_cast<char>(big_endian ? unit & 0xFF : unit >> 8);
  }
  return bytes;
}

}  // namespace fuzzysim::test
