// clear and clearBuffer (OpenGL ES 3.0, section 4.2.3).
#include <cmath>
#include <cstring>

#include "webgl/context_state.hpp"
#include "webgl/images/format_rules.hpp"
#include "webgl/images/framebuffer.hpp"

namespace lanegl {
namespace {

// NaN gives 0.
float toUnitRange(float value) { return std::fmin(std::fmax(value, 0.0f), 1.0f); }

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
        if (!matches && gl.dialect.isWebGl) {
            fail(GL_INVALID_OPERATION, "draw buffer ", drawBuffer, " must be cleared with ",
                 !format.isInteger()               ? "clearBufferfv"
                 : format.kind == ChannelKind::Int ? "clearBufferiv"
                                                   : "clearBufferuiv");
        }
        requireMaskSuits(gl, format);
        if (matches) command.drawBuffers |= 1u << drawBuffer;
        std::memcpy(command.color.data(), values, sizeof command.color);
        return *this;
    }

    Clearing& depth(float value) {
        if (command.target.depth.image) command.depth = toUnitRange(value);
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
        if (!hasPixels || !hasBuffers || gl.render.raster.discard) return;
        for (int view = 0; view < views; ++view) {
            gl.renderer().clear({viewOf(command.target, view), command.state, command.drawBuffers, command.color,
                                 command.depth, command.stencil});
        }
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

void Context::clearColor(GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha) {
    state->run([&](ContextState& gl) {
        std::array<float, 4>& color = gl.images.clearColor = {red, green, blue, alpha};
        const bool isUnclamped =
            gl.dialect.isEs3 || gl.has(Feature::ColorBufferFloat) || gl.has(Feature::ColorBufferHalfFloat);
        if (!isUnclamped) std::ranges::transform(color, color.begin(), toUnitRange);
    });
}

void Context::clearDepth(GLfloat depth) {
    state->run([&](ContextState& gl) { gl.images.clearDepth = toUnitRange(depth); });
}

void Context::clearStencil(GLint stencil) {
    state->run([&](ContextState& gl) { gl.images.clearStencil = stencil; });
}

void Context::clear(GLbitfield mask) {
    state->run([&](ContextState& gl) {
        requireBufferBits(mask);
        Clearing clearing(gl);
        if (mask & GL_COLOR_BUFFER_BIT) {
            for (int index = 0; index < maxDrawBuffers; ++index) clearing.color(index, gl.images.clearColor.data());
        }
        if (mask & GL_DEPTH_BUFFER_BIT) clearing.depth(gl.images.clearDepth);
        if (mask & GL_STENCIL_BUFFER_BIT) clearing.stencil(gl.images.clearStencil);
        clearing.submit();
    });
}

void Context::clearBufferfv(GLenum buffer, GLint drawBuffer, List<GLfloat> values) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        requireBuffer(requireOneOf("buffer", buffer, GL_COLOR, GL_DEPTH), drawBuffer, values.size());
        Clearing clearing(gl);
        (buffer == GL_COLOR ? clearing.color(drawBuffer, values.data()) : clearing.depth(values[0])).submit();
    });
}

void Context::clearBufferiv(GLenum buffer, GLint drawBuffer, List<GLint> values) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        requireBuffer(requireOneOf("buffer", buffer, GL_COLOR, GL_STENCIL), drawBuffer, values.size());
        Clearing clearing(gl);
        (buffer == GL_COLOR ? clearing.color(drawBuffer, values.data()) : clearing.stencil(values[0])).submit();
    });
}

void Context::clearBufferuiv(GLenum buffer, GLint drawBuffer, List<GLuint> values) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        requireBuffer(requireOneOf("buffer", buffer, GL_COLOR), drawBuffer, values.size());
        Clearing(gl).color(drawBuffer, values.data()).submit();
    });
}

void Context::clearBufferfi(GLenum buffer, GLint drawBuffer, GLfloat depth, GLint stencil) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        requireBuffer(requireOneOf("buffer", buffer, GL_DEPTH_STENCIL), drawBuffer, 2);
        Clearing(gl).depth(depth).stencil(stencil).submit();
    });
}

}  // namespace lanegl
