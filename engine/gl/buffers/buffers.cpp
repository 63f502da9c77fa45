// Buffer objects: their names, bindings and contents.
#include "gl/buffers/buffers.hpp"

#include <cstring>

#include "gl/buffers/calls.hpp"
#include "gl/context/context_state.hpp"
#include "gl/context/object_to_bind.hpp"
#include "pipeline/transfer/transfer.hpp"

namespace lanegl::core {
namespace {

std::shared_ptr<BufferObject>& bindingPoint(ContextState& gl, GLenum target) {
    if (target == GL_ARRAY_BUFFER) return gl.buffers.array;
    if (target == GL_ELEMENT_ARRAY_BUFFER) return gl.vertices.array->indexBuffer;
    if (target == GL_TEXTURE_BUFFER_EXT && gl.has(Feature::Desktop)) return gl.buffers.texture;
    switch (gl.has(Feature::Es3) ? target : GL_NONE) {
        case GL_COPY_READ_BUFFER: return gl.buffers.copyRead;
        case GL_COPY_WRITE_BUFFER: return gl.buffers.copyWrite;
        case GL_PIXEL_PACK_BUFFER: return gl.buffers.pixelPack;
        case GL_PIXEL_UNPACK_BUFFER: return gl.buffers.pixelUnpack;
        case GL_TRANSFORM_FEEDBACK_BUFFER: return gl.buffers.feedback;
        case GL_UNIFORM_BUFFER: return gl.buffers.uniform;
        default: failEnum("target", target);
    }
}

// The last step that can fail, as it creates the buffer of an unused name and settles what the buffer is for.
std::shared_ptr<BufferObject> takeForBinding(ContextState& gl, GLenum target, BufferHandle handle) {
    std::shared_ptr<BufferObject> buffer = objectToBind(gl, gl.group->buffers, handle);
    if (!buffer) return nullptr;
    const bool asIndices = target == GL_ELEMENT_ARRAY_BUFFER;
    if (!buffer->wasBound) buffer->holdsIndices = asIndices;
    buffer->wasBound = true;
    if (gl.follows(rule::indexBuffersApart) && buffer->holdsIndices != asIndices &&
        !isOneOf(target, GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER))
        fail(GL_INVALID_OPERATION, "the buffer was first bound as ", asIndices ? "other data" : "index data",
             ", and is that for life");
    return buffer;
}

void bindIndexed(ContextState& gl, GLenum target, GLuint index, BufferHandle handle, GLintptr offset, GLsizeiptr size) {
    BufferRange& range = indexedBinding(gl, target, index);
    if (target == GL_TRANSFORM_FEEDBACK_BUFFER && gl.feedback.bound->isActive())
        fail(GL_INVALID_OPERATION, "the buffers of transform feedback cannot change while it is active");
    range = {takeForBinding(gl, target, handle), offset, size};
    bindingPoint(gl, target) = range.buffer;
}

// Calls visit on each binding point in the context and its bound vertex array, but for those of transform feedback.
template <class Visit>
void forEachOrdinaryBinding(ContextState& gl, const Visit& visit) {
    BufferBindings& buffers = gl.buffers;
    for (auto* binding : {&buffers.array, &buffers.copyRead, &buffers.copyWrite, &buffers.pixelPack,
                          &buffers.pixelUnpack, &buffers.uniform, &buffers.texture, &gl.vertices.array->indexBuffer})
        visit(*binding);
    for (BufferRange& range : buffers.uniformRanges) visit(range.buffer);
    for (AttributeArray& attribute : gl.vertices.array->attributes) visit(attribute.buffer);
}

[[noreturn]] void failDoubleBound(const BufferObject& buffer) {
    fail(GL_INVALID_OPERATION, "buffer ", buffer.id.name, " is bound both for transform feedback and elsewhere");
}

void requireNotDoubleBound(ContextState& gl, const BufferObject& buffer) {
    if (gl.follows(rule::exclusiveFeedbackBuffers) && gl.feedback.bound->binds(buffer))
        requireBoundOnlyForFeedback(gl, buffer);
}

void requireUsage(const ContextState& gl, GLenum usage) {
    if (gl.has(Feature::Es3) && isOneOf(usage, GL_STREAM_READ, GL_STREAM_COPY, GL_STATIC_READ, GL_STATIC_COPY,
                                        GL_DYNAMIC_READ, GL_DYNAMIC_COPY))
        return;
    requireOneOf("usage", usage, GL_STREAM_DRAW, GL_STATIC_DRAW, GL_DYNAMIC_DRAW);
}

void write(ContextState& gl, BufferObject& buffer, ByteRange range, const void* data) {
    Renderer& renderer = gl.renderer();
    transfer::copyBytes(renderer, renderer.writable(buffer.storage, range, Renderer::Overwrite::Whole), data,
                        range.size());
}

}  // namespace

std::shared_ptr<BufferStorage> BufferObject::emptyStorage() { return std::make_shared<BufferStorage>(0, nullptr); }

BufferObject& boundBuffer(ContextState& gl, GLenum target) {
    const std::shared_ptr<BufferObject>& buffer = bindingPoint(gl, target);
    if (!buffer) fail(GL_INVALID_OPERATION, "no buffer is bound to target ", Hex{target});
    return *buffer;
}

BufferObject& accessibleBuffer(ContextState& gl, GLenum target) {
    BufferObject& buffer = boundBuffer(gl, target);
    if (buffer.isMapped()) fail(GL_INVALID_OPERATION, "the buffer bound to target ", Hex{target}, " is mapped");
    requireNotDoubleBound(gl, buffer);
    return buffer;
}

void requireBoundOnlyForFeedback(ContextState& gl, const BufferObject& buffer) {
    forEachOrdinaryBinding(gl, [&](const std::shared_ptr<BufferObject>& binding) {
        if (binding.get() == &buffer) failDoubleBound(buffer);
    });
}

void requireNotBoundForFeedback(const ContextState& gl, const BufferObject& buffer) {
    if (gl.follows(rule::exclusiveFeedbackBuffers) && gl.feedback.bound->binds(buffer)) failDoubleBound(buffer);
}

BufferRange& indexedBinding(ContextState& gl, GLenum target, GLuint index) {
    if (requireOneOf("target", target, GL_UNIFORM_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER) == GL_UNIFORM_BUFFER) {
        requireBelow("index", index, "MAX_UNIFORM_BUFFER_BINDINGS", maxUniformBufferBindings);
        return gl.buffers.uniformRanges[index];
    }
    requireBelow("index", index, "MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS", maxFeedbackBuffers);
    return gl.feedback.bound->ranges[index];
}

ByteRange rangeWithin(const BufferObject& buffer, GLintptr offset, GLsizeiptr size) {
    requireNotNegative("offset", offset);
    requireNotNegative("size", size);
    const ByteRange range{size_t(offset), size_t(offset) + size_t(size)};
    if (range.end > buffer.size())
        fail(GL_INVALID_VALUE, "the range ends at byte ", range.end, ", but the buffer holds ", buffer.size());
    return range;
}

std::shared_ptr<BufferStorage> makeStorage(ContextState& gl, const void* data, size_t size) {
    auto storage =
        std::make_shared<BufferStorage>(size, gl.renderer().budget(), data ? Contents::ToBeWritten : Contents::Zeros);
    if (data) transfer::copyBytes(gl.renderer(), storage->data(), data, size);
    return storage;
}

void bufferData(ContextState& gl, GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
    requireUsage(gl, usage);
    requireNotNegative("size", size);
    BufferObject& buffer = boundBuffer(gl, target);
    requireNotDoubleBound(gl, buffer);
    if (gl.follows(rule::exclusiveFeedbackBuffers) && buffer.activeFeedbacks > 0)
        fail(GL_INVALID_OPERATION, "an active transform feedback is using the buffer");
    if (size_t(size) != buffer.size()) {
        buffer.storage = makeStorage(gl, data, size);
    } else if (data) {
        write(gl, buffer, {0, size_t(size)}, data);
    } else {
        // Only what has been written needs zeroing, which is little if the buffer is orphaned before every draw.
        gl.renderer().orphan(buffer.storage);
        const ByteRange written = buffer.storage->nonZero;
        std::memset(gl.renderer().writable(buffer.storage, written), 0, written.size());
        buffer.storage->nonZero = {};
    }
    buffer.usage = usage;
    buffer.mapping = {};
}

void bufferSubData(ContextState& gl, GLenum target, GLintptr offset, GLsizeiptr size, const void* data) {
    BufferObject& buffer = accessibleBuffer(gl, target);
    const ByteRange range = rangeWithin(buffer, offset, size);
    if (data && size > 0) write(gl, buffer, range, data);
}

BufferHandle createBuffer(ContextState& gl) { return handleOf(gl.group->buffers.create()); }

void deleteBuffer(ContextState& gl, BufferHandle handle) {
    const std::shared_ptr<BufferObject> buffer = gl.group->buffers.remove(handle);
    if (!buffer) return;
    buffer->mapping = {};
    const auto unbind = [&](std::shared_ptr<BufferObject>& binding) {
        if (binding == buffer) binding = nullptr;
    };
    forEachOrdinaryBinding(gl, unbind);
    gl.vertices.array->input.invalidate();
    unbind(gl.buffers.feedback);
    for (BufferRange& range : gl.feedback.bound->ranges) unbind(range.buffer);
}

bool isBuffer(ContextState& gl, BufferHandle buffer) { return gl.group->buffers.isBound(buffer); }

void bindBuffer(ContextState& gl, GLenum target, BufferHandle buffer) {
    std::shared_ptr<BufferObject>& binding = bindingPoint(gl, target);
    binding = takeForBinding(gl, target, buffer);
}

void bindBufferBase(ContextState& gl, GLenum target, GLuint index, BufferHandle buffer) {
    gl.require(Feature::Es3);
    bindIndexed(gl, target, index, buffer, 0, 0);
}

void bindBufferRange(ContextState& gl, GLenum target, GLuint index, BufferHandle buffer, GLintptr offset,
                     GLsizeiptr size) {
    gl.require(Feature::Es3);
    if (!buffer) return bindIndexed(gl, target, index, nullptr, 0, 0);
    indexedBinding(gl, target, index);
    requireNotNegative("offset", offset);
    if (size <= 0) fail(GL_INVALID_VALUE, "size is ", size, ", but must be above 0");
    if (target == GL_UNIFORM_BUFFER && offset % uniformBufferAlignment != 0)
        fail(GL_INVALID_VALUE, "offset must be a multiple of UNIFORM_BUFFER_OFFSET_ALIGNMENT (", uniformBufferAlignment,
             ")");
    if (target == GL_TRANSFORM_FEEDBACK_BUFFER && (offset % 4 != 0 || size % 4 != 0))
        fail(GL_INVALID_VALUE, "offset and size must be multiples of 4");
    bindIndexed(gl, target, index, buffer, offset, size);
}

void copyBufferSubData(ContextState& gl, GLenum readTarget, GLenum writeTarget, GLintptr readOffset,
                       GLintptr writeOffset, GLsizeiptr size) {
    gl.require(Feature::Es3);
    const BufferObject& source = accessibleBuffer(gl, readTarget);
    BufferObject& destination = accessibleBuffer(gl, writeTarget);
    const ByteRange from = rangeWithin(source, readOffset, size), to = rangeWithin(destination, writeOffset, size);
    if (&source == &destination && from.overlaps(to)) fail(GL_INVALID_VALUE, "the two ranges of the buffer overlap");
    if (gl.follows(rule::indexBuffersApart) && source.holdsIndices != destination.holdsIndices)
        fail(GL_INVALID_OPERATION, "one buffer holds index data and the other does not");
    if (size == 0) return;
    const std::shared_ptr<const BufferStorage> version = source.storage;
    write(gl, destination, to, gl.renderer().readable(*version) + from.begin);
}

void getBufferSubData(ContextState& gl, GLenum target, GLintptr offset, WritableBytes destination) {
    gl.require(Feature::Es3);
    if (destination.isNull) fail(GL_INVALID_VALUE, "the data must not be null");
    const BufferObject& buffer = accessibleBuffer(gl, target);
    if (gl.follows(rule::exclusiveFeedbackBuffers) && target == GL_TRANSFORM_FEEDBACK_BUFFER &&
        gl.feedback.bound->isActive())
        fail(GL_INVALID_OPERATION, "TRANSFORM_FEEDBACK_BUFFER cannot be read while transform feedback is active");
    const ByteRange range = rangeWithin(buffer, offset, GLsizeiptr(destination.size));
    transfer::copyBytes(gl.renderer(), static_cast<std::byte*>(destination.data),
                        gl.renderer().readable(*buffer.storage) + range.begin, destination.size);
}

Value getBufferParameter(ContextState& gl, GLenum target, GLenum name) {
    if (name == GL_BUFFER_SIZE) return GLsizeiptr(boundBuffer(gl, target).size());
    if (name == GL_BUFFER_USAGE) return boundBuffer(gl, target).usage;
    if (name == GL_BUFFER_MAPPED && gl.has(Feature::Native)) return boundBuffer(gl, target).isMapped();
    if (name == GL_BUFFER_ACCESS_OES && gl.has(Feature::Native)) {
        boundBuffer(gl, target);
        return GL_WRITE_ONLY_OES;
    }
    switch (gl.has(Feature::NativeEs3) ? name : GL_NONE) {
        case GL_BUFFER_ACCESS_FLAGS: return boundBuffer(gl, target).mapping.access;
        case GL_BUFFER_MAP_OFFSET: return boundBuffer(gl, target).mapping.offset;
        case GL_BUFFER_MAP_LENGTH: return boundBuffer(gl, target).mapping.length;
        default: failEnum("name", name);
    }
}

}  // namespace lanegl::core
