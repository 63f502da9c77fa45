#pragma once

#include "desktop/level_description.hpp"
#include "es/entry_point.hpp"
#include "kernels/desktop_gl.hpp"

namespace lanegl::desktop {

using namespace es;

// A context of desktop OpenGL. What draws depend on is in the core; this has only what calls alone see.
struct DesktopState : EsState {
    DesktopState(const Dialect& dialect, std::shared_ptr<ShareGroup> group, const Attributes& attributes);

    const int majorVersion, minorVersion;  // as reported
    const GLbitfield contextFlags;
    GLenum lineSmoothHint = GL_DONT_CARE, polygonSmoothHint = GL_DONT_CARE, textureCompressionHint = GL_DONT_CARE;
    GLenum readColorClamping = GL_FIXED_ONLY;
    ProxyLevels proxies;
};

inline DesktopState& desktopOf(ContextState& gl) { return static_cast<DesktopState&>(gl); }

}  // namespace lanegl::desktop
