// Setting and reading the values of uniforms.
#include "webgl/uniforms.hpp"

#include <algorithm>
#include <cstring>

#include "webgl/context_state.hpp"
#include "webgl/programs.hpp"

namespace lanegl {
namespace {

const UniformSlot& slotAt(const ProgramBinary& binary, WebGLUniformLocation location) {
    if (location.link != 0 && location.link != binary.link)
        fail(GL_INVALID_OPERATION, "the location belongs to another program, or to an earlier link of this one");
    if (size_t(location.index) >= binary.slots.size())
        fail(GL_INVALID_OPERATION, "the program has no uniform at location ", location.index);
    return binary.slots[location.index];
}

uint32_t wordAt(const UniformValues& values, size_t index) {
    uint32_t word = 0;
    std::memcpy(&word, static_cast<const std::byte*>(values.words) + index * sizeof word, sizeof word);
    return word;
}

bool takes(const BasicType& type, GLenum base) {
    return type.base == base || type.base == GL_BOOL || (type.isSampler() && base == GL_INT);
}

// How many words go into the uniform: those past the end of an array are dropped.
size_t requireFit(const UniformSlot& slot, const UniformValues& values) {
    const BasicType& type = *slot.type;
    if (type.rows != values.rows || type.columns != values.columns || !takes(type, values.base))
        fail(GL_INVALID_OPERATION, "uniform ", slot.uniform->name, " is a ", type.name, ", which this call cannot set");
    if (values.wordCount == type.words()) return type.words();
    if (values.wordCount % type.words() != 0)
        fail(GL_INVALID_VALUE, "there are ", values.wordCount, " values, which is not a multiple of ", type.words());
    if (values.wordCount > 0 && !slot.uniform->isArray)
        fail(GL_INVALID_OPERATION, "uniform ", slot.uniform->name, " is not an array");
    return std::min<size_t>(values.wordCount, size_t(slot.elementsLeft) * type.words());
}

void store(const BasicType& type, const UniformValues& values, std::span<uint32_t> words) {
    if (type.base == GL_BOOL) {
        const uint32_t magnitude = values.base == GL_FLOAT ? 0x7fffffff : 0xffffffff;  // -0.0 is false
        for (size_t i = 0; i < words.size(); ++i) words[i] = (wordAt(values, i) & magnitude) != 0;
    } else if (values.transpose) {
        for (size_t i = 0; i < words.size(); ++i) {
            const size_t inMatrix = i % type.words(), column = inMatrix / type.rows, row = inMatrix % type.rows;
            words[i] = wordAt(values, i - inMatrix + row * type.columns + column);
        }
    } else if (!words.empty()) {
        std::memcpy(words.data(), values.words, words.size_bytes());
    }
}

void set(ContextState& gl, WebGLUniformLocation location, const UniformValues& values) {
    if (values.wordCount < 0) fail(GL_INVALID_VALUE, "count must not be negative");
    if (gl.dialect.isWebGl && !location) return;
    if (values.transpose && !gl.dialect.isEs3) fail(GL_INVALID_VALUE, "transpose must be false in ", gl.dialect.name);
    if (gl.dialect.isWebGl && values.wordCount < values.rows * values.columns)
        fail(GL_INVALID_VALUE, "there are ", values.wordCount, " values, but it needs ", values.rows * values.columns);
    ProgramBinary& binary = currentBinary(gl);
    if (!location) return;

    const UniformSlot& slot = slotAt(binary, location);
    const size_t count = requireFit(slot, values);
    for (size_t i = 0; slot.type->isSampler() && i < count; ++i)
        requireBelow("the texture unit", wordAt(values, i), "MAX_COMBINED_TEXTURE_IMAGE_UNITS", maxTextureUnits);
    store(*slot.type, values, std::span(binary.uniformWords).subspan(slot.word, count));
}

template <class T>
UniformValues listOf(List<T> values, int rows, int columns = 1, bool transpose = false) {
    return {baseTypeOf<T>, rows, columns, transpose, values.data(), int64_t(values.size())};
}

template <class T>
UniformValues vectorOf(std::initializer_list<T> components) {
    return listOf(List<T>(components), int(components.size()));
}

}  // namespace

void setUniforms(ContextState& state, WebGLUniformLocation location, const UniformValues& values, const char* call) {
    const bool needsEs3 = values.base == GL_UNSIGNED_INT || (values.columns > 1 && values.columns != values.rows);
    state.run(needsEs3 ? Feature::Es3 : Feature::Base, [&](ContextState& gl) { set(gl, location, values); }, call);
}

Value Context::getUniform(WebGLProgram program, WebGLUniformLocation location) {
    return state->run([&](ContextState& gl) {
        const ProgramBinary& binary = linkedBinary(gl, program);
        const UniformSlot& slot = slotAt(binary, location);
        return valueOfWords(slot.type->base, std::span(binary.uniformWords).subspan(slot.word, slot.type->words()));
    });
}

void Context::uniformBlockBinding(WebGLProgram handle, GLuint blockIndex, GLuint binding) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        const ProgramObject& program = programNamed(gl, handle);
        uniformBlockAt(program, blockIndex);
        requireBelow("binding", binding, "MAX_UNIFORM_BUFFER_BINDINGS", maxUniformBufferBindings);
        program.binary->blockBindings[blockIndex] = binding;
    });
}

void Context::uniform1f(WebGLUniformLocation location, GLfloat x) { setUniforms(*state, location, vectorOf({x})); }
void Context::uniform2f(WebGLUniformLocation location, GLfloat x, GLfloat y) {
    setUniforms(*state, location, vectorOf({x, y}));
}
void Context::uniform3f(WebGLUniformLocation location, GLfloat x, GLfloat y, GLfloat z) {
    setUniforms(*state, location, vectorOf({x, y, z}));
}
void Context::uniform4f(WebGLUniformLocation location, GLfloat x, GLfloat y, GLfloat z, GLfloat w) {
    setUniforms(*state, location, vectorOf({x, y, z, w}));
}
void Context::uniform1i(WebGLUniformLocation location, GLint x) { setUniforms(*state, location, vectorOf({x})); }
void Context::uniform2i(WebGLUniformLocation location, GLint x, GLint y) {
    setUniforms(*state, location, vectorOf({x, y}));
}
void Context::uniform3i(WebGLUniformLocation location, GLint x, GLint y, GLint z) {
    setUniforms(*state, location, vectorOf({x, y, z}));
}
void Context::uniform4i(WebGLUniformLocation location, GLint x, GLint y, GLint z, GLint w) {
    setUniforms(*state, location, vectorOf({x, y, z, w}));
}
void Context::uniform1ui(WebGLUniformLocation location, GLuint x) { setUniforms(*state, location, vectorOf({x})); }
void Context::uniform2ui(WebGLUniformLocation location, GLuint x, GLuint y) {
    setUniforms(*state, location, vectorOf({x, y}));
}
void Context::uniform3ui(WebGLUniformLocation location, GLuint x, GLuint y, GLuint z) {
    setUniforms(*state, location, vectorOf({x, y, z}));
}
void Context::uniform4ui(WebGLUniformLocation location, GLuint x, GLuint y, GLuint z, GLuint w) {
    setUniforms(*state, location, vectorOf({x, y, z, w}));
}

void Context::uniform1fv(WebGLUniformLocation location, List<GLfloat> values) {
    setUniforms(*state, location, listOf(values, 1));
}
void Context::uniform2fv(WebGLUniformLocation location, List<GLfloat> values) {
    setUniforms(*state, location, listOf(values, 2));
}
void Context::uniform3fv(WebGLUniformLocation location, List<GLfloat> values) {
    setUniforms(*state, location, listOf(values, 3));
}
void Context::uniform4fv(WebGLUniformLocation location, List<GLfloat> values) {
    setUniforms(*state, location, listOf(values, 4));
}
void Context::uniform1iv(WebGLUniformLocation location, List<GLint> values) {
    setUniforms(*state, location, listOf(values, 1));
}
void Context::uniform2iv(WebGLUniformLocation location, List<GLint> values) {
    setUniforms(*state, location, listOf(values, 2));
}
void Context::uniform3iv(WebGLUniformLocation location, List<GLint> values) {
    setUniforms(*state, location, listOf(values, 3));
}
void Context::uniform4iv(WebGLUniformLocation location, List<GLint> values) {
    setUniforms(*state, location, listOf(values, 4));
}
void Context::uniform1uiv(WebGLUniformLocation location, List<GLuint> values) {
    setUniforms(*state, location, listOf(values, 1));
}
void Context::uniform2uiv(WebGLUniformLocation location, List<GLuint> values) {
    setUniforms(*state, location, listOf(values, 2));
}
void Context::uniform3uiv(WebGLUniformLocation location, List<GLuint> values) {
    setUniforms(*state, location, listOf(values, 3));
}
void Context::uniform4uiv(WebGLUniformLocation location, List<GLuint> values) {
    setUniforms(*state, location, listOf(values, 4));
}

void Context::uniformMatrix2fv(WebGLUniformLocation location, bool transpose, List<GLfloat> values) {
    setUniforms(*state, location, listOf(values, 2, 2, transpose));
}
void Context::uniformMatrix3fv(WebGLUniformLocation location, bool transpose, List<GLfloat> values) {
    setUniforms(*state, location, listOf(values, 3, 3, transpose));
}
void Context::uniformMatrix4fv(WebGLUniformLocation location, bool transpose, List<GLfloat> values) {
    setUniforms(*state, location, listOf(values, 4, 4, transpose));
}
void Context::uniformMatrix2x3fv(WebGLUniformLocation location, bool transpose, List<GLfloat> values) {
    setUniforms(*state, location, listOf(values, 3, 2, transpose));
}
void Context::uniformMatrix2x4fv(WebGLUniformLocation location, bool transpose, List<GLfloat> values) {
    setUniforms(*state, location, listOf(values, 4, 2, transpose));
}
void Context::uniformMatrix3x2fv(WebGLUniformLocation location, bool transpose, List<GLfloat> values) {
    setUniforms(*state, location, listOf(values, 2, 3, transpose));
}
void Context::uniformMatrix3x4fv(WebGLUniformLocation location, bool transpose, List<GLfloat> values) {
    setUniforms(*state, location, listOf(values, 4, 3, transpose));
}
void Context::uniformMatrix4x2fv(WebGLUniformLocation location, bool transpose, List<GLfloat> values) {
    setUniforms(*state, location, listOf(values, 2, 4, transpose));
}
void Context::uniformMatrix4x3fv(WebGLUniformLocation location, bool transpose, List<GLfloat> values) {
    setUniforms(*state, location, listOf(values, 3, 4, transpose));
}

}  // namespace lanegl
