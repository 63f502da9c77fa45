// Vertex array objects, and the calls that describe attributes. What a draw checks of them is in vertex_input.cpp.
#include "webgl/vertex_arrays.hpp"

#include <bit>

#include "kernels/fetch/vertex_type.hpp"
#include "webgl/context_state.hpp"
#include "webgl/words.hpp"

namespace lanegl {
namespace {

GLuint requireIndex(GLuint index) {
    requireBelow("index", index, "MAX_VERTEX_ATTRIBS", maxVertexAttribs);
    return index;
}

AttributeArray& attributeAt(ContextState& gl, GLuint index) {
    return gl.vertices.array->attributes[requireIndex(index)];
}

const VertexType& requireVertexType(const Dialect& dialect, const VertexFormat& format) {
    if (format.size < 1 || format.size > 4) fail(GL_INVALID_VALUE, "size is ", format.size, ", but must be 1 to 4");
    const VertexType* type = findVertexType(format.type);
    if (!type) failEnum("type", format.type);
    if ((dialect.isWebGl && !type->inWebgl) || (!dialect.isEs3 && type->version > 1))
        fail(GL_INVALID_ENUM, "type cannot be ", type->label, " in ", dialect.name);
    if (format.integer && !type->isInteger)
        fail(GL_INVALID_ENUM, "type is ", type->label, ", but must be a plain integer type");
    if (type->isPacked && format.size != 4)
        fail(GL_INVALID_OPERATION, "size is ", format.size, ", but ", type->label, " needs 4");
    return *type;
}

void requireAligned(const char* argument, GLintptr value, const VertexType& type) {
    if (value % type.bytes != 0)
        fail(GL_INVALID_OPERATION, argument, " is ", value, ", but must be a multiple of ", type.bytes, " for ",
             type.label);
}

void describeArray(ContextState& gl, GLuint index, const VertexFormat& format, GLsizei stride, GLintptr offset) {
    AttributeArray& attribute = attributeAt(gl, index);
    const VertexType& type = requireVertexType(gl.dialect, format);
    if (stride < 0 || stride > gl.dialect.maxStride)
        fail(GL_INVALID_VALUE, "stride is ", stride, ", but must be 0 to ", gl.dialect.maxStride);
    if (gl.dialect.isWebGl) {
        requireNotNegative("offset", offset);
        requireAligned("stride", stride, type);
        requireAligned("offset", offset, type);
    }
    const bool isInClientMemory = !gl.buffers.array && offset != 0;
    if (isInClientMemory && (gl.dialect.isWebGl || gl.vertices.array != &gl.vertices.defaultArray))
        fail(GL_INVALID_OPERATION, "offset must be 0 when no ARRAY_BUFFER is bound");

    const uint32_t elementBytes = type.elementBytes(format.size);
    const GLenum integerBase = type.isSigned ? GL_INT : GL_UNSIGNED_INT;
    attribute = {
        .buffer = gl.buffers.array,
        .offset = offset,
        .format = format,
        .stride = stride,
        .divisor = attribute.divisor,
        .step = stride != 0 ? stride : elementBytes,
        .elementBytes = elementBytes,
        .base = format.integer ? integerBase : GL_FLOAT,
        .isInClientMemory = isInClientMemory,
    };
}

// Takes `count` components from the values, and the rest from (0, 0, 0, 1).
template <class T>
void setGenericValue(ContextState& state, GLuint index, size_t count, List<T> values,
                     const char* call = __builtin_FUNCTION()) {
    const auto set = [&](ContextState& gl) {
        GenericValue& generic = gl.vertices.genericValues[requireIndex(index)];
        if (values.size() < count) fail(GL_INVALID_VALUE, "there are ", values.size(), " values, but it needs ", count);
        for (size_t i = 0; i < 4; ++i) generic.bits[i] = std::bit_cast<uint32_t>(i < count ? values[i] : T(i == 3));
        generic.base = baseTypeOf<T>;
    };
    state.run(baseTypeOf<T> == GL_FLOAT ? Feature::Base : Feature::Es3, set, call);
}

}  // namespace

WebGLVertexArrayObject Context::createVertexArray() {
    return state->run(Feature::VertexArrayObject,
                      [](ContextState& gl) { return handleOf(gl.vertices.arrays.create()); });
}

void Context::deleteVertexArray(WebGLVertexArrayObject array) {
    state->run(Feature::VertexArrayObject, [&](ContextState& gl) {
        if (gl.vertices.arrays.remove(array).get() == gl.vertices.array) gl.vertices.array = &gl.vertices.defaultArray;
    });
}

bool Context::isVertexArray(WebGLVertexArrayObject array) {
    return state->run(Feature::VertexArrayObject, [&](ContextState& gl) { return gl.vertices.arrays.isBound(array); });
}

void Context::bindVertexArray(WebGLVertexArrayObject array) {
    state->run(Feature::VertexArrayObject, [&](ContextState& gl) {
        gl.vertices.array = array ? &gl.vertices.arrays.at(array) : &gl.vertices.defaultArray;
        gl.vertices.array->wasBound = true;
    });
}

void Context::enableVertexAttribArray(GLuint index) {
    state->run([&](ContextState& gl) { gl.vertices.array->enabled |= 1u << requireIndex(index); });
}

void Context::disableVertexAttribArray(GLuint index) {
    state->run([&](ContextState& gl) { gl.vertices.array->enabled &= ~(1u << requireIndex(index)); });
}

void Context::vertexAttribPointer(GLuint index, GLint size, GLenum type, bool normalized, GLsizei stride,
                                  GLintptr offset) {
    state->run([&](ContextState& gl) { describeArray(gl, index, {type, size, normalized, false}, stride, offset); });
}

void Context::vertexAttribIPointer(GLuint index, GLint size, GLenum type, GLsizei stride, GLintptr offset) {
    state->run(Feature::Es3,
               [&](ContextState& gl) { describeArray(gl, index, {type, size, false, true}, stride, offset); });
}

void Context::vertexAttribDivisor(GLuint index, GLuint divisor) {
    state->run(Feature::InstancedArrays, [&](ContextState& gl) { attributeAt(gl, index).divisor = divisor; });
}

void Context::vertexAttrib1f(GLuint index, GLfloat x) { setGenericValue<GLfloat>(*state, index, 1, {x}); }
void Context::vertexAttrib2f(GLuint index, GLfloat x, GLfloat y) { setGenericValue<GLfloat>(*state, index, 2, {x, y}); }
void Context::vertexAttrib3f(GLuint index, GLfloat x, GLfloat y, GLfloat z) {
    setGenericValue<GLfloat>(*state, index, 3, {x, y, z});
}
void Context::vertexAttrib4f(GLuint index, GLfloat x, GLfloat y, GLfloat z, GLfloat w) {
    setGenericValue<GLfloat>(*state, index, 4, {x, y, z, w});
}
void Context::vertexAttribI4i(GLuint index, GLint x, GLint y, GLint z, GLint w) {
    setGenericValue<GLint>(*state, index, 4, {x, y, z, w});
}
void Context::vertexAttribI4ui(GLuint index, GLuint x, GLuint y, GLuint z, GLuint w) {
    setGenericValue<GLuint>(*state, index, 4, {x, y, z, w});
}
void Context::vertexAttrib1fv(GLuint index, List<GLfloat> values) { setGenericValue(*state, index, 1, values); }
void Context::vertexAttrib2fv(GLuint index, List<GLfloat> values) { setGenericValue(*state, index, 2, values); }
void Context::vertexAttrib3fv(GLuint index, List<GLfloat> values) { setGenericValue(*state, index, 3, values); }
void Context::vertexAttrib4fv(GLuint index, List<GLfloat> values) { setGenericValue(*state, index, 4, values); }
void Context::vertexAttribI4iv(GLuint index, List<GLint> values) { setGenericValue(*state, index, 4, values); }
void Context::vertexAttribI4uiv(GLuint index, List<GLuint> values) { setGenericValue(*state, index, 4, values); }

Value Context::getVertexAttrib(GLuint index, GLenum name) {
    return state->run([&](ContextState& gl) -> Value {
        const AttributeArray& attribute = attributeAt(gl, index);
        const GenericValue& generic = gl.vertices.genericValues[index];
        if (name == GL_VERTEX_ATTRIB_ARRAY_INTEGER && gl.has(Feature::Es3)) return attribute.format.integer;
        if (name == GL_VERTEX_ATTRIB_ARRAY_DIVISOR && gl.has(Feature::InstancedArrays)) return attribute.divisor;
        switch (name) {
            case GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING: return handleOf(attribute.buffer);
            case GL_VERTEX_ATTRIB_ARRAY_ENABLED: return (gl.vertices.array->enabled >> index & 1) != 0;
            case GL_VERTEX_ATTRIB_ARRAY_SIZE: return attribute.format.size;
            case GL_VERTEX_ATTRIB_ARRAY_STRIDE: return attribute.stride;
            case GL_VERTEX_ATTRIB_ARRAY_TYPE: return attribute.format.type;
            case GL_VERTEX_ATTRIB_ARRAY_NORMALIZED: return attribute.format.normalized;
            case GL_CURRENT_VERTEX_ATTRIB: return valueOfWords(generic.base, generic.bits);
            default: failEnum("name", name);
        }
    });
}

GLintptr Context::getVertexAttribOffset(GLuint index, GLenum name) {
    return state->run([&](ContextState& gl) { return attributeOffset(gl, index, name); });
}

GLintptr attributeOffset(ContextState& gl, GLuint index, GLenum name) {
    const AttributeArray& attribute = attributeAt(gl, index);
    requireOneOf("name", name, GL_VERTEX_ATTRIB_ARRAY_POINTER);
    return attribute.offset;
}

}  // namespace lanegl
