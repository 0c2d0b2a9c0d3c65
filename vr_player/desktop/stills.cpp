// --shot and --frames.
#include <fmt/format.h>

#include "core/error.hpp"
#include "desktop/offscreen.hpp"
#include "desktop/shells.hpp"
#include "launch/launch.hpp"
#include "render/renderer.hpp"

namespace fuzzysim::player {
namespace {

class Studio {
 public:
  Studio(Player& player, glm::ivec2 size, const os::InterruptWatch& watch)
      : player_(player), size_(size), watch_(watch), target_(size) {
    player_.wait([&] { poll(); });
  }

  void take(os::AtomicFile& file) {
    player_.wait([&] { poll(); });
    if (!player_.has_scene()) throw InputError(player_.trouble());
    player_.update(0, DeskInput{size_});
    const Eye eye = player_.desk_eye();
    renderer_.upload(player_.picture());
    renderer_.draw(player_.picture(), {&eye, 1});
    file.write(target_.png());
    poll();
    file.commit();
  }

 private:
  void poll() const {
    if (watch_.raised()) throw os::Interrupted();
  }

  Player& player_;
  glm::ivec2 size_;
  const os::InterruptWatch& watch_;
  Offscreen target_;
  Renderer renderer_{{}};
};

}  // namespace

void write_shot(Player& player, const Request& request, const os::InterruptWatch& watch) {
  os::AtomicFile file(request.output);
  Studio(player, request.size, watch).take(file);
  say(fmt::format("wrote {}\n", request.output.string()));
}

void write_frames(Player& player, const Request& request, const os::InterruptWatch& watch) {
  const double start = request.options.start;
  const double stride = request.options.speed / request.frames_a_second;
  const auto count = static_cast<std::uint64_t>((request.end - start) / stride + 1e-6) + 1;
  const auto path_of = [&](std::uint64_t frame) {
    return request.output / fmt::format("{:06}.png", frame);
  };
  // A film would go on into the rest of a longer one.
  if (std::error_code ignored; std::filesystem::exists(path_of(count), ignored)) {
    throw InputError(fmt::format("'{}' holds a longer film; remove that, or give another folder",
                                 request.output.string()));
  }
  os::make_folder(request.output);
  Studio studio(player, request.size, watch);
  const bool shows_progress = os::is_terminal(os::Stream::error);
  for (std::uint64_t frame = 0; frame < count; ++frame) {
    if (shows_progress) say(fmt::format("{} of {}\r", frame + 1, count));
    os::AtomicFile file(path_of(frame));
    player.seek(start + stride * static_cast<double>(frame));
    studio.take(file);
  }
  say(fmt::format("wrote {} picture{} in {}\n", count, count == 1 ? "" : "s",
                  request.output.string()));
}

}  // namespace fuzzysim::player
