// What a program says of itself: its status, attributes, uniforms, blocks, varyings and outputs.
#include <algorithm>

#include "gl/context/context_state.hpp"
#include "gl/programs/calls.hpp"
#include "gl/programs/programs.hpp"

namespace lanegl::core {
namespace {

template <class T>
const T& activeAt(const std::vector<T>& list, GLuint index, const char* countName) {
    requireBelow("index", index, countName, list.size());
    return list[index];
}

template <class T>
int longestName(const std::vector<T>& list) {
    int longest = 0;
    for (const T& entry : list) longest = std::max(longest, lengthWithZero(entry.name));
    return longest;
}

std::optional<Value> es3ProgramParameter(const ProgramInterface& interface, GLenum name) {
    switch (name) {
        case GL_ACTIVE_UNIFORM_BLOCKS: return int(interface.uniformBlocks.size());
        case GL_TRANSFORM_FEEDBACK_VARYINGS: return int(interface.feedbackVaryings.size());
        case GL_TRANSFORM_FEEDBACK_BUFFER_MODE:
            return GLenum(interface.feedbackInterleaved ? GL_INTERLEAVED_ATTRIBS : GL_SEPARATE_ATTRIBS);
        default: return {};
    }
}

std::optional<Value> esProgramParameter(const ContextState& gl, const ProgramObject& program, GLenum name) {
    const ProgramInterface& interface = program.interface();
    if (name == GL_INFO_LOG_LENGTH) return lengthWithZero(program.log);
    if (name == GL_ACTIVE_ATTRIBUTE_MAX_LENGTH) return longestName(interface.attributes);
    if (name == GL_ACTIVE_UNIFORM_MAX_LENGTH) return longestName(interface.uniforms);
    switch (gl.has(Feature::Es3) ? name : GL_NONE) {
        case GL_ACTIVE_UNIFORM_BLOCK_MAX_NAME_LENGTH: return longestName(interface.uniformBlocks);
        case GL_TRANSFORM_FEEDBACK_VARYING_MAX_LENGTH: return longestName(interface.feedbackVaryings);
        case GL_PROGRAM_BINARY_RETRIEVABLE_HINT: return program.hasBinaryHint;
        case GL_PROGRAM_BINARY_LENGTH: return 0;
        default: return {};
    }
}

Value uniformProperty(const ContextState& gl, const ActiveUniform& uniform, GLenum name) {
    if (name == GL_UNIFORM_NAME_LENGTH && gl.has(Feature::Native)) return lengthWithZero(uniform.name);
    switch (name) {
        case GL_UNIFORM_TYPE: return uniform.type;
        case GL_UNIFORM_SIZE: return GLuint(uniform.arraySize);
        case GL_UNIFORM_BLOCK_INDEX: return uniform.block;
        case GL_UNIFORM_OFFSET: return uniform.offset;
        case GL_UNIFORM_ARRAY_STRIDE: return uniform.arrayStride;
        case GL_UNIFORM_MATRIX_STRIDE: return uniform.matrixStride;
        case GL_UNIFORM_IS_ROW_MAJOR: return uniform.isRowMajor;
        default: failEnum("name", name);
    }
}

// OpenGL ES takes a program that has not linked to have no blocks, but WebGL refuses it.
const ProgramObject& programWithBlocks(ContextState& gl, ProgramHandle handle) {
    if (gl.follows(rule::blockQueriesNeedLink)) linkedBinary(gl, handle);
    return programNamed(gl, handle);
}

}  // namespace

bool isCompleteForBeingLost(const ContextState& gl, GLenum name) {
    return gl.isLost && name == GL_COMPLETION_STATUS_KHR;
}

const ActiveUniformBlock& uniformBlockAt(const ProgramObject& program, GLuint index) {
    return activeAt(program.interface().uniformBlocks, index, "ACTIVE_UNIFORM_BLOCKS");
}

std::optional<OutputBinding> findFragmentOutput(const ProgramInterface& interface, std::string_view name) {
    const ElementName wanted = splitSubscript(name).value_or(ElementName{name, 0});
    for (const FragmentOutput& output : interface.fragmentOutputs)
        if (output.name == wanted.array && wanted.element < output.arraySize)
            return OutputBinding{output.location + wanted.element, output.index};
    return {};
}

Value getProgramParameter(ContextState& gl, ProgramHandle handle, GLenum name) {
    const ProgramObject& program = programAsItIs(gl, handle);
    if (name == GL_DELETE_STATUS) return program.isMarkedForDeletion;
    if (name == GL_ATTACHED_SHADERS) return int(attachedShaders(program).size());
    if (name == GL_COMPLETION_STATUS_KHR && gl.has(Feature::ParallelShaderCompile)) {
        if (program.pendingLink) return program.pendingLink->isReady();
        return !program.isLinked || program.binary->executable->isReady();
    }
    programNamed(gl, handle);  // waits for the link
    if (name == GL_LINK_STATUS) return program.isLinked;
    if (name == GL_VALIDATE_STATUS) return program.isValidated;
    if (name == GL_ACTIVE_ATTRIBUTES) return int(program.interface().attributes.size());
    if (name == GL_ACTIVE_UNIFORMS) return int(program.interface().uniforms.size());
    std::optional<Value> answer;
    if (gl.has(Feature::Es3)) answer = es3ProgramParameter(program.interface(), name);
    if (!answer && gl.has(Feature::Native)) answer = esProgramParameter(gl, program, name);
    if (!answer) failEnum("name", name);
    return *answer;
}

ActiveInfo getActiveAttrib(ContextState& gl, ProgramHandle program, GLuint index) {
    const auto& attribute = activeAt(programNamed(gl, program).interface().attributes, index, "ACTIVE_ATTRIBUTES");
    return {attribute.name, attribute.type, std::max(attribute.length, 1)};
}

ActiveInfo getActiveUniform(ContextState& gl, ProgramHandle program, GLuint index) {
    const auto& uniform = activeAt(programNamed(gl, program).interface().uniforms, index, "ACTIVE_UNIFORMS");
    return {uniform.name, uniform.type, uniform.arraySize};
}

ActiveInfo getTransformFeedbackVarying(ContextState& gl, ProgramHandle program, GLuint index) {
    gl.require(Feature::Es3);
    const auto& varying =
        activeAt(programNamed(gl, program).interface().feedbackVaryings, index, "TRANSFORM_FEEDBACK_VARYINGS");
    return {varying.name, varying.type, varying.arraySize};
}

OnError<GLint, -1> getAttribLocation(ContextState& gl, ProgramHandle program, std::string_view name) {
    requireGlslName(gl, name);
    const ProgramInterface& interface = linkedBinary(gl, program).interface;
    if (isReservedName(gl, name)) return -1;
    const std::optional<ElementName> split = splitSubscript(name);
    for (const ActiveAttribute& attribute : interface.attributes) {
        if (attribute.name == name) return attribute.location;
        if (split && attribute.name == split->array && split->element < attribute.length)
            return attribute.location + split->element * basicTypeOf(attribute.type).columns;
    }
    return -1;
}

OnError<GLint, -1> getFragDataLocation(ContextState& gl, ProgramHandle program, std::string_view name) {
    gl.require(Feature::Es3);
    requireGlslName(gl, name);
    const std::optional<OutputBinding> output = findFragmentOutput(linkedBinary(gl, program).interface, name);
    return output ? output->location : -1;
}

UniformLocation getUniformLocation(ContextState& gl, ProgramHandle program, std::string_view name) {
    requireGlslName(gl, name);
    const ProgramBinary& binary = linkedBinary(gl, program);
    const int index = binary.findLocation(name);
    return index >= 0 ? UniformLocation(index, binary.link) : nullptr;
}

std::vector<GLuint> getUniformIndices(ContextState& gl, ProgramHandle handle, const std::vector<std::string>& names) {
    gl.require(Feature::Es3);
    const ProgramObject& program = programNamed(gl, handle);
    std::vector<GLuint> indices(names.size(), GL_INVALID_INDEX);
    for (size_t i = 0; i < names.size(); ++i) {
        requireGlslName(gl, names[i]);
        if (program.isLinked) indices[i] = program.binary->findUniform(names[i]).value_or(GL_INVALID_INDEX);
    }
    return indices;
}

Value getActiveUniforms(ContextState& gl, ProgramHandle handle, List<GLuint> indices, GLenum name) {
    gl.require(Feature::Es3);
    const std::vector<ActiveUniform>& uniforms = programNamed(gl, handle).interface().uniforms;
    const Value::Kind kind = uniformProperty(gl, ActiveUniform{}, name).kind();
    std::vector<double> numbers;
    for (const GLuint index : indices)
        numbers.push_back(uniformProperty(gl, activeAt(uniforms, index, "ACTIVE_UNIFORMS"), name)[0]);
    return Value(kind, numbers, true);
}

OnError<GLuint, GL_INVALID_INDEX> getUniformBlockIndex(ContextState& gl, ProgramHandle program, std::string_view name) {
    gl.require(Feature::Es3);
    requireGlslName(gl, name);
    const std::vector<ActiveUniformBlock>& blocks = programNamed(gl, program).interface().uniformBlocks;
    for (size_t i = 0; i < blocks.size(); ++i)
        if (blocks[i].name == name || withoutZeroSubscript(blocks[i].name) == name) return GLuint(i);
    return GL_INVALID_INDEX;
}

Value getActiveUniformBlockParameter(ContextState& gl, ProgramHandle handle, GLuint blockIndex, GLenum name) {
    gl.require(Feature::Es3);
    const ProgramObject& program = programWithBlocks(gl, handle);
    const ActiveUniformBlock& block = uniformBlockAt(program, blockIndex);
    if (name == GL_UNIFORM_BLOCK_NAME_LENGTH && gl.has(Feature::Native)) return lengthWithZero(block.name);
    switch (name) {
        case GL_UNIFORM_BLOCK_BINDING: return program.binary->blockBindings[blockIndex];
        case GL_UNIFORM_BLOCK_DATA_SIZE: return GLuint(block.bytes);
        case GL_UNIFORM_BLOCK_ACTIVE_UNIFORMS: return GLuint(block.uniforms.size());
        case GL_UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES: return {Value::Kind::Unsigned, block.uniforms, true};
        case GL_UNIFORM_BLOCK_REFERENCED_BY_VERTEX_SHADER: return block.inVertexShader;
        case GL_UNIFORM_BLOCK_REFERENCED_BY_FRAGMENT_SHADER: return block.inFragmentShader;
        default: failEnum("name", name);
    }
}

std::string getActiveUniformBlockName(ContextState& gl, ProgramHandle program, GLuint blockIndex) {
    gl.require(Feature::Es3);
    return uniformBlockAt(programWithBlocks(gl, program), blockIndex).name;
}

}  // namespace lanegl::core
