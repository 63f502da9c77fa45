// Buffers mapped into the program's memory (OpenGL ES 3.0, section 2.10.3, and OES_mapbuffer).
#include "gl/buffers/calls.hpp"
#include "gl/context/context_state.hpp"

namespace lanegl::core {
namespace {

constexpr GLbitfield discardingAccess =
    GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT | GL_MAP_UNSYNCHRONIZED_BIT;
constexpr GLbitfield anyAccess = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT | discardingAccess;

void requireAccess(GLbitfield access) {
    const bool reads = (access & GL_MAP_READ_BIT) != 0, writes = (access & GL_MAP_WRITE_BIT) != 0;
    if ((access & ~anyAccess) != 0) fail(GL_INVALID_VALUE, "access has an unknown bit");
    if (!reads && !writes) fail(GL_INVALID_OPERATION, "access must have MAP_READ_BIT or MAP_WRITE_BIT");
    if (reads && (access & discardingAccess) != 0)
        fail(GL_INVALID_OPERATION, "a mapping for reading cannot invalidate or be unsynchronized");
    if (!writes && (access & GL_MAP_FLUSH_EXPLICIT_BIT) != 0)
        fail(GL_INVALID_OPERATION, "MAP_FLUSH_EXPLICIT_BIT needs MAP_WRITE_BIT");
}

BufferObject& mappedBuffer(ContextState& gl, GLenum target) {
    BufferObject& buffer = boundBuffer(gl, target);
    if (!buffer.isMapped()) fail(GL_INVALID_OPERATION, "the buffer is not mapped");
    return buffer;
}

std::byte* mappedBytes(const BufferObject& buffer) {
    return buffer.isMapped() ? buffer.storage->data() + buffer.mapping.offset : nullptr;
}

// The caller gets the storage itself. No call can use the buffer until it is unmapped, so nothing is left to do then.
void* map(ContextState& gl, BufferObject& buffer, GLintptr offset, GLsizeiptr length, GLbitfield access) {
    const ByteRange range = rangeWithin(buffer, offset, length);
    requireAccess(access);
    if (length == 0) fail(GL_INVALID_OPERATION, "length must not be 0");
    if (buffer.isMapped()) fail(GL_INVALID_OPERATION, "the buffer is already mapped");

    if ((access & GL_MAP_INVALIDATE_BUFFER_BIT) != 0) gl.renderer().orphan(buffer.storage);
    if ((access & GL_MAP_WRITE_BIT) != 0)
        gl.renderer().writable(buffer.storage, range);
    else
        gl.renderer().readable(*buffer.storage);
    buffer.mapping = {offset, length, access};
    buffer.latestAccess = access;
    return mappedBytes(buffer);
}

}  // namespace

void* mapBuffer(ContextState& gl, GLenum target, GLenum access) {
    requireOneOf("access", access, GL_WRITE_ONLY_OES);
    BufferObject& buffer = boundBuffer(gl, target);
    return map(gl, buffer, 0, GLsizeiptr(buffer.size()), GL_MAP_WRITE_BIT);
}

void* mapBufferRange(ContextState& gl, GLenum target, GLintptr offset, GLsizeiptr length, GLbitfield access) {
    gl.require(Feature::Es3);
    return map(gl, boundBuffer(gl, target), offset, length, access);
}

void flushMappedBufferRange(ContextState& gl, GLenum target, GLintptr offset, GLsizeiptr length) {
    gl.require(Feature::Es3);
    requireNotNegative("offset", offset);
    requireNotNegative("length", length);
    const BufferObject::Mapping& mapping = mappedBuffer(gl, target).mapping;
    if ((mapping.access & GL_MAP_FLUSH_EXPLICIT_BIT) == 0)
        fail(GL_INVALID_OPERATION, "the buffer was mapped without MAP_FLUSH_EXPLICIT_BIT");
    if (length > mapping.length - offset)
        fail(GL_INVALID_VALUE, "the range must lie within the ", mapping.length, " bytes that are mapped");
}

bool unmapBuffer(ContextState& gl, GLenum target) {
    mappedBuffer(gl, target).mapping = {};
    return true;
}

void* getBufferPointer(ContextState& gl, GLenum target, GLenum name) {
    requireOneOf("name", name, GL_BUFFER_MAP_POINTER);
    return mappedBytes(boundBuffer(gl, target));
}

}  // namespace lanegl::core
