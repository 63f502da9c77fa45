// Making and binding framebuffers, attaching images to them, and choosing their draw and read buffers.
#include "gl/context/context_state.hpp"
#include "gl/context/object_to_bind.hpp"
#include "gl/framebuffers/attaching.hpp"
#include "gl/framebuffers/calls.hpp"

namespace lanegl::core {
namespace {

// The colour point that an argument of drawBuffers or readBuffer names in this framebuffer; empty for NONE.
std::optional<int> colorBufferNamed(const FramebufferObject& framebuffer, const char* argument, GLenum name) {
    if (name == GL_NONE) return std::nullopt;
    const std::optional<int> number = colorAttachmentNumber(name);
    if (!number && name != GL_BACK) failEnum(argument, name);
    if (framebuffer.isDefault()) {
        if (number) fail(GL_INVALID_OPERATION, argument, " must be BACK or NONE for the default framebuffer");
        return 0;
    }
    if (!number || *number >= maxDrawBuffers) {
        fail(GL_INVALID_OPERATION, argument, " must be NONE or COLOR_ATTACHMENT0 to COLOR_ATTACHMENT",
             maxDrawBuffers - 1, " for a framebuffer object");
    }
    return number;
}

// Keeping the contents is one way to leave them undefined, and the one that WebGL allows at no cost.
void invalidate(const ContextState& gl, GLenum target, List<GLenum> attachments) {
    const FramebufferObject& framebuffer = boundFramebuffer(gl, target);
    for (const GLenum attachment : attachments) {
        if (framebuffer.isDefault()) {
            requireOneOf("an attachment of the default framebuffer", attachment, GL_COLOR, GL_DEPTH, GL_STENCIL);
        } else {
            pointsNamed(gl, attachment);  // refuses a bad one
        }
    }
}

}  // namespace

FramebufferHandle createFramebuffer(ContextState& gl) { return handleOf(gl.framebuffers.create()); }

void deleteFramebuffer(ContextState& gl, FramebufferHandle framebuffer) {
    gl.noteObjectChange();
    const auto object = gl.framebuffers.remove(framebuffer);
    ImageState& images = gl.images;
    if (images.drawFramebuffer == object) images.drawFramebuffer = images.defaultDraw;
    if (images.readFramebuffer == object) images.readFramebuffer = images.defaultRead;
}

bool isFramebuffer(ContextState& gl, FramebufferHandle framebuffer) { return gl.framebuffers.isBound(framebuffer); }

void bindFramebuffer(ContextState& gl, GLenum target, FramebufferHandle framebuffer) {
    gl.noteObjectChange();
    boundFramebuffer(gl, target);  // refuses a bad target
    const auto object = objectToBind(gl, gl.framebuffers, framebuffer);
    if (object) object->wasBound = true;
    ImageState& images = gl.images;
    if (target != GL_READ_FRAMEBUFFER) images.drawFramebuffer = object ? object : images.defaultDraw;
    if (target != GL_DRAW_FRAMEBUFFER) images.readFramebuffer = object ? object : images.defaultRead;
}

GLenum checkFramebufferStatus(ContextState& gl, GLenum target) {
    return boundFramebuffer(gl, target).summary(gl).status;
}

void framebufferRenderbuffer(ContextState& gl, GLenum target, GLenum attachment, GLenum renderbufferTarget,
                             RenderbufferHandle renderbuffer) {
    const AttachmentTarget site(gl, target, attachment);
    if (renderbuffer || gl.follows(rule::checkedDetachTargets))
        requireOneOf("renderbufferTarget", renderbufferTarget, GL_RENDERBUFFER);
    site.attach({.renderbuffer = attachable(gl.group->renderbuffers, renderbuffer, "renderbuffer")});
}

void framebufferTexture2D(ContextState& gl, GLenum target, GLenum attachment, GLenum textureTarget,
                          TextureHandle texture, GLint level) {
    const AttachmentTarget site(gl, target, attachment);
    if (!texture && !gl.follows(rule::checkedDetachTargets)) return site.attach({});
    const auto [named, face] = faceTarget(gl, "textureTarget", textureTarget);
    if (!texture) return site.attach({});

    const auto object = attachable(gl.group->textures, texture, "texture");
    requireLevel(named, level);
    if (level > 0 && !gl.has(Feature::RenderMipmap)) fail(GL_INVALID_VALUE, "level is ", level, ", but must be 0");
    requireTarget(*object, named, textureTarget);
    site.attach({.texture = object, .level = level, .face = face});
}

void framebufferTextureLayer(ContextState& gl, GLenum target, GLenum attachment, TextureHandle texture, GLint level,
                             GLint layer) {
    gl.require(Feature::Es3);
    const AttachmentTarget site(gl, target, attachment);
    if (!texture) return site.attach({});

    const auto object = attachable(gl.group->textures, texture, "texture");
    const TextureTarget& named = *object->target;
    if (!named.hasSlices()) fail(GL_INVALID_OPERATION, "texture must be a 3D texture or an array");
    requireLevel(named, level);
    requireLayer(named, layer);
    site.attach({.texture = object, .level = level, .layer = layer});
}

void framebufferTextureMultiview(ContextState& gl, GLenum target, GLenum attachment, TextureHandle texture, GLint level,
                                 GLint baseViewIndex, GLsizei numViews) {
    gl.require(Feature::Multiview);
    const AttachmentTarget site(gl, target, attachment);
    if (!texture) return site.attach({});

    const auto object = attachable(gl.group->textures, texture, "texture");
    if (object->target->name != GL_TEXTURE_2D_ARRAY) fail(GL_INVALID_OPERATION, "texture must be an array");
    requireLevel(*object->target, level);
    if (numViews < 1 || numViews > maxProgramViews)
        fail(GL_INVALID_VALUE, "numViews is ", numViews, ", but must be from 1 to ", maxProgramViews);
    if (const int last = maxArrayLayers - numViews; baseViewIndex < 0 || baseViewIndex > last)
        fail(GL_INVALID_VALUE, "baseViewIndex is ", baseViewIndex, ", but must be from 0 to ", last);
    site.attach({.texture = object, .level = level, .layer = baseViewIndex, .views = numViews});
}

void drawBuffers(ContextState& gl, List<GLenum> buffers) {
    gl.noteObjectChange();
    gl.require(Feature::DrawBuffers);
    FramebufferObject& framebuffer = *gl.images.drawFramebuffer;
    if (buffers.size() > maxDrawBuffers)
        fail(GL_INVALID_VALUE, "there are ", buffers.size(), " buffers, but MAX_DRAW_BUFFERS is ", maxDrawBuffers);
    DrawBuffers names{};
    for (int index = 0; index < int(buffers.size()); ++index) {
        const std::optional<int> point = colorBufferNamed(framebuffer, "a buffer", buffers[index]);
        if (point && *point != index && !framebuffer.isDefault())
            fail(GL_INVALID_OPERATION, "buffer ", index, " must be NONE or COLOR_ATTACHMENT", index);
        names[index] = buffers[index];
    }
    if (framebuffer.isDefault() && buffers.size() != 1)
        fail(GL_INVALID_OPERATION, "the default framebuffer takes exactly one buffer");
    framebuffer.setDrawBuffers(names);
}

void readBuffer(ContextState& gl, GLenum source) {
    gl.require(Feature::Es3);
    FramebufferObject& framebuffer = *gl.images.readFramebuffer;
    colorBufferNamed(framebuffer, "source", source);  // refuses a bad one
    framebuffer.readBuffer = source;
}

void invalidateFramebuffer(ContextState& gl, GLenum target, List<GLenum> attachments) {
    gl.require(Feature::Es3);
    invalidate(gl, target, attachments);
}

void invalidateSubFramebuffer(ContextState& gl, GLenum target, List<GLenum> attachments, GLint, GLint, GLsizei width,
                              GLsizei height) {
    gl.require(Feature::Es3);
    invalidate(gl, target, attachments);
    requireNotNegative("width", width);
    requireNotNegative("height", height);
}

}  // namespace lanegl::core
