#include "desktop/headset_graphics.hpp"
#include "xr/calls.hpp"
#include "xr/gl_version.hpp"

// Xlib's macros would break the headers above.
#include <GL/glx.h>

#include <array>

#define XR_USE_PLATFORM_XLIB
#define XR_USE_GRAPHICS_API_OPENGL
#include <openxr/openxr_platform.h>

namespace fuzzysim::player {
namespace {

class XlibHeadsetGraphics final : public HeadsetGraphics {
 public:
  explicit XlibHeadsetGraphics(Display* display) { binding_.xDisplay = display; }

  ~XlibHeadsetGraphics() override {
    Display* const display = binding_.xDisplay;
    if (binding_.glxContext) {
      glXMakeContextCurrent(display, None, None, nullptr);
      glXDestroyContext(display, binding_.glxContext);
    }
    if (binding_.glxDrawable != None) glXDestroyPbuffer(display, binding_.glxDrawable);
    XCloseDisplay(display);
  }

  std::vector<const char*> extensions() const override {
    return {XR_KHR_OPENGL_ENABLE_EXTENSION_NAME};
  }

  const void* bind(XrInstance instance, XrSystemId system) override {
    constexpr const char* name = "xrGetOpenGLGraphicsRequirementsKHR";
    auto needs = blank<XrGraphicsRequirementsOpenGLKHR>(XR_TYPE_GRAPHICS_REQUIREMENTS_OPENGL_KHR);
    check(xr_function<PFN_xrGetOpenGLGraphicsRequirementsKHR>(instance, name)(instance, system,
                                                                              &needs),
          name);
    if (!binding_.glxContext) {
      choose_config();
      create_context();
    }
    require_gl_version("OpenGL", needs.minApiVersionSupported);
    return &binding_;
  }

  XrStructureType image_type() const override { return XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_KHR; }

  Platform::GlFunction function(const char* name) const override {
    return glXGetProcAddress(reinterpret_cast<const GLubyte*>(name));
  }

 private:
  void choose_config() {
    // The binding names a visual, which only a configuration for windows is sure to have.
    constexpr std::array wanted{GLX_X_RENDERABLE,
                                True,
                                GLX_DRAWABLE_TYPE,
                                GLX_WINDOW_BIT | GLX_PBUFFER_BIT,
                                GLX_RED_SIZE,
                                8,
                                0};
    Display* const display = binding_.xDisplay;
    int count = 0;
    GLXFBConfig* const configs =
        glXChooseFBConfig(display, XDefaultScreen(display), wanted.data(), &count);
    if (count > 0) binding_.glxFBConfig = configs[0];
    if (configs) XFree(configs);
    if (count <= 0)
      throw MachineError(
          "the X display has no OpenGL. Install your graphics driver's (on Debian, libglx-mesa0)");
    int visual = 0;
    glXGetFBConfigAttrib(display, binding_.glxFBConfig, GLX_VISUAL_ID, &visual);
    binding_.visualid = static_cast<std::uint32_t>(visual);
  }

  void create_context() {
    // 4.3 is the first that has all of GL ES 3.0. A driver gives its newest that includes it.
    constexpr std::array version{GLX_CONTEXT_MAJOR_VERSION_ARB,
                                 4,
                                 GLX_CONTEXT_MINOR_VERSION_ARB,
                                 3,
                                 GLX_CONTEXT_PROFILE_MASK_ARB,
                                 GLX_CONTEXT_CORE_PROFILE_BIT_ARB,
                                 0};
    constexpr std::array size{GLX_PBUFFER_WIDTH, 16, GLX_PBUFFER_HEIGHT, 16, 0};
    Display* const display = binding_.xDisplay;
    const auto create =
        reinterpret_cast<PFNGLXCREATECONTEXTATTRIBSARBPROC>(function("glXCreateContextAttribsARB"));

    // Xlib's own handler would end the process over a refusal.
    const XErrorHandler handler = XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
    if (create)
      binding_.glxContext = create(display, binding_.glxFBConfig, nullptr, True, version.data());
    if (binding_.glxContext)
      binding_.glxDrawable = glXCreatePbuffer(display, binding_.glxFBConfig, size.data());
    const bool is_current =
        binding_.glxContext != nullptr &&
        glXMakeContextCurrent(display, binding_.glxDrawable, binding_.glxDrawable,
                              binding_.glxContext) == True;
    XSync(display, False);
    XSetErrorHandler(handler);
    if (!is_current)
      throw MachineError(
          "a headset needs OpenGL 4.3, which the X display lacks. Update your graphics driver");
  }

  XrGraphicsBindingOpenGLXlibKHR binding_ =
      blank<XrGraphicsBindingOpenGLXlibKHR>(XR_TYPE_GRAPHICS_BINDING_OPENGL_XLIB_KHR);
};

}  // namespace

std::unique_ptr<HeadsetGraphics> xlib_headset_graphics() {
  Display* const display = XOpenDisplay(nullptr);
  return display ? std::make_unique<XlibHeadsetGraphics>(display) : nullptr;
}

}  // namespace fuzzysim::player
