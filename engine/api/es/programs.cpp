// Shaders and programs. There are no binary formats.
#include "gl/programs/programs.hpp"
#include "es/adapters.hpp"
#include "es/entry_point.hpp"
#include "es/program_status.hpp"
#include "gl/programs/calls.hpp"

namespace lanegl::es {
namespace {

std::string joinedSource(GLsizei count, const char* const* strings, const GLint* lengths) {
    requireNotNegative("count", count);
    std::string source;
    for (GLsizei i = 0; i < count; ++i) {
        if (!strings || !strings[i]) fail(GL_INVALID_VALUE, "string ", i, " is null");
        source += lengths && lengths[i] >= 0 ? std::string_view(strings[i], lengths[i]) : strings[i];
    }
    return source;
}

void shaderSource(ContextState& gl, ShaderHandle shader, GLsizei count, const char* const* strings,
                  const GLint* lengths) {
    core::shaderSource(gl, shader, joinedSource(count, strings, lengths));
}

void shaderBinary(ContextState&, GLsizei count, const GLuint*, GLenum format, const void*, GLsizei length) {
    requireNotNegative("count", count);
    requireNotNegative("length", length);
    failEnum("binaryFormat", format);
}

// Only hints: the compiler holds nothing worth giving back, and shares the threads that draw.
void releaseShaderCompiler(ContextState&) {}
void maxShaderCompilerThreads(ContextState& gl, GLuint count) { gl.inert.compilerThreads = count; }

template <auto query, class Handle>
void getText(ContextState& gl, Handle object, GLsizei capacity, GLsizei* length, char* text) {
    storeText(query(gl, object), capacity, length, text);
}

void getShaderPrecisionFormat(ContextState& gl, GLenum shaderType, GLenum precisionType, GLint* range,
                              GLint* precision) {
    const PrecisionFormat format = core::getShaderPrecisionFormat(gl, shaderType, precisionType);
    store(Value::listOf(std::array{format.rangeMin, format.rangeMax}), range);
    storeIfAsked(precision, format.precision);
}

void getAttachedShaders(ContextState& gl, ProgramHandle program, GLsizei capacity, GLsizei* count, GLuint* shaders) {
    const std::vector<ShaderHandle> attached = core::getAttachedShaders(gl, program);
    requireNotNegative("maxCount", capacity);
    const size_t copied = shaders ? std::min<size_t>(attached.size(), capacity) : 0;
    for (size_t i = 0; i < copied; ++i) shaders[i] = attached[i].id.name;
    storeIfAsked(count, copied);
}

void programParameteri(ContextState& gl, ProgramHandle handle, GLenum name, GLint value) {
    gl.require(Feature::Es3);
    ProgramObject& program = programNamed(gl, handle);
    requireOneOf("name", name, GL_PROGRAM_BINARY_RETRIEVABLE_HINT);
    if (value != GL_FALSE && value != GL_TRUE) fail(GL_INVALID_VALUE, "value must be FALSE or TRUE");
    program.hasBinaryHint = value == GL_TRUE;
}

void programBinary(ContextState& gl, ProgramHandle program, GLenum format, const void*, GLsizei) {
    gl.require(Feature::Es3);
    programNamed(gl, program);
    failEnum("binaryFormat", format);
}

void getProgramBinary(ContextState& gl, ProgramHandle program, GLsizei, GLsizei* length, GLenum*, void*) {
    gl.require(Feature::Es3);
    programNamed(gl, program);
    storeIfAsked(length, 0);
    fail(GL_INVALID_OPERATION, "there are no program binary formats");
}

void transformFeedbackVaryings(ContextState& gl, ProgramHandle program, GLsizei count, const char* const* varyings,
                               GLenum bufferMode) {
    // First, as a refused call must not read as many strings as it was promised.
    core::requireVaryingsFit(count, bufferMode);
    core::transformFeedbackVaryings(gl, program, stringsAt(varyings, count), bufferMode);
}

}  // namespace

std::vector<EntryPoint> programEntryPoints() {
    return {
        LANEGL_ENTRY(glAttachShader, core::attachShader),
        LANEGL_ENTRY(glBindAttribLocation, core::bindAttribLocation),
        LANEGL_ENTRY(glCompileShader, core::compileShader),
        LANEGL_ENTRY(glCreateProgram, core::createProgram),
        LANEGL_ENTRY(glCreateShader, core::createShader),
        LANEGL_ENTRY(glDeleteProgram, core::deleteProgram),
        LANEGL_ENTRY(glDeleteShader, core::deleteShader),
        LANEGL_ENTRY(glDetachShader, core::detachShader),
        LANEGL_ENTRY(glGetActiveAttrib, getActive<core::getActiveAttrib>),
        LANEGL_ENTRY(glGetAttachedShaders, getAttachedShaders),
        LANEGL_ENTRY(glGetAttribLocation, core::getAttribLocation),
        LANEGL_ENTRY(glGetFragDataLocation, core::getFragDataLocation),
        LANEGL_ENTRY(glGetProgramBinary, getProgramBinary),
        LANEGL_ENTRY(glGetProgramInfoLog, getText<core::getProgramInfoLog, ProgramHandle>),
        LANEGL_ENTRY(glGetProgramiv, getStatus<core::getProgramParameter, ProgramHandle>),
        LANEGL_ENTRY(glGetShaderInfoLog, getText<core::getShaderInfoLog, ShaderHandle>),
        LANEGL_ENTRY(glGetShaderPrecisionFormat, getShaderPrecisionFormat),
        LANEGL_ENTRY(glGetShaderSource, getText<core::getShaderSource, ShaderHandle>),
        LANEGL_ENTRY(glGetShaderiv, getStatus<core::getShaderParameter, ShaderHandle>),
        LANEGL_ENTRY(glGetTransformFeedbackVarying, getActive<core::getTransformFeedbackVarying>),
        LANEGL_ENTRY(glGetTranslatedShaderSourceANGLE, getText<core::getTranslatedShaderSource, ShaderHandle>),
        LANEGL_ENTRY(glIsProgram, core::isProgram),
        LANEGL_ENTRY(glIsShader, core::isShader),
        LANEGL_ENTRY(glLinkProgram, core::linkProgram),
        LANEGL_ENTRY(glMaxShaderCompilerThreadsKHR, maxShaderCompilerThreads),
        LANEGL_ENTRY(glProgramBinary, programBinary),
        LANEGL_ENTRY(glProgramParameteri, programParameteri),
        LANEGL_ENTRY(glReleaseShaderCompiler, releaseShaderCompiler),
        LANEGL_ENTRY(glShaderBinary, shaderBinary),
        LANEGL_ENTRY(glShaderSource, shaderSource),
        LANEGL_ENTRY(glTransformFeedbackVaryings, transformFeedbackVaryings),
        LANEGL_ENTRY(glUseProgram, core::useProgram),
        LANEGL_ENTRY(glValidateProgram, core::validateProgram),
    };
}

}  // namespace lanegl::es
