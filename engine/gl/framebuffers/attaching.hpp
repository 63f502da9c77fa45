// The checks and steps shared by every call that attaches an image to a framebuffer.
#pragma once

#include "gl/context/context_state.hpp"
#include "gl/framebuffers/framebuffer.hpp"

namespace lanegl::core {

// Where a call attaches. Making one checks the target and the attachment.
class AttachmentTarget {
public:
    AttachmentTarget(const ContextState& gl, GLenum target, GLenum attachment)
        : framebuffer(boundFramebuffer(gl, target)), range(pointsNamed(gl, attachment)) {
        gl.noteObjectChange();
    }

    void attach(const AttachmentPoint& point) const {
        if (framebuffer.isDefault()) fail(GL_INVALID_OPERATION, "no framebuffer object is bound to target");
        for (int index = range.first; index <= range.last; ++index) framebuffer.attach(index, point);
    }

private:
    FramebufferObject& framebuffer;
    PointRange range;
};

template <class T>
std::shared_ptr<T> attachable(const NameTable<T>& table, typename T::Handle handle, const char* argument) {
    std::shared_ptr<T> object = table.get(handle);
    if (object && !object->wasBound) fail(GL_INVALID_OPERATION, argument, " has never been bound");
    return object;
}

// `named` is the target that the argument `textureTarget` belongs to.
inline void requireTarget(const TextureObject& texture, const TextureTarget& named, GLenum textureTarget) {
    if (texture.target != &named) {
        fail(GL_INVALID_OPERATION, "textureTarget is ", Hex{textureTarget}, ", but the texture's target is ",
             Hex{texture.target->name});
    }
}

inline void requireLayer(const TextureTarget& target, GLint layer) {
    if (layer < 0 || layer >= target.maxDepth)
        fail(GL_INVALID_VALUE, "layer is ", layer, ", but must be from 0 to ", target.maxDepth - 1);
}

}  // namespace lanegl::core
