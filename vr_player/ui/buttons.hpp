#pragma once

#include "ui/canvas.hpp"

namespace fuzzysim::player {

/// On a sheet.
struct Pointer {
  vec2 at{-1e9F};
  bool is_down = false;
  bool was_pressed = false;
  std::size_t hand = 1;
};

/// Those of one sheet in one frame.
class Buttons {
 public:
  static constexpr float note_size = 12;

  struct Face {
    std::string_view label;  ///< It must last as long as the frame.
    bool is_on = false;
    std::string_view note;  ///< Under the label.
    bool is_dim = false;
  };
  struct Drawn {
    std::string_view label;
    Box box;
  };

  void start(const Pointer& pointer);
  /// Returns whether it has been pressed.
  bool add(Canvas& canvas, Box box, const Face& face);

  bool was_used() const { return was_used_; }
  const Pointer& pointer() const { return pointer_; }
  std::span<const Drawn> drawn() const { return drawn_.items(); }

 private:
  Pointer pointer_;
  bool was_used_ = false;
  Batch<Drawn> drawn_{128};
};

/// One of so many equal parts of a row.
Box column_of(Box row, std::size_t column, std::size_t columns);

}  // namespace fuzzysim::player
