// Capabilities, strings and general queries.
#include "desktop/parts.hpp"
#include "gl/context/calls.hpp"
#include "gl/draw/calls.hpp"

namespace lanegl::desktop {
namespace {

bool* findCapability(ContextState& gl, GLenum capability) {
    for (const auto part : {rasterCapability, vertexCapability, textureCapability})
        if (bool* flag = part(gl, capability); flag != nullptr) return flag;
    return nullptr;
}

OptionalValue contextParameter(ContextState& gl, GLenum name) {
    const DesktopState& state = desktopOf(gl);
    switch (name) {
        case GL_MAJOR_VERSION: return state.majorVersion;
        case GL_MINOR_VERSION: return state.minorVersion;
        case GL_MAX_SERVER_WAIT_TIMEOUT: return INT_MAX;
        case GL_CONTEXT_FLAGS: return state.contextFlags;
        case GL_CONTEXT_PROFILE_MASK:
            return gl.has(Feature::Legacy) ? GL_CONTEXT_COMPATIBILITY_PROFILE_BIT : GL_CONTEXT_CORE_PROFILE_BIT;
        default: return {};
    }
}

// Programs read the version from the start of the string.
const GLubyte* getString(ContextState& gl, GLenum name) {
    const DesktopState& state = desktopOf(gl);
    if (name == GL_SHADING_LANGUAGE_VERSION) return handOut(gl, name, "3.30 LaneGL");
    if (name == GL_EXTENSIONS && !gl.has(Feature::Legacy))
        fail(GL_INVALID_ENUM, "the core profile lists its extensions through glGetStringi");
    if (name != GL_VERSION) return es::getString(gl, name);
    const char* profile = gl.has(Feature::Legacy) ? " (Core Profile and a fixed-function subset)" : " (Core Profile)";
    return handOut(gl, name,
                   std::to_string(state.majorVersion) + '.' + std::to_string(state.minorVersion) + profile +
                       " LaneGL " LANEGL_VERSION);
}

}  // namespace

void enable(ContextState& gl, GLenum capability) {
    bool* flag = findCapability(gl, capability);
    flag ? void(*flag = true) : core::enable(gl, capability);
}

void disable(ContextState& gl, GLenum capability) {
    bool* flag = findCapability(gl, capability);
    flag ? void(*flag = false) : core::disable(gl, capability);
}

bool isEnabled(ContextState& gl, GLenum capability) {
    const bool* flag = findCapability(gl, capability);
    return flag ? *flag : core::isEnabled(gl, capability);
}

Value getParameter(ContextState& gl, GLenum name) {
    if (const bool* flag = findCapability(gl, name)) return *flag;
    for (const auto part : {contextParameter, rasterParameter, framebufferParameter, vertexParameter, textureParameter,
                            geometryParameter})
        if (OptionalValue answer = part(gl, name)) return std::move(*answer);
    return core::getParameter(gl, name);
}

std::vector<EntryPoint> stateEntryPoints() {
    return {
        LANEGL_ENTRY(glDisable, disable),
        LANEGL_ENTRY(glEnable, enable),
        LANEGL_ENTRY(glGetBooleanv, getState<getParameter, GLboolean>),
        LANEGL_ENTRY(glGetDoublev, getState<getParameter, GLdouble>),
        LANEGL_ENTRY(glGetFloatv, getState<getParameter, GLfloat>),
        LANEGL_ENTRY(glGetInteger64v, getState<getParameter, GLint64>),
        LANEGL_ENTRY(glGetIntegerv, getState<getParameter, GLint>),
        LANEGL_ENTRY(glGetString, getString),
        LANEGL_ENTRY(glIsEnabled, isEnabled),
    };
}

}  // namespace lanegl::desktop
