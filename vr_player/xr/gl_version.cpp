#include "xr/gl_version.hpp"

#include <GLES3/gl3.h>
#include <fmt/format.h>

#include <utility>

#include "core/error.hpp"

namespace fuzzysim::player {

void require_gl_version(std::string_view api, XrVersion least) {
  GLint major = 0;
  GLint minor = 0;
  glGetIntegerv(GL_MAJOR_VERSION, &major);
  glGetIntegerv(GL_MINOR_VERSION, &minor);
  const std::pair<GLint, GLint> needed(XR_VERSION_MAJOR(least), XR_VERSION_MINOR(least));
  if (std::pair(major, minor) >= needed) return;
  throw MachineError(fmt::format("the OpenXR runtime needs {} {}.{}, and the driver has {}.{}", api,
                                 needed.first, needed.second, major, minor));
}

}  // namespace fuzzysim::player
