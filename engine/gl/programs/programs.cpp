// Program objects, and the lifetime that they share with shaders.
#include "gl/programs/programs.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "gl/context/context_state.hpp"
#include "gl/programs/calls.hpp"
#include "shader/cache/cached_shader.hpp"

namespace lanegl::core {
namespace {

template <class T>
T* findAs(ContextState& gl, typename T::Handle handle) {
    return dynamic_cast<T*>(gl.group->shadersAndPrograms.find(handle));
}

template <class T>
T& namedAs(ContextState& gl, typename T::Handle handle, const char* noun) {
    if (T* object = findAs<T>(gl, handle)) return *object;
    gl.group->shadersAndPrograms.requireOwned(handle.id);
    if (gl.group->shadersAndPrograms.find(handle))
        fail(GL_INVALID_OPERATION, "object ", handle.id.name, " is not a ", noun);
    if (!handle) fail(GL_INVALID_VALUE, "the ", noun, " must not be null");
    fail(GL_INVALID_VALUE, noun, " ", handle.id.name, " does not exist, or has been deleted");
}

template <class T>
std::shared_ptr<T> shared(ContextState& gl, const T& object) {
    return std::static_pointer_cast<T>(gl.group->shadersAndPrograms.get(handleOf(&object)));
}

// WebGL lets an object be deleted twice.
bool isNothingToDelete(ContextState& gl, ObjectId id) {
    gl.group->shadersAndPrograms.requireOwned(id);
    return id.name == 0 || (gl.follows(rule::objectsAreHandles) && !gl.group->shadersAndPrograms.findObject(id));
}

void release(ContextState& gl, ShaderOrProgram& object);

void deleteIfUnused(ContextState& gl, ShaderOrProgram& object) {
    if (!object.isMarkedForDeletion || object.uses > 0) return;
    if (auto* program = dynamic_cast<ProgramObject*>(&object))
        for (const std::shared_ptr<ShaderObject>& shader : std::exchange(program->shaders, {})) release(gl, *shader);
    gl.group->shadersAndPrograms.remove(ProgramHandle(object.id));
}

void release(ContextState& gl, ShaderOrProgram& object) {
    --object.uses;
    deleteIfUnused(gl, object);
}

void markForDeletion(ContextState& gl, ShaderOrProgram& object) {
    object.isMarkedForDeletion = true;
    deleteIfUnused(gl, object);
}

// The log of a program that lacks a stage that it needs, or null.
const char* findLack(const ContextState& gl, const ProgramObject& program) {
    const auto has = [&](Stage stage) { return std::ranges::count(program.shaders, stage, &ShaderObject::stage) > 0; };
    if (!has(Stage::Vertex) && (program.shaders.empty() || !gl.follows(rule::optionalVertexShader))) {
        return gl.has(Feature::Legacy)
                   ? "No vertex shader is attached, and the fixed-function stage cannot feed shaders.\n"
                   : "No vertex shader is attached.\n";
    }
    if (!has(Stage::Fragment) && !gl.follows(rule::optionalFragmentShader)) return "No fragment shader is attached.\n";
    return nullptr;
}

// What a link works on. Later calls on the program and its shaders do not change it.
class LinkInputs {
public:
    LinkInputs(const ContextState& gl, const ProgramObject& program)
        : reservation(program.bindingsReservation.size() + program.varyingsReservation.size()),
          options(program.options),
          lack(findLack(gl, program)) {
        for (const std::shared_ptr<ShaderObject>& shader : program.shaders)
            shaders.push_back({shader->stage, shader->compiled});
    }

    LinkResult link() const {
        if (lack) return {.log = lack};
        // A background thread has most likely begun on the first shader, so this one takes the last.
        shaders.back().isCompiled();
        std::vector<const CachedShader*> compiled;
        for (const Attached& shader : shaders) {
            if (!shader.isCompiled())
                return {.log = std::string("The ") + nameOf(shader.stage) +
                               " shader has not been compiled successfully.\n"};
            compiled.push_back(shader.compiled.get());
        }
        return CachedShader::link(compiled, options);
    }

private:
    struct Attached {
        Stage stage;
        std::shared_ptr<const CachedShader> compiled;  // null if it never was

        bool isCompiled() const { return compiled && compiled->isValid(); }
    };

    Reservation reservation;
    LinkOptions options;
    const char* lack;
    std::vector<Attached> shaders;
};

// If there is no memory for the result, the program stays as it was before linkProgram.
void finishLink(const ContextState& gl, ProgramObject& program) {
    const std::shared_ptr<const Executable> link = std::exchange(program.pendingLink, nullptr);
    const Reservation::Scope scope(gl.group->shaderMemory);
    program.logReservation.raiseTo(link->log().size());
    std::string log = link->log();
    if (link->isLinked()) program.binary = std::make_shared<ProgramBinary>(link);
    program.isLinked = link->isLinked();
    program.isValidated = false;
    program.log = std::move(log);
}

// With the spare capacity of the list, and a link's copy of it.
constexpr size_t bytesPerAttachment = 64;

size_t bytesToKeep(std::string_view name) { return name.size() + 128; }

bool isGlslCharacter(char c) {
    if (c >= '\t' && c <= '\r') return true;
    return c >= ' ' && c <= '~' && std::string_view("\"$'@\\`").find(c) == std::string_view::npos;
}

}  // namespace

const ProgramInterface& ProgramObject::interface() const {
    static const ProgramInterface nothing;
    return isLinked ? binary->interface : nothing;
}

ShaderObject& shaderNamed(ContextState& gl, ShaderHandle handle) { return namedAs<ShaderObject>(gl, handle, "shader"); }

ProgramObject& programAsItIs(ContextState& gl, ProgramHandle handle) {
    return namedAs<ProgramObject>(gl, handle, "program");
}

ProgramObject& programNamed(ContextState& gl, ProgramHandle handle) {
    ProgramObject& program = programAsItIs(gl, handle);
    if (program.pendingLink) finishLink(gl, program);
    return program;
}

ProgramBinary& linkedBinary(ContextState& gl, ProgramHandle handle) {
    const ProgramObject& program = programNamed(gl, handle);
    if (!program.isLinked) fail(GL_INVALID_OPERATION, "the program has not been linked successfully");
    return *program.binary;
}

ProgramBinary& currentBinary(const ContextState& gl) {
    if (!gl.program) fail(GL_INVALID_OPERATION, "no program is in use");
    if (gl.program->pendingLink) [[unlikely]]
        finishLink(gl, *gl.program);
    if (!gl.program->isLinked && gl.follows(rule::failedLinkDropsBinary))
        fail(GL_INVALID_OPERATION, "the latest link of the program in use failed");
    return *gl.program->binary;
}

void setCurrentProgram(ContextState& gl, std::shared_ptr<ProgramObject> program) {
    gl.packet.invalidate();
    if (program) ++program->uses;
    if (const auto previous = std::exchange(gl.program, std::move(program))) release(gl, *previous);
}

void reserveBinding(ProgramObject& program, std::string_view name) {
    program.bindingsReservation.raiseTo(program.bindingsReservation.size() + bytesToKeep(name));
}

void requireGlslName(const ContextState& gl, std::string_view name) {
    if (name.size() > gl.dialect.maxNameLength)
        fail(GL_INVALID_VALUE, "name has ", name.size(), " characters, but the limit is ", gl.dialect.maxNameLength);
    if (gl.follows(rule::restrictedNames) && !std::ranges::all_of(name, isGlslCharacter))
        fail(GL_INVALID_VALUE, "name has a character that GLSL does not allow");
}

bool isReservedName(const ContextState& gl, std::string_view name) {
    return name.starts_with("gl_") ||
           (gl.follows(rule::restrictedNames) && (name.starts_with("webgl_") || name.starts_with("_webgl_")));
}

void deleteShader(ContextState& gl, ShaderHandle shader) {
    if (!isNothingToDelete(gl, shader.id)) markForDeletion(gl, shaderNamed(gl, shader));
}

bool isShader(ContextState& gl, ShaderHandle shader) { return findAs<ShaderObject>(gl, shader) != nullptr; }

ProgramHandle createProgram(ContextState& gl) { return handleOf(gl.group->shadersAndPrograms.create<ProgramObject>()); }

void deleteProgram(ContextState& gl, ProgramHandle program) {
    if (!isNothingToDelete(gl, program.id)) markForDeletion(gl, programAsItIs(gl, program));
}

bool isProgram(ContextState& gl, ProgramHandle program) { return findAs<ProgramObject>(gl, program) != nullptr; }

void attachShader(ContextState& gl, ProgramHandle programHandle, ShaderHandle shaderHandle) {
    ProgramObject& program = programAsItIs(gl, programHandle);
    ShaderObject& shader = shaderNamed(gl, shaderHandle);
    const auto sameStage = std::ranges::equal_range(program.shaders, shader.stage, {}, &ShaderObject::stage);
    if (!sameStage.empty() && !gl.follows(rule::severalShadersOfAStage))
        fail(GL_INVALID_OPERATION, "the program already has a shader of this type");
    const std::shared_ptr<ShaderObject> attached = shared(gl, shader);
    if (std::ranges::count(sameStage, attached)) fail(GL_INVALID_OPERATION, "the shader is already attached");
    program.shadersReservation.raiseTo((program.shaders.size() + 1) * bytesPerAttachment);
    program.shaders.insert(sameStage.end(), attached);
    ++shader.uses;
}

void detachShader(ContextState& gl, ProgramHandle programHandle, ShaderHandle shaderHandle) {
    ProgramObject& program = programAsItIs(gl, programHandle);
    const std::shared_ptr<ShaderObject> shader = shared(gl, shaderNamed(gl, shaderHandle));
    if (std::erase(program.shaders, shader) == 0)
        fail(GL_INVALID_OPERATION, "the shader is not attached to the program");
    release(gl, *shader);
}

void bindAttribLocation(ContextState& gl, ProgramHandle handle, GLuint index, std::string_view name) {
    ProgramObject& program = programAsItIs(gl, handle);
    requireBelow("index", index, "MAX_VERTEX_ATTRIBS", maxVertexAttribs);
    requireGlslName(gl, name);
    if (isReservedName(gl, name)) fail(GL_INVALID_OPERATION, "name starts with a reserved prefix");
    auto& bindings = program.options.attributeBindings;
    if (!bindings.contains(std::string(name))) reserveBinding(program, name);
    bindings[std::string(name)] = int(index);
}

void requireVaryingsFit(int64_t count, GLenum bufferMode) {
    if (bufferMode == GL_SEPARATE_ATTRIBS && count > maxFeedbackBuffers)
        fail(GL_INVALID_VALUE, "there are ", count, " varyings, but MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS is ",
             maxFeedbackBuffers);
}

void transformFeedbackVaryings(ContextState& gl, ProgramHandle handle, const std::vector<std::string>& varyings,
                               GLenum bufferMode) {
    gl.require(Feature::Es3);
    ProgramObject& program = programAsItIs(gl, handle);
    requireOneOf("bufferMode", bufferMode, GL_INTERLEAVED_ATTRIBS, GL_SEPARATE_ATTRIBS);
    requireVaryingsFit(std::ssize(varyings), bufferMode);
    Reservation reservation(
        std::transform_reduce(varyings.begin(), varyings.end(), size_t(0), std::plus(), bytesToKeep));
    program.options.feedbackVaryings = std::vector(varyings);
    program.varyingsReservation = std::move(reservation);
    program.options.feedbackInterleaved = bufferMode == GL_INTERLEAVED_ATTRIBS;
}

void linkProgram(ContextState& gl, ProgramHandle handle) {
    gl.noteObjectChange();
    ProgramObject& program = programAsItIs(gl, handle);
    // If this link fails, a context that uses the program goes on with the one before.
    if (program.pendingLink && program.uses > 0) finishLink(gl, program);
    if (program.binary && program.binary->isRecording())
        fail(GL_INVALID_OPERATION, "an active transform feedback is using the program");
    const Renderer& renderer = gl.renderer();
    const Reservation::Scope scope(gl.group->shaderMemory);
    program.pendingLink =
        std::make_shared<Executable>([inputs = std::make_shared<LinkInputs>(gl, program)] { return inputs->link(); },
                                     renderer.isa(), renderer.workers());
}

void validateProgram(ContextState& gl, ProgramHandle handle) {
    ProgramObject& program = programNamed(gl, handle);
    const std::optional<int> unit = program.isLinked ? program.binary->conflictingUnit() : std::nullopt;
    program.isValidated = program.isLinked && !unit;
    if (program.isLinked)
        program.log = unit ? "Samplers of different types use texture unit " + std::to_string(*unit) + ".\n" : "";
}

void useProgram(ContextState& gl, ProgramHandle handle) {
    if (gl.feedback.bound->isRecording())
        fail(GL_INVALID_OPERATION, "the program cannot change while transform feedback is active and not paused");
    if (!handle) return setCurrentProgram(gl, nullptr);
    const ProgramObject* found = findAs<ProgramObject>(gl, handle);
    gl.group->shadersAndPrograms.requireOwned(handle.id);
    if (gl.follows(rule::objectsAreHandles) && (!found || found->isMarkedForDeletion))
        fail(GL_INVALID_OPERATION, "the program has been deleted");
    linkedBinary(gl, handle);
    setCurrentProgram(gl, shared(gl, *found));
}

std::vector<ShaderHandle> getAttachedShaders(ContextState& gl, ProgramHandle program) {
    return attachedShaders(programAsItIs(gl, program));
}

std::vector<ShaderHandle> attachedShaders(const ProgramObject& program) {
    std::vector<ShaderHandle> handles;
    handles.reserve(program.shaders.size());
    for (const std::shared_ptr<ShaderObject>& shader : program.shaders) handles.push_back(handleOf(shader));
    return handles;
}

std::string getProgramInfoLog(ContextState& gl, ProgramHandle program) { return programNamed(gl, program).log; }

}  // namespace lanegl::core
