#include "core/text.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <random>
#include <vector>

#include "support/catch.hpp"

namespace fuzzysim {
namespace {

std::string float_text(float value) {
  std::string text;
  append_number(text, value);
  return text;
}

/// Edit distance by the textbook table, with a swap of neighbours as one edit.
std::size_t edit_distance(const std::string& a, const std::string& b) {
  std::vector table(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) table[i][0] = i;
  for (std::size_t j = 0; j <= b.size(); ++j) table[0][j] = j;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      table[i][j] =
          std::min({table[i - 1][j] + 1, table[i][j - 1] + 1, table[i - 1][j - 1] + change});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) table[i][j] = std::min(table[i][j], table[i - 2][j - 2] + 1);
    }
  }
  return table.back().back();
}

}  // namespace

TEST_CASE("case and white space are those of ASCII") {
  CHECK(lower("Wind_Speed@[É") == "wind_speed@[É");
  CHECK(trim(" \t a b\r\n") == "a b");
  CHECK(trim("  ").empty());
}

TEST_CASE("a number is decimal, finite and the whole of its text") {
  CHECK(parse_number("010") == 10.0);
  CHECK(parse_number("+.5") == 0.5);
  CHECK(parse_number("5.") == 5.0);
  CHECK(parse_number("-1.5E+03") == -1500.0);
  for (const char* text :
       {"", "+", "+-1", "++1", " 1", "1 ", "1,5", "1e", "0x10", "1_000", "nan", "inf", "1e999"}) {
    CAPTURE(text);
    CHECK_FALSE(parse_number(text).has_value());
  }
}

TEST_CASE("numbers are written with the shortest digits of their own precision") {
  CHECK(float_text(0.1F) == "0.1");
  CHECK(float_text(0.0001F) == "0.0001");
  CHECK(float_text(1e6F) == "1000000");
  CHECK(number_text(0.1F) == "0.10000000149011612");
  CHECK(number_text(0.1 + 0.2) == "0.30000000000000004");
  CHECK(number_text(-0.0) == "0");
  CHECK(number_text(-1e15) == "-1000000000000000");
  CHECK(number_text(1e16) == "1e+16");
  CHECK(number_text(2.5e-5) == "2.5e-05");
  CHECK(number_text(-std::numeric_limits<double>::quiet_NaN()) == "nan");
  CHECK(number_text(-std::numeric_limits<double>::infinity()) == "-inf");
}

TEST_CASE("every finite number reads back exactly") {
  std::mt19937_64 random(1);
  for (int i = 0; i < 20'000; ++i) {
    const auto narrow = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
    const auto wide = std::bit_cast<double>(std::uint64_t{random()});
    if (!std::isfinite(narrow) || !std::isfinite(wide)) continue;
    REQUIRE(std::strtof(float_text(narrow).c_str(), nullptr) == narrow);
    REQUIRE(parse_number(number_text(narrow)) == double{narrow});
    REQUIRE(parse_number(number_text(wide)) == wide);
  }
}

TEST_CASE("a mistyped word suggests the nearest name, and a different word none") {
  const std::vector<std::string> known = {"hunter", "hunger", "speed", "x"};
  CHECK(closest("hungr", known) == "hunger");
  CHECK(closest("SPEDE", known) == "speed");
  CHECK(closest("hunder", known) == "hunter");
  CHECK(closest("X", known) == "x");
  CHECK_FALSE(closest("y", known).has_value());
  CHECK_FALSE(closest("thirst", known).has_value());
}

TEST_CASE("a name is suggested just when a third of its letters at most need an edit") {
  std::mt19937 random(2);
  const auto random_word = [&] {
    std::string word(2 + random() % 9, ' ');
    for (char& c : word) c = static_cast<char>('a' + random() % 3);
    return word;
  };
  for (int i = 0; i < 5000; ++i) {
    const std::string word = random_word();
    const std::vector<std::string> known = {random_word()};
    const std::size_t allowed = std::max({word.size(), known[0].size(), std::size_t{3}}) / 3;
    CAPTURE(word, known[0]);
    REQUIRE(closest(word, known).has_value() == (edit_distance(word, known[0]) <= allowed));
  }
}

}  // namespace fuzzysim
