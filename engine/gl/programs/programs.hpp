#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gl/context/names.hpp"
#include "gl/programs/program_binary.hpp"
#include "shader/compiler.hpp"

namespace lanegl {
class CachedShader;
}

namespace lanegl::core {

struct ContextState;

// Shaders and programs share one table of names, and keep theirs after deletion for as long as they are in use.
struct ShaderOrProgram : Object {
    int uses = 0;  // by programs that it is attached to, or contexts that it is current in
    bool isMarkedForDeletion = false;
};

struct ShaderObject : ShaderOrProgram {
    using Handle = ShaderHandle;

    Stage stage = Stage::Vertex;
    std::string source;
    Reservation sourceReservation;
    std::shared_ptr<const CachedShader> compiled;  // the latest compilation, which may be under way

    // Both wait for it.
    bool isCompiled() const;
    std::string log() const;
};

struct ProgramObject : ShaderOrProgram {
    using Handle = ProgramHandle;

    std::vector<std::shared_ptr<ShaderObject>> shaders;  // sorted by stage
    LinkOptions options;
    std::string log;
    Reservation shadersReservation, bindingsReservation, varyingsReservation, logReservation;
    // The latest link, until a call needs its result. Until then the fields below, and the log, are the previous one's.
    std::shared_ptr<const Executable> pendingLink;
    bool isLinked = false, isValidated = false, hasBinaryHint = false;
    // Of the latest link to succeed. After a later one fails, OpenGL ES goes on drawing with it.
    std::shared_ptr<ProgramBinary> binary;

    // What queries see: nothing at all unless the latest link succeeded.
    const ProgramInterface& interface() const;
};

// INVALID_VALUE if there is no such object, INVALID_OPERATION if it is of the other kind or another context.
ShaderObject& shaderNamed(ContextState& gl, ShaderHandle handle);
ProgramObject& programNamed(ContextState& gl, ProgramHandle handle);
// The same, without waiting for a pending link.
ProgramObject& programAsItIs(ContextState& gl, ProgramHandle handle);

ShaderHandle createShaderOf(ContextState& gl, Stage stage);
// compileShader, which takes desktop GLSL too unless `desktop` is null.
void compileShaderWith(ContextState& gl, ShaderObject& shader, const DesktopFrontEnd* desktop);

// Counts one more name that the program has a location for.
void reserveBinding(ProgramObject& program, std::string_view name);

// INVALID_OPERATION unless the program's latest link succeeded.
ProgramBinary& linkedBinary(ContextState& gl, ProgramHandle handle);

// What draws and uniform calls work on. INVALID_OPERATION if there is none.
ProgramBinary& currentBinary(const ContextState& gl);

void setCurrentProgram(ContextState& gl, std::shared_ptr<ProgramObject> program);

std::vector<ShaderHandle> attachedShaders(const ProgramObject& program);

// INVALID_VALUE if the program has no such block.
const ActiveUniformBlock& uniformBlockAt(const ProgramObject& program, GLuint index);

// The output that a name such as "color" or "colors[1]" is in, with the location of that element.
std::optional<OutputBinding> findFragmentOutput(const ProgramInterface& interface, std::string_view name);

// In WebGL, INVALID_VALUE if the name is too long or has a character that GLSL lacks.
void requireGlslName(const ContextState& gl, std::string_view name);
bool isReservedName(const ContextState& gl, std::string_view name);

// A length as OpenGL ES reports it: with the final zero, or 0 for no text.
inline int lengthWithZero(std::string_view text) { return text.empty() ? 0 : int(text.size()) + 1; }

}  // namespace lanegl::core
