#include "core/encoding.hpp"

#include <random>
#include <string>

#include "core/text.hpp"
#include "support/catch.hpp"
#include "support/streams.hpp"

namespace fuzzysim {
namespace {

std::string decode_in_pieces(std::string_view bytes, std::size_t piece) {
  TextDecoder decoder;
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += piece) {
    decoder.decode(bytes.substr(at, piece), text);
  }
  decoder.finish(text);
  return text;
}

}  // namespace

TEST_CASE("UTF-8 is told from bytes that only look like it") {
  CHECK(is_utf8(""));
  CHECK(is_utf8("aé€🔥\xF4\x8F\xBF\xBF"));
  CHECK_FALSE(is_utf8("\x80"));
  CHECK_FALSE(is_utf8("caf\xE9 au lait"));
  CHECK_FALSE(is_utf8("\xE2\x82"));          // Cut short.
  CHECK_FALSE(is_utf8("\xC0\xAF"));          // Longer than it need be.
  CHECK_FALSE(is_utf8("\xED\xA0\x80"));      // A surrogate.
  CHECK_FALSE(is_utf8("\xF4\x90\x80\x80"));  // Past the last code point.
}

TEST_CASE("UTF-8 loses its mark, and other bytes are read as Windows-1252") {
  CHECK(to_utf8("\xEF\xBB\xBFné") == "né");
  CHECK(to_utf8("né") == "né");
  CHECK(to_utf8("\x93n\xE9\x94 \x80") == "“né” €");
  CHECK(to_utf8("").empty());
}

TEST_CASE("UTF-16 is read in either byte order, with or without a mark, however it is cut") {
  const bool big_endian = GENERATE(false, true);
  const std::u16string mark = GENERATE(u"", u"\uFEFF");
  const std::string bytes = test::utf16_bytes(mark + u"name\r\né€🔥\r\n", big_endian);
  for (std::size_t piece = 1; piece <= bytes.size(); ++piece) {
    REQUIRE(decode_in_pieces(bytes, piece) == "name\r\né€🔥\r\n");
  }
}

TEST_CASE("broken UTF-16 shows as the replacement character") {
  CHECK(to_utf8(test::utf16_bytes(u"\uFEFFx\xD83Dy\xDC00", false)) == "x\uFFFDy\uFFFD");
  CHECK(to_utf8(test::utf16_bytes(u"\uFEFFx", false) + "y") == "x\uFFFD");
}

TEST_CASE("a line is given out as soon as it has ended") {
  TextDecoder decoder;
  std::string text;
  decoder.decode("x\n", text);
  CHECK(text == "x\n");
}

TEST_CASE("any bytes at all become well-formed UTF-8") {
  std::mt19937 random(3);
  for (int i = 0; i < 5000; ++i) {
    std::string bytes(random() % 12, '\0');
    for (char& c : bytes) c = static_cast<char>(random() % 4 == 0 ? 0 : random());
    REQUIRE(is_utf8(to_utf8(bytes)));
  }
}

}  // namespace fuzzysim
