// Shaders and programs.
#include "gl/programs/programs.hpp"

#include "desktop/parts.hpp"
#include "es/program_status.hpp"
#include "gl/programs/calls.hpp"
#include "shader/desktop/front_end.hpp"

namespace lanegl::desktop {
namespace {

ShaderHandle createShader(ContextState& gl, GLenum type) {
    return type == GL_GEOMETRY_SHADER ? createShaderOf(gl, Stage::Geometry) : core::createShader(gl, type);
}

void compileShader(ContextState& gl, ShaderHandle shader) {
    compileShaderWith(gl, shaderNamed(gl, shader), &desktopFrontEnd);
}

Value getProgramParameter(ContextState& gl, ProgramHandle program, GLenum name) {
    if (!isOneOf(name, GL_GEOMETRY_VERTICES_OUT, GL_GEOMETRY_INPUT_TYPE, GL_GEOMETRY_OUTPUT_TYPE))
        return core::getProgramParameter(gl, program, name);
    const std::optional<GeometryInterface>& geometry = linkedBinary(gl, program).interface.geometry;
    if (!geometry) fail(GL_INVALID_OPERATION, "the program has no geometry shader");
    if (name == GL_GEOMETRY_VERTICES_OUT) return geometry->maxVertices;
    return name == GL_GEOMETRY_INPUT_TYPE ? geometry->input : geometry->output;
}

void bindFragDataLocationIndexed(ContextState& gl, ProgramHandle handle, GLuint colorNumber, GLuint index,
                                 std::string_view name) {
    ProgramObject& program = programAsItIs(gl, handle);
    if (index > 1) fail(GL_INVALID_VALUE, "index is ", index, ", but must be 0 or 1");
    if (index == 1) requireBelow("colorNumber", colorNumber, "MAX_DUAL_SOURCE_DRAW_BUFFERS", maxDualSourceDrawBuffers);
    requireBelow("colorNumber", colorNumber, "MAX_DRAW_BUFFERS", maxDrawBuffers);
    if (isReservedName(gl, name)) fail(GL_INVALID_OPERATION, "name starts with a reserved prefix");
    auto& bindings = program.options.outputBindings;
    if (!bindings.contains(std::string(name))) reserveBinding(program, name);
    bindings[std::string(name)] = {int(colorNumber), int(index)};
}

void bindFragDataLocation(ContextState& gl, ProgramHandle program, GLuint colorNumber, std::string_view name) {
    bindFragDataLocationIndexed(gl, program, colorNumber, 0, name);
}

OnError<GLint, -1> getFragDataIndex(ContextState& gl, ProgramHandle program, std::string_view name) {
    const std::optional<OutputBinding> output = findFragmentOutput(linkedBinary(gl, program).interface, name);
    return output ? output->index : -1;
}

void getActiveUniformName(ContextState& gl, ProgramHandle program, GLuint index, GLsizei capacity, GLsizei* length,
                          char* name) {
    getActive<core::getActiveUniform>(gl, program, index, capacity, length, nullptr, nullptr, name);
}

Value getUniformBlockParameter(ContextState& gl, ProgramHandle program, GLuint index, GLenum name) {
    if (name == GL_UNIFORM_BLOCK_REFERENCED_BY_GEOMETRY_SHADER)
        return uniformBlockAt(programNamed(gl, program), index).inGeometryShader;
    return core::getActiveUniformBlockParameter(gl, program, index, name);
}

}  // namespace

std::vector<EntryPoint> programEntryPoints() {
    return {
        LANEGL_ENTRY(glBindFragDataLocation, bindFragDataLocation),
        LANEGL_ENTRY(glBindFragDataLocationIndexed, bindFragDataLocationIndexed),
        LANEGL_ENTRY(glCompileShader, compileShader),
        LANEGL_ENTRY(glCreateShader, createShader),
        LANEGL_ENTRY(glGetActiveUniformBlockiv, storeAnswer<getUniformBlockParameter, GLint>),
        LANEGL_ENTRY(glGetActiveUniformName, getActiveUniformName),
        LANEGL_ENTRY(glGetFragDataIndex, getFragDataIndex),
        LANEGL_ENTRY(glGetProgramiv, getStatus<getProgramParameter, ProgramHandle>),
    };
}

}  // namespace lanegl::desktop
