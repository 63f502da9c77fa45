// OpenGL ES's forms of the calls on shaders and programs. There are no binary formats.
#include "webgl/context_state.hpp"
#include "webgl/es/results.hpp"
#include "webgl/programs.hpp"

namespace lanegl {
namespace {

void storeInfo(const std::optional<WebGLActiveInfo>& info, GLsizei capacity, GLsizei* length, GLint* size, GLenum* type,
               char* name) {
    if (!info) return;
    storeText(info->name, capacity, length, name);
    storeIfAsked(size, info->size);
    storeIfAsked(type, info->type);
}

std::vector<std::string> stringsAt(const char* const* strings, GLsizei count) {
    requireNotNegative("count", count);
    std::vector<std::string> result(count);
    for (GLsizei i = 0; strings && i < count; ++i) result[i] = strings[i] ? strings[i] : "";
    return result;
}

}  // namespace

void EsContext::shaderSource(WebGLShader handle, GLsizei count, const char* const* strings, const GLint* lengths) {
    state->run([&](ContextState& gl) {
        ShaderObject& shader = shaderNamed(gl, handle);
        requireNotNegative("count", count);
        std::string source;
        for (GLsizei i = 0; i < count; ++i) {
            if (!strings || !strings[i]) fail(GL_INVALID_VALUE, "string ", i, " is null");
            source += lengths && lengths[i] >= 0 ? std::string_view(strings[i], lengths[i]) : strings[i];
        }
        shader.source = std::move(source);
    });
}

void EsContext::shaderBinary(GLsizei count, const GLuint*, GLenum format, const void*, GLsizei length) {
    state->run([&](ContextState&) {
        requireNotNegative("count", count);
        requireNotNegative("length", length);
        failEnum("binaryFormat", format);
    });
}

// Only a hint, and the compiler holds nothing worth giving back.
void EsContext::releaseShaderCompiler() {}

void EsContext::getShaderiv(WebGLShader shader, GLenum name, GLint* values) {
    store(getShaderParameter(shader, name), values);
}

void EsContext::getShaderInfoLog(WebGLShader shader, GLsizei capacity, GLsizei* length, char* log) {
    state->run([&](ContextState& gl) { storeText(shaderNamed(gl, shader).log(), capacity, length, log); });
}

void EsContext::getShaderSource(WebGLShader shader, GLsizei capacity, GLsizei* length, char* source) {
    state->run([&](ContextState& gl) { storeText(shaderNamed(gl, shader).source, capacity, length, source); });
}

void EsContext::getShaderPrecisionFormat(GLenum shaderType, GLenum precisionType, GLint* range, GLint* precision) {
    const auto format = Context::getShaderPrecisionFormat(shaderType, precisionType);
    if (!format) return;
    store(Value::listOf(std::array{format->rangeMin, format->rangeMax}), range);
    storeIfAsked(precision, format->precision);
}

void EsContext::getAttachedShaders(WebGLProgram program, GLsizei capacity, GLsizei* count, GLuint* shaders) {
    state->run([&](ContextState& gl) {
        const std::vector<WebGLShader> attached = attachedShaders(programNamed(gl, program));
        requireNotNegative("maxCount", capacity);
        const size_t copied = shaders ? std::min<size_t>(attached.size(), capacity) : 0;
        for (size_t i = 0; i < copied; ++i) shaders[i] = attached[i].id.name;
        storeIfAsked(count, copied);
    });
}

void EsContext::getProgramiv(WebGLProgram program, GLenum name, GLint* values) {
    store(getProgramParameter(program, name), values);
}

void EsContext::getProgramInfoLog(WebGLProgram program, GLsizei capacity, GLsizei* length, char* log) {
    state->run([&](ContextState& gl) { storeText(programNamed(gl, program).log, capacity, length, log); });
}

void EsContext::programParameteri(WebGLProgram handle, GLenum name, GLint value) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        ProgramObject& program = programNamed(gl, handle);
        requireOneOf("name", name, GL_PROGRAM_BINARY_RETRIEVABLE_HINT);
        if (value != GL_FALSE && value != GL_TRUE) fail(GL_INVALID_VALUE, "value must be FALSE or TRUE");
        program.hasBinaryHint = value == GL_TRUE;
    });
}

void EsContext::programBinary(WebGLProgram program, GLenum format, const void*, GLsizei) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        programNamed(gl, program);
        failEnum("binaryFormat", format);
    });
}

void EsContext::getProgramBinary(WebGLProgram program, GLsizei, GLsizei* length, GLenum*, void*) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        programNamed(gl, program);
        storeIfAsked(length, 0);
        fail(GL_INVALID_OPERATION, "there are no program binary formats");
    });
}

void EsContext::getActiveAttrib(WebGLProgram program, GLuint index, GLsizei capacity, GLsizei* length, GLint* size,
                                GLenum* type, char* name) {
    if (isCount(*state, "bufSize", capacity))
        storeInfo(Context::getActiveAttrib(program, index), capacity, length, size, type, name);
}

void EsContext::getActiveUniform(WebGLProgram program, GLuint index, GLsizei capacity, GLsizei* length, GLint* size,
                                 GLenum* type, char* name) {
    if (isCount(*state, "bufSize", capacity))
        storeInfo(Context::getActiveUniform(program, index), capacity, length, size, type, name);
}

void EsContext::getTransformFeedbackVarying(WebGLProgram program, GLuint index, GLsizei capacity, GLsizei* length,
                                            GLsizei* size, GLenum* type, char* name) {
    if (isCount(*state, "bufSize", capacity))
        storeInfo(Context::getTransformFeedbackVarying(program, index), capacity, length, size, type, name);
}

void EsContext::transformFeedbackVaryings(WebGLProgram program, GLsizei count, const char* const* varyings,
                                          GLenum bufferMode) {
    const auto names = state->run([&](ContextState&) { return std::optional(stringsAt(varyings, count)); });
    if (names) Context::transformFeedbackVaryings(program, *names, bufferMode);
}

void EsContext::getUniformIndices(WebGLProgram program, GLsizei count, const char* const* strings, GLuint* indices) {
    const auto names = state->run([&](ContextState&) { return std::optional(stringsAt(strings, count)); });
    if (names) store(Value::listOf(Context::getUniformIndices(program, *names)), indices);
}

void EsContext::getActiveUniformsiv(WebGLProgram program, GLsizei count, const GLuint* indices, GLenum name,
                                    GLint* values) {
    if (isCount(*state, "uniformCount", count))
        store(getActiveUniforms(program, std::span(indices, count), name), values);
}

void EsContext::getActiveUniformBlockiv(WebGLProgram program, GLuint blockIndex, GLenum name, GLint* values) {
    store(getActiveUniformBlockParameter(program, blockIndex, name), values);
}

void EsContext::getActiveUniformBlockName(WebGLProgram program, GLuint blockIndex, GLsizei capacity, GLsizei* length,
                                          char* name) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        storeText(uniformBlockAt(programNamed(gl, program), blockIndex).name, capacity, length, name);
    });
}

}  // namespace lanegl
