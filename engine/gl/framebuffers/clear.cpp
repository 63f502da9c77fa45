// clear and clearBuffer (OpenGL ES 3.0, section 4.2.3).
#include <cstring>

#include "gl/context/context_state.hpp"
#include "gl/draw/fixed_function.hpp"
#include "gl/framebuffers/calls.hpp"
#include "gl/framebuffers/framebuffer.hpp"
#include "gl/textures/format_rules.hpp"

namespace lanegl::core {
namespace {

// Gathers what one call clears. Buffers that the framebuffer lacks are left out.
class Clearing {
public:
    explicit Clearing(ContextState& gl) : gl(gl), command{.target = drawTarget(gl), .state = gl.render} {}

    // OpenGL ES leaves values of the wrong type undefined, and there the buffer stays as it is.
    template <class T>
    Clearing& color(int drawBuffer, const T* values) {
        const Image* image = command.target.colors[drawBuffer].image;
        if (!image) return *this;
        const TexelFormat& format = image->format;
        const bool matches = std::is_floating_point_v<T>
                                 ? !format.isInteger()
                                 : format.kind == (std::is_signed_v<T> ? ChannelKind::Int : ChannelKind::Uint);
        if (!matches && gl.follows(rule::matchingTypes)) {
            fail(GL_INVALID_OPERATION, "draw buffer ", drawBuffer, " must be cleared with ",
                 !format.isInteger()               ? "clearBufferfv"
                 : format.kind == ChannelKind::Int ? "clearBufferiv"
                                                   : "clearBufferuiv");
        }
        requireMaskSuits(gl, drawBuffer, format);
        if (matches || gl.follows(rule::clearsWithAnyType)) command.drawBuffers |= 1u << drawBuffer;
        std::memcpy(command.color.data(), values, sizeof command.color);
        return *this;
    }

    Clearing& depth(float value) {
        if (command.target.depth.image) command.depth = clampToUnit(value);
        return *this;
    }

    Clearing& stencil(int value) {
        if (const Image* image = command.target.stencil.image)
            command.stencil = value & ((1 << image->format.stencil.bits) - 1);
        return *this;
    }

    void submit() const {
        const bool hasPixels = command.target.width > 0 && command.target.height > 0;
        const bool hasBuffers = command.drawBuffers != 0 || command.depth || command.stencil;
        const int views = drawViews(gl);
        if (!hasPixels || !hasBuffers || gl.render.raster.discard || gl.queries.skipsRendering()) return;
        const auto clear = [&](const RenderTarget& target) {
            gl.renderer().clear(
                {target, command.state, command.drawBuffers, command.color, command.depth, command.stencil});
        };
        for (int view = 0; view < views; ++view) clear(viewOf(command.target, view));
        // Some attachments may have layers that no draw reaches.
        const FramebufferObject& framebuffer = *gl.images.drawFramebuffer;
        for (int layer = command.target.layers; layer < framebuffer.summary(gl).mostLayers; ++layer)
            clear(framebuffer.layer(layer, command.target.width, command.target.height));
    }

private:
    ContextState& gl;
    ClearCommand command;
};

void requireBuffer(GLenum buffer, GLint drawBuffer, size_t valueCount) {
    const bool isColor = buffer == GL_COLOR;
    const int last = isColor ? maxDrawBuffers - 1 : 0;
    if (drawBuffer < 0 || drawBuffer > last)
        fail(GL_INVALID_VALUE, "drawBuffer is ", drawBuffer, ", but for this buffer must be from 0 to ", last);
    if (const size_t needed = isColor ? 4 : 1; valueCount < needed)
        fail(GL_INVALID_VALUE, "there are ", valueCount, " values, but this buffer needs ", needed);
}

}  // namespace

void clearColor(ContextState& gl, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha) {
    gl.images.clearColor = stateColor(gl, {red, green, blue, alpha});
}

void clearDepth(ContextState& gl, GLfloat depth) { gl.images.clearDepth = clampToUnit(depth); }

void clearStencil(ContextState& gl, GLint stencil) { gl.images.clearStencil = stencil; }

void clear(ContextState& gl, GLbitfield mask) {
    requireBufferBits(mask);
    Clearing clearing(gl);
    if (mask & GL_COLOR_BUFFER_BIT) {
        for (int index = 0; index < maxDrawBuffers; ++index) clearing.color(index, gl.images.clearColor.data());
    }
    if (mask & GL_DEPTH_BUFFER_BIT) clearing.depth(gl.images.clearDepth);
    if (mask & GL_STENCIL_BUFFER_BIT) clearing.stencil(gl.images.clearStencil);
    clearing.submit();
}

void clearBufferfv(ContextState& gl, GLenum buffer, GLint drawBuffer, List<GLfloat> values) {
    gl.require(Feature::Es3);
    requireBuffer(requireOneOf("buffer", buffer, GL_COLOR, GL_DEPTH), drawBuffer, values.size());
    Clearing clearing(gl);
    (buffer == GL_COLOR ? clearing.color(drawBuffer, values.data()) : clearing.depth(values[0])).submit();
}

void clearBufferiv(ContextState& gl, GLenum buffer, GLint drawBuffer, List<GLint> values) {
    gl.require(Feature::Es3);
    requireBuffer(requireOneOf("buffer", buffer, GL_COLOR, GL_STENCIL), drawBuffer, values.size());
    Clearing clearing(gl);
    (buffer == GL_COLOR ? clearing.color(drawBuffer, values.data()) : clearing.stencil(values[0])).submit();
}

void clearBufferuiv(ContextState& gl, GLenum buffer, GLint drawBuffer, List<GLuint> values) {
    gl.require(Feature::Es3);
    requireBuffer(requireOneOf("buffer", buffer, GL_COLOR), drawBuffer, values.size());
    Clearing(gl).color(drawBuffer, values.data()).submit();
}

void clearBufferfi(ContextState& gl, GLenum buffer, GLint drawBuffer, GLfloat depth, GLint stencil) {
    gl.require(Feature::Es3);
    requireBuffer(requireOneOf("buffer", buffer, GL_DEPTH_STENCIL), drawBuffer, 2);
    Clearing(gl).depth(depth).stencil(stencil).submit();
}

}  // namespace lanegl::core
