// The two ways to give a GL context to an OpenXR runtime on Linux.
#pragma once

#include <memory>

#include "xr/platform.hpp"

namespace fuzzysim::player {

class HeadsetGraphics {
 public:
  HeadsetGraphics() = default;
  HeadsetGraphics(const HeadsetGraphics&) = delete;
  HeadsetGraphics& operator=(const HeadsetGraphics&) = delete;
  virtual ~HeadsetGraphics() = default;

  /// Those of OpenXR that it needs.
  virtual std::vector<const char*> extensions() const = 0;
  /// These are as in Platform.
  virtual const void* bind(XrInstance instance, XrSystemId system) = 0;
  virtual XrStructureType image_type() const = 0;
  virtual Platform::GlFunction function(const char* name) const = 0;
};

/// Desktop GL, which every runtime takes. Null if no X display can be opened.
std::unique_ptr<HeadsetGraphics> xlib_headset_graphics();
/// GL ES with no display, which Monado and WiVRn take.
std::unique_ptr<HeadsetGraphics> egl_headset_graphics();

}  // namespace fuzzysim::player
