#include "ui/buttons.hpp"

namespace fuzzysim::player {

void Buttons::start(const Pointer& pointer) {
  pointer_ = pointer;
  was_used_ = false;
  drawn_.clear();
}

bool Buttons::add(Canvas& canvas, Box box, const Face& face) {
  constexpr Colour dark = 0x141A22;
  const bool is_under = box.contains(pointer_.at);
  const Colour idle = is_under ? ink::lit_well : ink::well;
  canvas.fill(box, face.is_on ? ink::accent : idle, 7);
  const vec2 shift(0, face.note.empty() ? 0 : 0.36F * box.size().y);
  const Colour of_label = face.is_dim ? ink::faint : ink::plain;
  const Colour of_note = face.is_dim ? ink::alarm : ink::faint;
  canvas.text({box.low, box.high - shift}, face.label, {15, face.is_on ? dark : of_label, 0.5F});
  canvas.text({box.low + 1.2F * shift, box.high}, face.note,
              {note_size, face.is_on ? dark : of_note, 0.5F});
  drawn_.add({face.label, box});
  const bool is_pressed = is_under && pointer_.was_pressed;
  was_used_ |= is_pressed;
  return is_pressed;
}

Box column_of(Box row, std::size_t column, std::size_t columns) {
  constexpr float gap = 6;
  const float pitch = (row.size().x + gap) / static_cast<float>(columns);
  return Box::at(row.low + vec2(pitch * static_cast<float>(column), 0),
                 {pitch - gap, row.size().y});
}

}  // namespace fuzzysim::player
