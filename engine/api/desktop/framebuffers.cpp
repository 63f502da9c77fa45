// Framebuffers, and reading pixels from them.
#include "desktop/framebuffers.hpp"

#include <functional>

#include "desktop/packing.hpp"
#include "desktop/parts.hpp"
#include "gl/framebuffers/calls.hpp"
#include "gl/textures/calls.hpp"

namespace lanegl::desktop {
namespace {

void clampColor(ContextState& gl, GLenum target, GLenum clamp) {
    requireOneOf("target", target, GL_CLAMP_READ_COLOR);
    desktopOf(gl).readColorClamping = requireOneOf("clamp", clamp, GL_TRUE, GL_FALSE, GL_FIXED_ONLY);
}

void pixelStoref(ContextState& gl, GLenum name, GLfloat value) {
    const bool isFlag = isOneOf(name, GL_PACK_SWAP_BYTES, GL_PACK_LSB_FIRST, GL_UNPACK_SWAP_BYTES, GL_UNPACK_LSB_FIRST);
    pixelStorei(gl, name, isFlag ? GLint(value != 0) : convertNumber<GLint>(Value::Kind::Float, value));
}

bool anyDrawBuffer(const ContextState& gl, const auto& test) {
    return std::ranges::any_of(gl.images.drawFramebuffer->summary(gl).target.colors,
                               [&](Attachment color) { return color.image && std::invoke(test, color.image->format); });
}

Value signedComponents(const ContextState& gl) {
    std::vector<GLint> areSigned(4);
    for (int channel = 0; channel < 4; ++channel) {
        areSigned[channel] = anyDrawBuffer(gl, [&](const TexelFormat& format) {
            const int bits = format.color[channel].bits;
            if (format.kind == ChannelKind::Float) return bits >= 16;
            return bits > 0 && (format.kind == ChannelKind::Snorm || format.kind == ChannelKind::Int);
        });
    }
    return Value::listOf(areSigned);
}

}  // namespace

OptionalValue framebufferParameter(ContextState& gl, GLenum name) {
    switch (name) {
        case GL_DRAW_BUFFER: return gl.images.drawFramebuffer->drawBuffers()[0];
        case GL_DOUBLEBUFFER:
        case GL_STEREO: return false;
        case GL_CLAMP_READ_COLOR: return desktopOf(gl).readColorClamping;
        case GL_FRAMEBUFFER_SRGB_CAPABLE_EXT: return anyDrawBuffer(gl, &TexelFormat::isSrgb);
        case GL_RGBA_INTEGER_MODE_EXT: return anyDrawBuffer(gl, &TexelFormat::isInteger);
        case GL_RGBA_SIGNED_COMPONENTS_EXT: return signedComponents(gl);
        default: return {};
    }
}

std::vector<EntryPoint> framebufferEntryPoints() {
    return {
        LANEGL_ENTRY(glClampColor, clampColor),
        LANEGL_ENTRY(glClearDepth, core::clearDepth),
        LANEGL_ENTRY(glCopyTexImage1D, copyTexImage1D),
        LANEGL_ENTRY(glCopyTexImage2D, copyTexImage2D),
        LANEGL_ENTRY(glCopyTexSubImage1D, copyTexSubImage1D),
        LANEGL_ENTRY(glCopyTexSubImage2D, copyTexSubImage2D),
        LANEGL_ENTRY(glCopyTexSubImage3D, copyTexSubImage3D),
        LANEGL_ENTRY(glDrawBuffer, drawBuffer),
        LANEGL_ENTRY(glDrawBuffers, drawBuffers),
        LANEGL_ENTRY(glFramebufferTexture, framebufferTexture),
        LANEGL_ENTRY(glFramebufferTexture1D, framebufferTexture1D),
        LANEGL_ENTRY(glFramebufferTexture2D, framebufferTexture2D),
        LANEGL_ENTRY(glFramebufferTexture3D, framebufferTexture3D),
        LANEGL_ENTRY(glGetFramebufferAttachmentParameteriv, storeAnswer<getFramebufferAttachmentParameter, GLint>),
        LANEGL_ENTRY(glPixelStoref, pixelStoref),
        LANEGL_ENTRY(glReadBuffer, readBuffer),
        LANEGL_ENTRY(glReadPixels, readPixels),
    };
}

}  // namespace lanegl::desktop
