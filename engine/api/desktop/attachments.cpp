// Attaching textures of any target, and asking what is attached (OpenGL 3.3, sections 4.4.2 and 6.1.11).
#include "desktop/framebuffers.hpp"
#include "gl/framebuffers/attaching.hpp"
#include "gl/framebuffers/calls.hpp"
#include "gl/textures/texture_image.hpp"

namespace lanegl::desktop {
namespace {

// For the calls that name the texture's target, which must have as many axes as the call has dimensions.
void attachImage(ContextState& gl, int axes, GLenum target, GLenum attachment, GLenum imageTarget,
                 TextureHandle texture, GLint level, GLint layer = 0) {
    const AttachmentTarget site(gl, target, attachment);
    if (!texture) return site.attach({});

    const auto object = attachable(gl.group->textures, texture, "texture");
    const bool isFace = imageTarget >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && imageTarget <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
    const TextureTarget& named = textureTarget(gl, isFace ? GL_TEXTURE_CUBE_MAP : imageTarget);
    if (named.axes != axes || named.isBuffer() || (named.isLayered() && !isFace && !named.isVolume()))
        fail(GL_INVALID_OPERATION, "textureTarget is ", Hex{imageTarget}, ", which names no ", axes, "D image");
    requireTarget(*object, named, imageTarget);
    requireLevel(named, level);
    requireLayer(named, layer);
    const int face = isFace ? int(imageTarget - GL_TEXTURE_CUBE_MAP_POSITIVE_X) : 0;
    site.attach({.texture = object, .level = level, .face = face, .layer = layer});
}

}  // namespace

void framebufferTexture(ContextState& gl, GLenum target, GLenum attachment, TextureHandle texture, GLint level) {
    const AttachmentTarget site(gl, target, attachment);
    if (!texture) return site.attach({});
    if (!gl.group->textures.isBound(texture)) fail(GL_INVALID_VALUE, "texture ", texture.id.name, " does not exist");

    const auto object = gl.group->textures.get(texture);
    if (object->target->isBuffer()) fail(GL_INVALID_OPERATION, "texture must not be a buffer texture");
    requireLevel(*object->target, level);
    site.attach({.texture = object, .level = level, .isLayered = object->target->isLayered()});
}

void framebufferTexture1D(ContextState& gl, GLenum target, GLenum attachment, GLenum textureTarget,
                          TextureHandle texture, GLint level) {
    attachImage(gl, 1, target, attachment, textureTarget, texture, level);
}

void framebufferTexture2D(ContextState& gl, GLenum target, GLenum attachment, GLenum textureTarget,
                          TextureHandle texture, GLint level) {
    attachImage(gl, 2, target, attachment, textureTarget, texture, level);
}

void framebufferTexture3D(ContextState& gl, GLenum target, GLenum attachment, GLenum textureTarget,
                          TextureHandle texture, GLint level, GLint layer) {
    attachImage(gl, 3, target, attachment, textureTarget, texture, level, layer);
}

Value getFramebufferAttachmentParameter(ContextState& gl, GLenum target, GLenum attachment, GLenum name) {
    const FramebufferObject& framebuffer = boundFramebuffer(gl, target);
    if (!framebuffer.isDefault()) {
        if (name == GL_FRAMEBUFFER_ATTACHMENT_LAYERED) {
            const AttachmentPoint& point = framebuffer.point(pointsNamed(gl, attachment).first);
            if (point.texture) return point.isLayered;
        }
    } else if (isOneOf(attachment, GL_FRONT_LEFT, GL_BACK_LEFT, GL_FRONT)) {
        attachment = GL_BACK;
    } else if (isOneOf(attachment, GL_FRONT_RIGHT, GL_BACK_RIGHT)) {
        if (isOneOf(name, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME)) return 0;
        fail(GL_INVALID_OPERATION, "no surface has right buffers, so name cannot be ", Hex{name});
    }
    return core::getFramebufferAttachmentParameter(gl, target, attachment, name);
}

}  // namespace lanegl::desktop
