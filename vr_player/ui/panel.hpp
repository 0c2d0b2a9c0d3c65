// The panel on the wrist, or at the foot of a window.
#pragma once

#include "replay/screening.hpp"
#include "ui/buttons.hpp"
#include "ui/viewing.hpp"

namespace fuzzysim::player {

struct Playlist {
  std::vector<std::string> names;
  std::size_t current = 0;
};

/// Why a deed is refused.
ShortText refusal_text(const Verdict& verdict, const Toolbox& toolbox);

/// Its origin is the middle of its lower edge, so it grows upwards.
class Panel {
 public:
  static constexpr float width = 680;

  /// Draws it, and does what the pointer asks.
  void update(Canvas canvas, const Pointer& pointer, const Showing& showing,
              const Playlist& playlist, bool is_flat, Viewing& viewing);

  Box bounds() const { return bounds_; }
  Box time_line() const { return time_line_; }
  bool is_scrubbing() const { return is_scrubbing_; }
  /// In the last update.
  bool was_used() const { return was_used_ || buttons_.was_used(); }
  const Buttons& buttons() const { return buttons_; }

 private:
  static constexpr float margin = 14;
  static constexpr float inner_width = width - 2 * margin;

  struct Frame {
    Box row(float height, float gap = 8) {
      top -= height + gap;
      return Box::at({-inner_width / 2, top + gap}, {inner_width, height});
    }

    Canvas canvas;
    const Pointer& pointer;
    const Showing& showing;
    const Playlist& playlist;
    Viewing& viewing;
    float top = -margin + 4;
  };

  /// Takes a part off the left of a row.
  static Box cut_from(Box& row, float part_width);
  bool button(Frame& frame, Box box, std::string_view label, bool is_on = false);
  // Each takes a row above those before.
  static void add_legend(Frame& frame);
  void add_buttons(Frame& frame, bool is_flat);
  void add_time_line(Frame& frame);
  static void add_title(Frame& frame);
  void add_list(Frame& frame);
  // panel_tools.cpp
  void add_takeover(Frame& frame);
  /// From `row` on, in as many rows as they need.
  static void add_purses(Frame& frame, Box row);
  void add_tools(Frame& frame);
  /// Of the tool in the hand, if its button is too small for that.
  static void add_price(Frame& frame);
  static void add_advice(Frame& frame);
  void add_options(Frame& frame);

  Buttons buttons_;
  std::size_t first_tool_ = 0;
  Box bounds_;
  Box time_line_;
  bool is_scrubbing_ = false;
  bool was_used_ = false;
  bool shows_list_ = false;
  std::size_t first_listed_ = 0;
};

}  // namespace fuzzysim::player
