#include "android/android_platform.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "xr/calls.hpp"
#include "xr/gl_version.hpp"

namespace fuzzysim::player {
namespace {

/// No list of extensions can be asked for this one first: the loader needs it to find a runtime.
void initialise_loader(const ANativeActivity& activity) {
  auto info = blank<XrLoaderInitInfoAndroidKHR>(XR_TYPE_LOADER_INIT_INFO_ANDROID_KHR);
  info.applicationVM = activity.vm;
  info.applicationContext = activity.clazz;
  const auto initialise =
      xr_function<PFN_xrInitializeLoaderKHR>(XR_NULL_HANDLE, "xrInitializeLoaderKHR");
  check(initialise(reinterpret_cast<const XrLoaderInitInfoBaseHeaderKHR*>(&info)),
        "xrInitializeLoaderKHR");
}

}  // namespace

AndroidPlatform::AndroidPlatform(Activity& activity)
    : activity_(activity),
      instance_info_(
          blank<XrInstanceCreateInfoAndroidKHR>(XR_TYPE_INSTANCE_CREATE_INFO_ANDROID_KHR)) {
  instance_info_.applicationVM = activity.native().vm;
  // Despite its name, that is the activity itself.
  instance_info_.applicationActivity = activity.native().clazz;
  initialise_loader(activity.native());
}

std::vector<const char*> AndroidPlatform::extensions(std::span<const std::string> offered) {
  const auto is_offered = [&](const char* name) {
    return std::find(offered.begin(), offered.end(), name) != offered.end();
  };
  std::vector<const char*> names = {XR_KHR_ANDROID_CREATE_INSTANCE_EXTENSION_NAME,
                                    XR_KHR_OPENGL_ES_ENABLE_EXTENSION_NAME};
  for (const char* name : names) {
    if (!is_offered(name))
      throw MachineError(
          fmt::format("the OpenXR runtime lacks {}. {}", name, advice(Lack::runtime)));
  }
  has_thread_settings_ = is_offered(XR_KHR_ANDROID_THREAD_SETTINGS_EXTENSION_NAME);
  if (has_thread_settings_) names.push_back(XR_KHR_ANDROID_THREAD_SETTINGS_EXTENSION_NAME);
  return names;
}

const void* AndroidPlatform::bind_graphics(XrInstance instance, XrSystemId system) {
  instance_ = instance;
  constexpr const char* call = "xrGetOpenGLESGraphicsRequirementsKHR";
  auto needs =
      blank<XrGraphicsRequirementsOpenGLESKHR>(XR_TYPE_GRAPHICS_REQUIREMENTS_OPENGL_ES_KHR);
  const auto ask = xr_function<PFN_xrGetOpenGLESGraphicsRequirementsKHR>(instance, call);
  check(ask(instance, system, &needs), call);

  if (!context_) context_.emplace();
  require_gl_version("OpenGL ES", needs.minApiVersionSupported);
  binding_.type = XR_TYPE_GRAPHICS_BINDING_OPENGL_ES_ANDROID_KHR;
  binding_.display = context_->display();
  binding_.config = context_->config();
  binding_.context = context_->context();
  return &binding_;
}

// The runtime watches the activity, and stops the session when that is paused.
Wish AndroidPlatform::poll(std::chrono::milliseconds patience) {
  activity_.poll(patience);
  return activity_.is_destroyed() ? Wish::abandon : Wish::go_on;
}

void AndroidPlatform::after_state_change(XrSession session, XrSessionState state) {
  if (state != XR_SESSION_STATE_SYNCHRONIZED || !has_thread_settings_) return;
  const auto declare = xr_function<PFN_xrSetAndroidApplicationThreadKHR>(
      instance_, "xrSetAndroidApplicationThreadKHR");
  // It puts this thread ahead of those that decode. The player works without.
  const XrResult result = declare(session, XR_ANDROID_THREAD_TYPE_RENDERER_MAIN_KHR,
                                  static_cast<std::uint32_t>(::gettid()));
  if (XR_FAILED(result)) log_error("the drawing thread gets no priority: " + name_of(result));
}

std::string AndroidPlatform::advice(Lack lack) const {
  return lack == Lack::runtime ? "Update the headset's system software." : "Restart the headset.";
}

}  // namespace fuzzysim::player
