// The forms of glVertexAttrib that OpenGL ES lacks. Each is decoded as a vertex array of one element would be.
#include <bit>

#include "desktop/parts.hpp"
#include "gl/draw/calls.hpp"

namespace lanegl::desktop {
namespace {

enum Reading { Plain, Normalized, Integer };

template <class T>
constexpr GLenum typeOf =
    std::is_same_v<T, GLdouble> ? GL_DOUBLE
                                : GL_BYTE + 2 * std::countr_zero(sizeof(T)) + (std::is_unsigned_v<T> ? 1 : 0);

template <class Component>
void setFromBytes(ContextState& gl, GLuint index, const VertexFormat& format, size_t count,
                  std::span<const std::byte> bytes) {
    std::array<Row, 4> rows;
    kernels<FetchKernels>(gl.renderer().isa())
        .select(format)
        .range({bytes.data(), bytes.size()}, 0, 1, {rows[0].lanes});
    std::array<Component, 4> values{};
    for (size_t i = 0; i < count; ++i) values[i] = std::bit_cast<Component>(rows[i].lanes[0]);
    core::vertexAttrib<Component>(gl, index, count, values);
}

template <Reading reading, class T, int count>
void fromArray(ContextState& gl, GLuint index, const T* values) {
    using Whole = std::conditional_t<std::is_signed_v<T>, GLint, GLuint>;
    if (!values) fail(GL_INVALID_VALUE, "the values must not be null");
    setFromBytes<std::conditional_t<reading == Integer, Whole, GLfloat>>(
        gl, index, {typeOf<T>, count, reading == Normalized, reading == Integer}, count,
        std::as_bytes(std::span(values, count)));
}

template <Reading reading, class T, class... Others>
void fromComponents(ContextState& gl, GLuint index, T first, Others... others) {
    const T values[] = {first, others...};
    fromArray<reading, T, std::size(values)>(gl, index, values);
}

template <int count>
void fromPacked(ContextState& gl, GLuint index, GLenum type, bool normalized, GLuint word) {
    requireOneOf("type", type, GL_INT_2_10_10_10_REV, GL_UNSIGNED_INT_2_10_10_10_REV);
    setFromBytes<GLfloat>(gl, index, {type, 4, normalized}, count, std::as_bytes(std::span(&word, 1)));
}

template <int count>
void fromPackedAt(ContextState& gl, GLuint index, GLenum type, bool normalized, const GLuint* word) {
    if (!word) fail(GL_INVALID_VALUE, "the value must not be null");
    fromPacked<count>(gl, index, type, normalized, *word);
}

}  // namespace

std::vector<EntryPoint> genericValueEntryPoints() {
    return {
        LANEGL_ENTRY(glVertexAttrib1d, fromComponents<Plain, GLdouble>),
        LANEGL_ENTRY(glVertexAttrib1dv, fromArray<Plain, GLdouble, 1>),
        LANEGL_ENTRY(glVertexAttrib1s, fromComponents<Plain, GLshort>),
        LANEGL_ENTRY(glVertexAttrib1sv, fromArray<Plain, GLshort, 1>),
        LANEGL_ENTRY(glVertexAttrib2d, fromComponents<Plain, GLdouble, GLdouble>),
        LANEGL_ENTRY(glVertexAttrib2dv, fromArray<Plain, GLdouble, 2>),
        LANEGL_ENTRY(glVertexAttrib2s, fromComponents<Plain, GLshort, GLshort>),
        LANEGL_ENTRY(glVertexAttrib2sv, fromArray<Plain, GLshort, 2>),
        LANEGL_ENTRY(glVertexAttrib3d, fromComponents<Plain, GLdouble, GLdouble, GLdouble>),
        LANEGL_ENTRY(glVertexAttrib3dv, fromArray<Plain, GLdouble, 3>),
        LANEGL_ENTRY(glVertexAttrib3s, fromComponents<Plain, GLshort, GLshort, GLshort>),
        LANEGL_ENTRY(glVertexAttrib3sv, fromArray<Plain, GLshort, 3>),
        LANEGL_ENTRY(glVertexAttrib4Nbv, fromArray<Normalized, GLbyte, 4>),
        LANEGL_ENTRY(glVertexAttrib4Niv, fromArray<Normalized, GLint, 4>),
        LANEGL_ENTRY(glVertexAttrib4Nsv, fromArray<Normalized, GLshort, 4>),
        LANEGL_ENTRY(glVertexAttrib4Nub, fromComponents<Normalized, GLubyte, GLubyte, GLubyte, GLubyte>),
        LANEGL_ENTRY(glVertexAttrib4Nubv, fromArray<Normalized, GLubyte, 4>),
        LANEGL_ENTRY(glVertexAttrib4Nuiv, fromArray<Normalized, GLuint, 4>),
        LANEGL_ENTRY(glVertexAttrib4Nusv, fromArray<Normalized, GLushort, 4>),
        LANEGL_ENTRY(glVertexAttrib4bv, fromArray<Plain, GLbyte, 4>),
        LANEGL_ENTRY(glVertexAttrib4d, fromComponents<Plain, GLdouble, GLdouble, GLdouble, GLdouble>),
        LANEGL_ENTRY(glVertexAttrib4dv, fromArray<Plain, GLdouble, 4>),
        LANEGL_ENTRY(glVertexAttrib4iv, fromArray<Plain, GLint, 4>),
        LANEGL_ENTRY(glVertexAttrib4s, fromComponents<Plain, GLshort, GLshort, GLshort, GLshort>),
        LANEGL_ENTRY(glVertexAttrib4sv, fromArray<Plain, GLshort, 4>),
        LANEGL_ENTRY(glVertexAttrib4ubv, fromArray<Plain, GLubyte, 4>),
        LANEGL_ENTRY(glVertexAttrib4uiv, fromArray<Plain, GLuint, 4>),
        LANEGL_ENTRY(glVertexAttrib4usv, fromArray<Plain, GLushort, 4>),
        LANEGL_ENTRY(glVertexAttribI1i, fromComponents<Integer, GLint>),
        LANEGL_ENTRY(glVertexAttribI1iv, fromArray<Integer, GLint, 1>),
        LANEGL_ENTRY(glVertexAttribI1ui, fromComponents<Integer, GLuint>),
        LANEGL_ENTRY(glVertexAttribI1uiv, fromArray<Integer, GLuint, 1>),
        LANEGL_ENTRY(glVertexAttribI2i, fromComponents<Integer, GLint, GLint>),
        LANEGL_ENTRY(glVertexAttribI2iv, fromArray<Integer, GLint, 2>),
        LANEGL_ENTRY(glVertexAttribI2ui, fromComponents<Integer, GLuint, GLuint>),
        LANEGL_ENTRY(glVertexAttribI2uiv, fromArray<Integer, GLuint, 2>),
        LANEGL_ENTRY(glVertexAttribI3i, fromComponents<Integer, GLint, GLint, GLint>),
        LANEGL_ENTRY(glVertexAttribI3iv, fromArray<Integer, GLint, 3>),
        LANEGL_ENTRY(glVertexAttribI3ui, fromComponents<Integer, GLuint, GLuint, GLuint>),
        LANEGL_ENTRY(glVertexAttribI3uiv, fromArray<Integer, GLuint, 3>),
        LANEGL_ENTRY(glVertexAttribI4bv, fromArray<Integer, GLbyte, 4>),
        LANEGL_ENTRY(glVertexAttribI4sv, fromArray<Integer, GLshort, 4>),
        LANEGL_ENTRY(glVertexAttribI4ubv, fromArray<Integer, GLubyte, 4>),
        LANEGL_ENTRY(glVertexAttribI4usv, fromArray<Integer, GLushort, 4>),
        LANEGL_ENTRY(glVertexAttribP1ui, fromPacked<1>),
        LANEGL_ENTRY(glVertexAttribP1uiv, fromPackedAt<1>),
        LANEGL_ENTRY(glVertexAttribP2ui, fromPacked<2>),
        LANEGL_ENTRY(glVertexAttribP2uiv, fromPackedAt<2>),
        LANEGL_ENTRY(glVertexAttribP3ui, fromPacked<3>),
        LANEGL_ENTRY(glVertexAttribP3uiv, fromPackedAt<3>),
        LANEGL_ENTRY(glVertexAttribP4ui, fromPacked<4>),
        LANEGL_ENTRY(glVertexAttribP4uiv, fromPackedAt<4>),
    };
}

}  // namespace lanegl::desktop
