#pragma once

#include <array>
#include <memory>
#include <optional>

#include "gl/context/names.hpp"
#include "kernels/limits.hpp"
#include "pipeline/record/commands.hpp"

namespace lanegl::core {

struct ContextState;

inline constexpr int maxUniformBufferBindings = 3 * maxUniformBlocks;
inline constexpr int uniformBufferAlignment = 16;

struct BufferObject : Object {
    using Handle = BufferHandle;

    struct Mapping {
        GLintptr offset = 0;
        GLsizeiptr length = 0;
        GLbitfield access = 0;  // 0 while it is not mapped
    };

    // Never null. Touch its bytes through Renderer::readable and writable.
    std::shared_ptr<BufferStorage> storage = emptyStorage();
    GLenum usage = GL_STATIC_DRAW;
    bool holdsIndices = false;  // in WebGL, decided for life by the first binding
    int activeFeedbacks = 0;    // how many active transform feedback objects it is bound to
    Mapping mapping;
    GLbitfield latestAccess = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT;  // outlasts the mapping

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
    std::shared_ptr<BufferObject> array, copyRead, copyWrite, pixelPack, pixelUnpack, feedback, uniform, texture;
    std::array<BufferRange, maxUniformBufferBindings> uniformRanges;
};

// The buffer bound to a target, for a call that reads or writes its bytes. INVALID_OPERATION if there is none, if it is
// mapped, or if transform feedback has a claim on it.
BufferObject& accessibleBuffer(ContextState& gl, GLenum target);

// The buffer bound to a target. INVALID_OPERATION if there is none.
BufferObject& boundBuffer(ContextState& gl, GLenum target);

// A binding point of UNIFORM_BUFFER or TRANSFORM_FEEDBACK_BUFFER.
BufferRange& indexedBinding(ContextState& gl, GLenum target, GLuint index);

// INVALID_VALUE unless the range lies in the buffer.
ByteRange rangeWithin(const BufferObject& buffer, GLintptr offset, GLsizeiptr size);

// A copy of `size` bytes, or zeros if `data` is null.
std::shared_ptr<BufferStorage> makeStorage(ContextState& gl, const void* data, size_t size);

// The two sides of rule::exclusiveFeedbackBuffers.
void requireBoundOnlyForFeedback(ContextState& gl, const BufferObject& buffer);
void requireNotBoundForFeedback(const ContextState& gl, const BufferObject& buffer);

}  // namespace lanegl::core
