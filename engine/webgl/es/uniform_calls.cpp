// OpenGL ES's forms of the calls that set and read uniforms.
#include "webgl/context_state.hpp"
#include "webgl/es/results.hpp"
#include "webgl/uniforms.hpp"

namespace lanegl {
namespace {

template <class T>
UniformValues arrayOf(const T* values, GLsizei count, int rows, int columns = 1, bool transpose = false) {
    return {baseTypeOf<T>, rows, columns, transpose, values, int64_t(count) * rows * columns};
}

template <class T>
void storeWithin(ContextState& state, const Value& value, GLsizei bytes, T* values,
                 const char* call = __builtin_FUNCTION()) {
    const auto copy = [&](ContextState&) {
        const GLsizei needed = GLsizei(value.size() * sizeof(T));
        if (needed > bytes)
            fail(GL_INVALID_OPERATION, "the value needs ", needed, " bytes, but there is room for ", bytes);
        store(value, values);
    };
    state.run(copy, call);
}

}  // namespace

void EsContext::getUniformfv(WebGLProgram program, WebGLUniformLocation location, GLfloat* values) {
    store(getUniform(program, location), values);
}
void EsContext::getUniformiv(WebGLProgram program, WebGLUniformLocation location, GLint* values) {
    store(getUniform(program, location), values);
}
void EsContext::getUniformuiv(WebGLProgram program, WebGLUniformLocation location, GLuint* values) {
    store(getUniform(program, location), values);
}
void EsContext::getnUniformfv(WebGLProgram program, WebGLUniformLocation location, GLsizei bytes, GLfloat* values) {
    storeWithin(*state, getUniform(program, location), bytes, values);
}
void EsContext::getnUniformiv(WebGLProgram program, WebGLUniformLocation location, GLsizei bytes, GLint* values) {
    storeWithin(*state, getUniform(program, location), bytes, values);
}

void EsContext::uniform1fv(WebGLUniformLocation location, GLsizei count, const GLfloat* values) {
    setUniforms(*state, location, arrayOf(values, count, 1));
}
void EsContext::uniform2fv(WebGLUniformLocation location, GLsizei count, const GLfloat* values) {
    setUniforms(*state, location, arrayOf(values, count, 2));
}
void EsContext::uniform3fv(WebGLUniformLocation location, GLsizei count, const GLfloat* values) {
    setUniforms(*state, location, arrayOf(values, count, 3));
}
void EsContext::uniform4fv(WebGLUniformLocation location, GLsizei count, const GLfloat* values) {
    setUniforms(*state, location, arrayOf(values, count, 4));
}
void EsContext::uniform1iv(WebGLUniformLocation location, GLsizei count, const GLint* values) {
    setUniforms(*state, location, arrayOf(values, count, 1));
}
void EsContext::uniform2iv(WebGLUniformLocation location, GLsizei count, const GLint* values) {
    setUniforms(*state, location, arrayOf(values, count, 2));
}
void EsContext::uniform3iv(WebGLUniformLocation location, GLsizei count, const GLint* values) {
    setUniforms(*state, location, arrayOf(values, count, 3));
}
void EsContext::uniform4iv(WebGLUniformLocation location, GLsizei count, const GLint* values) {
    setUniforms(*state, location, arrayOf(values, count, 4));
}
void EsContext::uniform1uiv(WebGLUniformLocation location, GLsizei count, const GLuint* values) {
    setUniforms(*state, location, arrayOf(values, count, 1));
}
void EsContext::uniform2uiv(WebGLUniformLocation location, GLsizei count, const GLuint* values) {
    setUniforms(*state, location, arrayOf(values, count, 2));
}
void EsContext::uniform3uiv(WebGLUniformLocation location, GLsizei count, const GLuint* values) {
    setUniforms(*state, location, arrayOf(values, count, 3));
}
void EsContext::uniform4uiv(WebGLUniformLocation location, GLsizei count, const GLuint* values) {
    setUniforms(*state, location, arrayOf(values, count, 4));
}

void EsContext::uniformMatrix2fv(WebGLUniformLocation location, GLsizei count, bool transpose, const GLfloat* values) {
    setUniforms(*state, location, arrayOf(values, count, 2, 2, transpose));
}
void EsContext::uniformMatrix3fv(WebGLUniformLocation location, GLsizei count, bool transpose, const GLfloat* values) {
    setUniforms(*state, location, arrayOf(values, count, 3, 3, transpose));
}
void EsContext::uniformMatrix4fv(WebGLUniformLocation location, GLsizei count, bool transpose, const GLfloat* values) {
    setUniforms(*state, location, arrayOf(values, count, 4, 4, transpose));
}
void EsContext::uniformMatrix2x3fv(WebGLUniformLocation location, GLsizei count, bool transpose,
                                   const GLfloat* values) {
    setUniforms(*state, location, arrayOf(values, count, 3, 2, transpose));
}
void EsContext::uniformMatrix2x4fv(WebGLUniformLocation location, GLsizei count, bool transpose,
                                   const GLfloat* values) {
    setUniforms(*state, location, arrayOf(values, count, 4, 2, transpose));
}
void EsContext::uniformMatrix3x2fv(WebGLUniformLocation location, GLsizei count, bool transpose,
                                   const GLfloat* values) {
    setUniforms(*state, location, arrayOf(values, count, 2, 3, transpose));
}
void EsContext::uniformMatrix3x4fv(WebGLUniformLocation location, GLsizei count, bool transpose,
                                   const GLfloat* values) {
    setUniforms(*state, location, arrayOf(values, count, 4, 3, transpose));
}
void EsContext::uniformMatrix4x2fv(WebGLUniformLocation location, GLsizei count, bool transpose,
                                   const GLfloat* values) {
    setUniforms(*state, location, arrayOf(values, count, 2, 4, transpose));
}
void EsContext::uniformMatrix4x3fv(WebGLUniformLocation location, GLsizei count, bool transpose,
                                   const GLfloat* values) {
    setUniforms(*state, location, arrayOf(values, count, 3, 4, transpose));
}

}  // namespace lanegl
