#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>

#include "desktop/headset_graphics.hpp"
#include "xr/calls.hpp"
#include "xr/gl_version.hpp"

#define XR_USE_PLATFORM_EGL
#define XR_USE_GRAPHICS_API_OPENGL_ES
#include <openxr/openxr_platform.h>

namespace fuzzysim::player {
namespace {

class EglHeadsetGraphics final : public HeadsetGraphics {
 public:
  ~EglHeadsetGraphics() override {
    if (binding_.display == EGL_NO_DISPLAY) return;
    eglMakeCurrent(binding_.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(binding_.display);
  }

  std::vector<const char*> extensions() const override {
    return {XR_MNDX_EGL_ENABLE_EXTENSION_NAME, XR_KHR_OPENGL_ES_ENABLE_EXTENSION_NAME};
  }

  const void* bind(XrInstance instance, XrSystemId system) override {
    constexpr const char* name = "xrGetOpenGLESGraphicsRequirementsKHR";
    auto needs =
        blank<XrGraphicsRequirementsOpenGLESKHR>(XR_TYPE_GRAPHICS_REQUIREMENTS_OPENGL_ES_KHR);
    check(xr_function<PFN_xrGetOpenGLESGraphicsRequirementsKHR>(instance, name)(instance, system,
                                                                                &needs),
          name);
    if (binding_.context == EGL_NO_CONTEXT && !create_context()) {
      throw MachineError(
          "there is no X display, and EGL gives no OpenGL ES 3.0 without one. Run this in a "
          "desktop session, or install Mesa (on Debian, libegl-mesa0 and libgl1-mesa-dri)");
    }
    require_gl_version("OpenGL ES", needs.minApiVersionSupported);
    return &binding_;
  }

  XrStructureType image_type() const override { return XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_ES_KHR; }
  Platform::GlFunction function(const char* name) const override { return eglGetProcAddress(name); }

 private:
  bool create_context() {
    constexpr std::array<EGLint, 5> wanted{EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT,
                                           EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_NONE};
    constexpr std::array<EGLint, 3> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    binding_.getProcAddress = eglGetProcAddress;
    binding_.display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    EGLint count = 0;
    if (eglInitialize(binding_.display, nullptr, nullptr) != EGL_TRUE ||
        eglBindAPI(EGL_OPENGL_ES_API) != EGL_TRUE ||
        eglChooseConfig(binding_.display, wanted.data(), &binding_.config, 1, &count) != EGL_TRUE ||
        count == 0)
      return false;
    binding_.context =
        eglCreateContext(binding_.display, binding_.config, EGL_NO_CONTEXT, version.data());
    return binding_.context != EGL_NO_CONTEXT &&
           eglMakeCurrent(binding_.display, EGL_NO_SURFACE, EGL_NO_SURFACE, binding_.context) ==
               EGL_TRUE;
  }

  XrGraphicsBindingEGLMNDX binding_ =
      blank<XrGraphicsBindingEGLMNDX>(XR_TYPE_GRAPHICS_BINDING_EGL_MNDX);
};

}  // namespace

std::unique_ptr<HeadsetGraphics> egl_headset_graphics() {
  return std::make_unique<EglHeadsetGraphics>();
}

}  // namespace fuzzysim::player
