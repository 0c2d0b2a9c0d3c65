// The encodings that editors and spreadsheets save text in.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fuzzysim {

bool is_utf8(std::string_view bytes);
std::string from_windows_1252(std::string_view bytes);

/// Takes a file in pieces of any size, drops its byte-order mark and turns UTF-16 into UTF-8.
/// Other bytes pass unchanged. It holds nothing back once a line has ended.
class TextDecoder {
 public:
  void decode(std::string_view bytes, std::string& text);
  void finish(std::string& text);

 private:
  enum class Encoding { bytes, utf16_little, utf16_big };

  void choose_encoding();
  void drain(std::string& text);

  std::optional<Encoding> encoding_;
  std::string held_;
};

}  // namespace fuzzysim
