// Buffer mapping, and OpenGL ES's forms of the calls on buffers and attributes.
#include "webgl/context_state.hpp"
#include "webgl/es/results.hpp"

namespace lanegl {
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

// Null is no values at all.
template <class T>
List<T> listAt(const T* values, size_t count) {
    return std::span(values, values ? count : 0);
}

}  // namespace

void EsContext::bufferData(GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
    state->run([&](ContextState& gl) { defineBuffer(gl, target, size, data, usage); });
}

void EsContext::bufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, const void* data) {
    state->run([&](ContextState& gl) { writeBuffer(gl, target, offset, size, data); });
}

// The caller gets the storage itself. No call can use the buffer until it is unmapped, so nothing is left to do then.
void* EsContext::mapBufferRange(GLenum target, GLintptr offset, GLsizeiptr length, GLbitfield access) {
    return state->run(Feature::Es3, [&](ContextState& gl) {
        BufferObject& buffer = boundBuffer(gl, target);
        const ByteRange range = rangeWithin(buffer, offset, length);
        requireAccess(access);
        if (length == 0) fail(GL_INVALID_OPERATION, "length must not be 0");
        if (buffer.isMapped()) fail(GL_INVALID_OPERATION, "the buffer is already mapped");

        if ((access & GL_MAP_INVALIDATE_BUFFER_BIT) != 0 && gl.renderer().isPending(*buffer.storage))
            buffer.storage = makeStorage(gl, nullptr, buffer.size());
        if ((access & GL_MAP_WRITE_BIT) != 0) gl.renderer().writable(buffer.storage, range);
        buffer.mapping = {offset, length, access};
        return mappedBytes(buffer);
    });
}

void EsContext::flushMappedBufferRange(GLenum target, GLintptr offset, GLsizeiptr length) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        requireNotNegative("offset", offset);
        requireNotNegative("length", length);
        const BufferObject::Mapping& mapping = mappedBuffer(gl, target).mapping;
        if ((mapping.access & GL_MAP_FLUSH_EXPLICIT_BIT) == 0)
            fail(GL_INVALID_OPERATION, "the buffer was mapped without MAP_FLUSH_EXPLICIT_BIT");
        if (length > mapping.length - offset)
            fail(GL_INVALID_VALUE, "the range must lie within the ", mapping.length, " bytes that are mapped");
    });
}

bool EsContext::unmapBuffer(GLenum target) {
    return state->run(Feature::Es3, [&](ContextState& gl) {
        mappedBuffer(gl, target).mapping = {};
        return true;
    });
}

void EsContext::getBufferParameteriv(GLenum target, GLenum name, GLint* values) {
    store(getBufferParameter(target, name), values);
}
void EsContext::getBufferParameteri64v(GLenum target, GLenum name, GLint64* values) {
    store(getBufferParameter(target, name), values);
}

void EsContext::getBufferPointerv(GLenum target, GLenum name, void** pointer) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        requireOneOf("name", name, GL_BUFFER_MAP_POINTER);
        storeIfAsked(pointer, mappedBytes(boundBuffer(gl, target)));
    });
}

void EsContext::vertexAttrib1fv(GLuint index, const GLfloat* values) {
    Context::vertexAttrib1fv(index, listAt(values, 1));
}
void EsContext::vertexAttrib2fv(GLuint index, const GLfloat* values) {
    Context::vertexAttrib2fv(index, listAt(values, 2));
}
void EsContext::vertexAttrib3fv(GLuint index, const GLfloat* values) {
    Context::vertexAttrib3fv(index, listAt(values, 3));
}
void EsContext::vertexAttrib4fv(GLuint index, const GLfloat* values) {
    Context::vertexAttrib4fv(index, listAt(values, 4));
}
void EsContext::vertexAttribI4iv(GLuint index, const GLint* values) {
    Context::vertexAttribI4iv(index, listAt(values, 4));
}
void EsContext::vertexAttribI4uiv(GLuint index, const GLuint* values) {
    Context::vertexAttribI4uiv(index, listAt(values, 4));
}

void EsContext::getVertexAttribfv(GLuint index, GLenum name, GLfloat* values) {
    store(getVertexAttrib(index, name), values);
}
void EsContext::getVertexAttribiv(GLuint index, GLenum name, GLint* values) {
    store(getVertexAttrib(index, name), values);
}
void EsContext::getVertexAttribIiv(GLuint index, GLenum name, GLint* values) {
    store(getVertexAttrib(index, name), values);
}
void EsContext::getVertexAttribIuiv(GLuint index, GLenum name, GLuint* values) {
    store(getVertexAttrib(index, name), values);
}

void EsContext::getVertexAttribPointerv(GLuint index, GLenum name, void** pointer) {
    state->run([&](ContextState& gl) { storeIfAsked(pointer, attributeOffset(gl, index, name)); });
}

}  // namespace lanegl
