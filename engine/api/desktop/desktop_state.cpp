#include "desktop/desktop_state.hpp"

#include "desktop/pixel_formats.hpp"
#include "gl/framebuffers/framebuffer.hpp"

namespace lanegl::desktop {
namespace {

GLbitfield flagsOf(const Attributes& attributes) {
    return (attributes.isForwardCompatible ? GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT : 0) |
           (attributes.isDebug ? GL_CONTEXT_FLAG_DEBUG_BIT : 0) |
           (attributes.isRobust ? GL_CONTEXT_FLAG_ROBUST_ACCESS_BIT : 0);
}

}  // namespace

DesktopState::DesktopState(const Dialect& dialect, std::shared_ptr<ShareGroup> group, const Attributes& attributes)
    : EsState(dialect, std::move(group), attributes.api),
      majorVersion(attributes.majorVersion),
      minorVersion(attributes.minorVersion),
      contextFlags(flagsOf(attributes)) {
    RenderState& state = editRender();
    state.raster.programPointSize = state.encodesSrgb = false;
    state.raster.clipsBeforeWidening = true;
    images.openFormats = &openFormats;
    images.defaultRead->readBuffer = GL_FRONT;
}

}  // namespace lanegl::desktop
