// Choosing the draw buffers and the read buffer (OpenGL 3.3, sections 4.2.1 and 4.3.1). As in Mesa, a surface's one
// colour buffer is both its front and its back.
#include "desktop/framebuffers.hpp"
#include "gl/framebuffers/framebuffer.hpp"

namespace lanegl::desktop {
namespace {

void requireColorBuffer(const FramebufferObject& framebuffer, const char* argument, GLenum name) {
    if (name == GL_NONE) return;
    const std::optional<int> number = colorAttachmentNumber(name);
    if (!number && (name < GL_FRONT_LEFT || name > GL_AUX3)) failEnum(argument, name);
    if (framebuffer.isDefault()) {
        if (!isOneOf(name, GL_FRONT_LEFT, GL_BACK_LEFT, GL_FRONT, GL_BACK, GL_LEFT, GL_FRONT_AND_BACK))
            fail(GL_INVALID_OPERATION, argument, " is ", Hex{name}, ", but the default framebuffer has no such buffer");
    } else if (!number || *number >= maxDrawBuffers) {
        fail(GL_INVALID_OPERATION, argument, " must be NONE or COLOR_ATTACHMENT0 to COLOR_ATTACHMENT",
             maxDrawBuffers - 1, " for a framebuffer object");
    }
}

}  // namespace

void drawBuffer(ContextState& gl, GLenum buffer) {
    gl.noteObjectChange();
    requireColorBuffer(*gl.images.drawFramebuffer, "buffer", buffer);
    gl.images.drawFramebuffer->setDrawBuffers({buffer});
}

void drawBuffers(ContextState& gl, GLsizei count, const GLenum* buffers) {
    gl.noteObjectChange();
    FramebufferObject& framebuffer = *gl.images.drawFramebuffer;
    if (count < 0 || count > maxDrawBuffers)
        fail(GL_INVALID_VALUE, "n is ", count, ", but must be from 0 to ", maxDrawBuffers);
    DrawBuffers names{};
    for (int index = 0; index < count; ++index) {
        const GLenum name = buffers[index];
        // Each of these stands for several buffers. OpenGL 4.5 lets BACK stand alone, as in OpenGL ES.
        if (isOneOf(name, GL_FRONT, GL_LEFT, GL_RIGHT, GL_FRONT_AND_BACK) ||
            (name == GL_BACK && (count > 1 || !framebuffer.isDefault())))
            failEnum("a buffer", name);
        requireColorBuffer(framebuffer, "a buffer", name);
        if (name != GL_NONE && std::ranges::count(names, pointOfBuffer(name), pointOfBuffer) > 0)
            fail(GL_INVALID_OPERATION, "buffer ", index, " is the same as an earlier one");
        names[index] = name;
    }
    framebuffer.setDrawBuffers(names);
}

void readBuffer(ContextState& gl, GLenum source) {
    requireColorBuffer(*gl.images.readFramebuffer, "source", source);
    gl.images.readFramebuffer->readBuffer = source;
}

}  // namespace lanegl::desktop
