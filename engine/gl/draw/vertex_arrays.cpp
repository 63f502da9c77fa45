// Vertex array objects, and the calls that describe attributes. What a draw checks of them is in vertex_input.cpp.
#include "gl/draw/vertex_arrays.hpp"

#include <bit>

#include "gl/context/context_state.hpp"
#include "gl/context/words.hpp"
#include "gl/draw/calls.hpp"
#include "kernels/fetch/vertex_type.hpp"

namespace lanegl::core {
namespace {

GLuint requireIndex(GLuint index) {
    requireBelow("index", index, "MAX_VERTEX_ATTRIBS", maxVertexAttribs);
    return index;
}

const AttributeArray& attributeAt(const ContextState& gl, GLuint index) {
    return gl.vertices.array->attributes[requireIndex(index)];
}

VertexArrayObject& editArray(ContextState& gl) {
    gl.vertices.array->input.invalidate();
    return *gl.vertices.array;
}

const VertexType& requireVertexType(const ContextState& gl, const VertexFormat& format) {
    if (format.size < 1 || format.size > 4) fail(GL_INVALID_VALUE, "size is ", format.size, ", but must be 1 to 4");
    const bool isDouble = format.type == doubleType.name && gl.has(Feature::Desktop);
    const VertexType* type = isDouble ? &doubleType : findVertexType(format.type);
    if (!type) failEnum("type", format.type);
    if ((!type->inWebgl && !gl.has(Feature::Native)) || (!gl.has(Feature::Es3) && type->version > 1))
        fail(GL_INVALID_ENUM, "type cannot be ", type->label, " in ", gl.dialect.name);
    if (format.integer && !type->isInteger)
        fail(GL_INVALID_ENUM, "type is ", type->label, ", but must be a plain integer type");
    if (type->isPacked && format.size != 4)
        fail(GL_INVALID_OPERATION, "size is ", format.size, ", but ", type->label, " needs 4");
    if (format.isBgra && (!format.normalized || !(type->isPacked || format.type == GL_UNSIGNED_BYTE)))
        fail(GL_INVALID_OPERATION, "size BGRA needs normalized values of UNSIGNED_BYTE or a packed type");
    return *type;
}

void requireAligned(const char* argument, GLintptr value, const VertexType& type) {
    if (value % type.bytes != 0)
        fail(GL_INVALID_OPERATION, argument, " is ", value, ", but must be a multiple of ", type.bytes, " for ",
             type.label);
}

void describeArray(ContextState& gl, GLuint index, const VertexFormat& format, GLsizei stride, GLintptr offset) {
    AttributeArray& attribute = editArray(gl).attributes[requireIndex(index)];
    requireVertexArray(gl);
    AttributeArray described = makeAttributeArray(gl, gl.buffers.array, format, stride, offset);
    if (described.isInClientMemory &&
        (!gl.has(Feature::ClientArrays) || gl.vertices.array != &gl.vertices.defaultArray))
        fail(GL_INVALID_OPERATION, "offset must be 0 when no ARRAY_BUFFER is bound");
    described.divisor = attribute.divisor;
    attribute = std::move(described);
}

}  // namespace

AttributeArray makeAttributeArray(const ContextState& gl, std::shared_ptr<BufferObject> buffer,
                                  const VertexFormat& format, GLsizei stride, GLintptr offset) {
    const VertexType& type = requireVertexType(gl, format);
    if (stride < 0 || stride > gl.dialect.maxStride)
        fail(GL_INVALID_VALUE, "stride is ", stride, ", but must be 0 to ", gl.dialect.maxStride);
    if (gl.follows(rule::alignedOffsets)) {
        requireNotNegative("offset", offset);
        requireAligned("stride", stride, type);
        requireAligned("offset", offset, type);
    }
    const bool isInClientMemory = !buffer && offset != 0;
    const uint32_t elementBytes = type.elementBytes(format.size);
    const GLenum integerBase = type.isSigned ? GL_INT : GL_UNSIGNED_INT;
    return {
        .buffer = std::move(buffer),
        .offset = offset,
        .format = format,
        .stride = stride,
        .step = stride != 0 ? stride : elementBytes,
        .elementBytes = elementBytes,
        .base = format.integer ? integerBase : GL_FLOAT,
        .isInClientMemory = isInClientMemory,
        .fetch = kernels<FetchKernels>(gl.renderer().isa()).select(format),
    };
}

void requireVertexArray(const ContextState& gl) {
    if (gl.follows(rule::noDefaultVertexArray) && gl.vertices.array == &gl.vertices.defaultArray)
        fail(GL_INVALID_OPERATION, "the core profile needs a vertex array object to be bound");
}

VertexArrayHandle createVertexArray(ContextState& gl) {
    gl.require(Feature::VertexArrayObject);
    return handleOf(gl.vertices.arrays.create());
}

void deleteVertexArray(ContextState& gl, VertexArrayHandle array) {
    gl.require(Feature::VertexArrayObject);
    if (gl.vertices.arrays.remove(array).get() == gl.vertices.array) gl.vertices.array = &gl.vertices.defaultArray;
}

bool isVertexArray(ContextState& gl, VertexArrayHandle array) {
    gl.require(Feature::VertexArrayObject);
    return gl.vertices.arrays.isBound(array);
}

void bindVertexArray(ContextState& gl, VertexArrayHandle array) {
    gl.require(Feature::VertexArrayObject);
    gl.vertices.array = array ? &gl.vertices.arrays.at(array) : &gl.vertices.defaultArray;
    gl.vertices.array->wasBound = true;
}

void enableVertexAttribArray(ContextState& gl, GLuint index) { editArray(gl).enabled |= 1u << requireIndex(index); }

void disableVertexAttribArray(ContextState& gl, GLuint index) { editArray(gl).enabled &= ~(1u << requireIndex(index)); }

void vertexAttribPointer(ContextState& gl, GLuint index, GLint size, GLenum type, bool normalized, GLsizei stride,
                         GLintptr offset) {
    const bool isBgra = size == GL_BGRA_EXT && gl.has(Feature::Desktop);
    describeArray(gl, index, {type, isBgra ? 4 : size, normalized, false, isBgra}, stride, offset);
}

void vertexAttribIPointer(ContextState& gl, GLuint index, GLint size, GLenum type, GLsizei stride, GLintptr offset) {
    gl.require(Feature::Es3);
    describeArray(gl, index, {type, size, false, true}, stride, offset);
}

void vertexAttribDivisor(ContextState& gl, GLuint index, GLuint divisor) {
    gl.require(Feature::InstancedArrays);
    editArray(gl).attributes[requireIndex(index)].divisor = divisor;
}

template <class T>
void vertexAttrib(ContextState& gl, GLuint index, size_t count, List<T> values) {
    if (baseTypeOf<T> != GL_FLOAT) gl.require(Feature::Es3);
    GenericValue& generic = gl.vertices.genericValues[requireIndex(index)];
    if (values.size() < count) fail(GL_INVALID_VALUE, "there are ", values.size(), " values, but it needs ", count);
    for (size_t i = 0; i < 4; ++i) generic.bits[i] = std::bit_cast<uint32_t>(i < count ? values[i] : T(i == 3));
    generic.base = baseTypeOf<T>;
    ++gl.vertices.genericRevision;
}
template void vertexAttrib(ContextState&, GLuint, size_t, List<GLfloat>);
template void vertexAttrib(ContextState&, GLuint, size_t, List<GLint>);
template void vertexAttrib(ContextState&, GLuint, size_t, List<GLuint>);

Value getVertexAttrib(ContextState& gl, GLuint index, GLenum name) {
    const AttributeArray& attribute = attributeAt(gl, index);
    const GenericValue& generic = gl.vertices.genericValues[index];
    if (name == GL_VERTEX_ATTRIB_ARRAY_INTEGER && gl.has(Feature::Es3)) return attribute.format.integer;
    if (name == GL_VERTEX_ATTRIB_ARRAY_DIVISOR && gl.has(Feature::InstancedArrays)) return attribute.divisor;
    switch (name) {
        case GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING: return handleOf(attribute.buffer);
        case GL_VERTEX_ATTRIB_ARRAY_ENABLED: return (gl.vertices.array->enabled >> index & 1) != 0;
        case GL_VERTEX_ATTRIB_ARRAY_SIZE: return attribute.format.isBgra ? GL_BGRA_EXT : attribute.format.size;
        case GL_VERTEX_ATTRIB_ARRAY_STRIDE: return attribute.stride;
        case GL_VERTEX_ATTRIB_ARRAY_TYPE: return attribute.format.type;
        case GL_VERTEX_ATTRIB_ARRAY_NORMALIZED: return attribute.format.normalized;
        case GL_CURRENT_VERTEX_ATTRIB: return valueOfWords(generic.base, generic.bits);
        default: failEnum("name", name);
    }
}

GLintptr getVertexAttribOffset(ContextState& gl, GLuint index, GLenum name) {
    const AttributeArray& attribute = attributeAt(gl, index);
    requireOneOf("name", name, GL_VERTEX_ATTRIB_ARRAY_POINTER);
    return attribute.offset;
}

}  // namespace lanegl::core
