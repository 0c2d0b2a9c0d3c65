#pragma once

#include <fmt/format.h>

#include <cmath>
#include <string>
#include <string_view>
#include <utility>

#include "core/text.hpp"
#include "raster/raster.hpp"

namespace fuzzysim::raster {

/// The words of a grid's text, and flaws that point at them.
class Words {
 public:
  explicit Words(std::string_view text) : text_(text) { advance(); }

  /// Empty at the end.
  std::string_view next() const { return next_; }
  bool next_starts_line() const { return starts_line_; }
  std::string_view take() {
    const std::string_view word = next_;
    advance();
    return word;
  }

  Flaw flaw(std::string_view word, std::string message, std::string hint = {}) const {
    return {std::move(message), std::move(hint),
            static_cast<std::size_t>(word.data() - text_.data()), word.size()};
  }

  /// The number of columns or rows that follows `key`.
  std::int32_t take_side(std::string_view key) {
    const std::string_view word = take();
    const double side = parse_number(word).value_or(0);
    if (side < 1 || side != std::floor(side))
      throw flaw(word, fmt::format("'{}' must be a whole number above 0", key));
    if (side > GridShape::max_side)
      throw flaw(word,
                 fmt::format("this is over the limit of {} cells a side", GridShape::max_side));
    return static_cast<std::int32_t>(side);
  }

 private:
  static bool is_gap(char c) { return static_cast<unsigned char>(c) <= ' ' || c == ';'; }

  void advance() {
    const std::size_t last_end = end_;
    starts_line_ = end_ == 0;
    for (; end_ < text_.size() && is_gap(text_[end_]); ++end_)
      starts_line_ |= text_[end_] == '\n' || text_[end_] == '\r';
    const std::size_t start = end_;
    while (end_ < text_.size() && !is_gap(text_[end_])) ++end_;
    next_ = text_.substr(start == end_ ? last_end : start, end_ - start);
  }

  std::string_view text_;
  std::string_view next_;
  std::size_t end_ = 0;
  bool starts_line_ = true;
};

}  // namespace fuzzysim::raster
