#pragma once

#include <array>
#include <memory>
#include <optional>

#include "kernels/limits.hpp"
#include "storage/buffer_storage.hpp"
#include "webgl/names.hpp"

namespace lanegl {

struct ContextState;

inline constexpr int maxUniformBufferBindings = 3 * maxUniformBlocks;
inline constexpr int uniformBufferAlignment = 16;

struct BufferObject : Object {
    using Handle = WebGLBuffer;

    struct Mapping {
        GLintptr offset = 0;
        GLsizeiptr length = 0;
        GLbitfield access = 0;  // 0 while it is not mapped
    };

    // Never null. Write to it through Renderer::writable.
    std::shared_ptr<BufferStorage> storage = emptyStorage();
    GLenum usage = GL_STATIC_DRAW;
    bool holdsIndices = false;  // in WebGL, decided for life by the first binding
    Mapping mapping;

    size_t size() const { return storage->size(); }
    bool isMapped() const { return mapping.access != 0; }

    static std::shared_ptr<BufferStorage> emptyStorage();
};

// What bindBufferRange binds. bindBufferBase leaves the offset and size 0, for all of the buffer.
struct BufferRange {
    std::shared_ptr<BufferObject> buffer;
    GLintptr offset = 0;
    GLsizeiptr size = 0;

    // How much of the range the buffer holds now.
    size_t availableBytes() const {
        const size_t rest = buffer->size() - std::min<size_t>(offset, buffer->size());
        return size != 0 ? std::min<size_t>(size, rest) : rest;
    }
};

// The index buffer belongs to the vertex array, and the indexed feedback bindings to the feedback object.
struct BufferBindings {
    std::shared_ptr<BufferObject> array, copyRead, copyWrite, pixelPack, pixelUnpack, feedback, uniform;
    std::array<BufferRange, maxUniformBufferBindings> uniformRanges;
};

// The buffer bound to a target, for a call that reads or writes its bytes. INVALID_OPERATION if there is none, if it is
// mapped, or if transform feedback has a claim on it.
BufferObject& accessibleBuffer(ContextState& gl, GLenum target);

}  // namespace lanegl
