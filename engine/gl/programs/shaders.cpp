// Shader objects.
#include "gl/context/context_state.hpp"
#include "gl/programs/calls.hpp"
#include "gl/programs/programs.hpp"
#include "shader/cache/cached_shader.hpp"

namespace lanegl::core {
namespace {

Stage requireStage(GLenum type) {
    return requireOneOf("type", type, GL_VERTEX_SHADER, GL_FRAGMENT_SHADER) == GL_VERTEX_SHADER ? Stage::Vertex
                                                                                                : Stage::Fragment;
}

GLenum typeOf(Stage stage) {
    if (stage == Stage::Geometry) return GL_GEOMETRY_SHADER_EXT;
    return stage == Stage::Vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER;
}

}  // namespace

bool ShaderObject::isCompiled() const { return compiled && compiled->isValid(); }

std::string ShaderObject::log() const { return compiled ? compiled->log() : ""; }

ShaderHandle createShader(ContextState& gl, GLenum type) { return createShaderOf(gl, requireStage(type)); }

ShaderHandle createShaderOf(ContextState& gl, Stage stage) {
    const auto shader = gl.group->shadersAndPrograms.create<ShaderObject>();
    shader->stage = stage;
    return handleOf(shader);
}

void shaderSource(ContextState& gl, ShaderHandle handle, std::string_view source) {
    ShaderObject& shader = shaderNamed(gl, handle);
    const Reservation::Scope scope(gl.group->shaderMemory);
    Reservation reservation(source.size());
    std::string(source).swap(shader.source);
    shader.sourceReservation = std::move(reservation);
}

void compileShader(ContextState& gl, ShaderHandle handle) { compileShaderWith(gl, shaderNamed(gl, handle), nullptr); }

void compileShaderWith(ContextState& gl, ShaderObject& shader, const DesktopFrontEnd* desktop) {
    const ShaderRules rules{gl.follows(rule::restrictedShaders), gl.has(Feature::Es3) ? 300 : 100,
                            gl.extensions.shaderExtensions(), desktop};
    const Reservation::Scope scope(gl.group->shaderMemory);
    shader.compiled = std::make_shared<CachedShader>(shader.stage, shader.source, rules, gl.renderer().workers());
}

Value getShaderParameter(ContextState& gl, ShaderHandle handle, GLenum name) {
    const ShaderObject& shader = shaderNamed(gl, handle);
    if (name == GL_SHADER_TYPE) return typeOf(shader.stage);
    if (name == GL_DELETE_STATUS) return shader.isMarkedForDeletion;
    if (name == GL_COMPILE_STATUS) return shader.isCompiled();
    if (name == GL_COMPLETION_STATUS_KHR && gl.has(Feature::ParallelShaderCompile))
        return !shader.compiled || shader.compiled->isReady();
    if (name == GL_INFO_LOG_LENGTH && gl.has(Feature::Native)) return lengthWithZero(shader.log());
    if (name == GL_SHADER_SOURCE_LENGTH && gl.has(Feature::Native)) return lengthWithZero(shader.source);
    if (name == GL_TRANSLATED_SHADER_SOURCE_LENGTH_ANGLE && gl.has(Feature::Native))
        return lengthWithZero(getTranslatedShaderSource(gl, handle));
    failEnum("name", name);
}

std::string getShaderInfoLog(ContextState& gl, ShaderHandle shader) { return shaderNamed(gl, shader).log(); }

std::string getShaderSource(ContextState& gl, ShaderHandle shader) { return shaderNamed(gl, shader).source; }

std::string getTranslatedShaderSource(ContextState& gl, ShaderHandle handle) {
    gl.require(Feature::DebugShaders);
    const ShaderObject& shader = shaderNamed(gl, handle);
    return shader.compiled ? shader.compiled->translatedSource() : "";
}

// Every precision is 32 bits.
PrecisionFormat getShaderPrecisionFormat(ContextState&, GLenum shaderType, GLenum precisionType) {
    requireStage(shaderType);
    if (isOneOf(precisionType, GL_LOW_FLOAT, GL_MEDIUM_FLOAT, GL_HIGH_FLOAT)) return {127, 127, 23};
    requireOneOf("precisionType", precisionType, GL_LOW_INT, GL_MEDIUM_INT, GL_HIGH_INT);
    return {31, 30, 0};
}

}  // namespace lanegl::core
