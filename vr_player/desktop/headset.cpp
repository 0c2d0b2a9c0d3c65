// OpenXR on Linux. FUZZYSIM_XR_LOG names a file for the states of the session and the way of
// drawing. FUZZYSIM_XR_SAMPLES is the samples for each pixel; with 1, multiview is used wherever it
// exists.

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <thread>

#include "core/error.hpp"
#include "desktop/headset_graphics.hpp"
#include "desktop/shells.hpp"

namespace fuzzysim::player {
namespace {

bool is_on_offer(const HeadsetGraphics& graphics, std::span<const std::string> offered) {
  for (const char* name : graphics.extensions())
    if (std::find(offered.begin(), offered.end(), name) == offered.end()) return false;
  return true;
}

std::unique_ptr<HeadsetGraphics> choose_headset_graphics(std::span<const std::string> offered) {
  auto xlib = xlib_headset_graphics();
  if (xlib && is_on_offer(*xlib, offered)) return xlib;
  auto egl = egl_headset_graphics();
  if (is_on_offer(*egl, offered)) return egl;
  if (xlib)
    throw MachineError("the OpenXR runtime does not take OpenGL. Use Monado, WiVRn or SteamVR");
  throw MachineError(
      "the OpenXR runtime needs an X display, and none can be opened. Run this in a desktop "
      "session, or set DISPLAY");
}

class LinuxPlatform final : public Platform {
 public:
  LinuxPlatform(const AfterUpdate& after_update, const os::InterruptWatch& watch)
      : after_update_(after_update), watch_(watch) {
    if (const char* path = std::getenv("FUZZYSIM_XR_LOG")) log_.open(path, std::ios::app);
  }

  std::vector<const char*> extensions(std::span<const std::string> offered) override {
    if (!graphics_) graphics_ = choose_headset_graphics(offered);
    return graphics_->extensions();
  }

  const void* bind_graphics(XrInstance instance, XrSystemId system) override {
    return graphics_->bind(instance, system);
  }
  XrStructureType image_type() const override { return graphics_->image_type(); }
  GlFunction gl_function(const char* name) const override { return graphics_->function(name); }

  int samples() const override {
    const char* const setting = std::getenv("FUZZYSIM_XR_SAMPLES");
    if (!setting) return Platform::samples();
    for (const int count : {1, 2, 4, 8})
      if (setting == std::to_string(count)) return count;
    throw InputError("FUZZYSIM_XR_SAMPLES must be 1, 2, 4 or 8");
  }

  Wish poll(std::chrono::milliseconds patience) override {
    std::this_thread::sleep_for(patience);
    return watch_.raised() ? Wish::quit : Wish::go_on;
  }

  void after_update() override {
    if (after_update_) after_update_();
  }

  std::string advice(Lack lack) const override {
    if (lack == Lack::headset) return "Connect it, wake it, and see that the runtime shows it";
    return "Start Monado, SteamVR or, for a Quest, WiVRn, and make it the active runtime or name "
           "its manifest in XR_RUNTIME_JSON. Without --xr, the replay opens in a window";
  }

  void log(const std::string& line) override {
    if (log_.is_open()) log_ << line << '\n' << std::flush;
  }

 private:
  const AfterUpdate& after_update_;
  const os::InterruptWatch& watch_;
  std::unique_ptr<HeadsetGraphics> graphics_;
  std::ofstream log_;
};

}  // namespace

void run_headset(Player& player, const AfterUpdate& after_update, const os::InterruptWatch& watch) {
  LinuxPlatform platform(after_update, watch);
  os::InterruptWatch::let_waits_go_on();
  run_xr(platform, player);
  if (watch.raised()) throw os::Interrupted();
}

}  // namespace fuzzysim::player
