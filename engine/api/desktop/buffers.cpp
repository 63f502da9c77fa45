// Reading and mapping buffers.
#include "desktop/parts.hpp"
#include "gl/buffers/calls.hpp"

namespace lanegl::desktop {
namespace {

constexpr GLbitfield readAndWrite = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT;

// By their bits, less one.
constexpr std::array<GLenum, readAndWrite> accessNames = {GL_READ_ONLY, GL_WRITE_ONLY, GL_READ_WRITE};

void* mapBuffer(ContextState& gl, GLenum target, GLenum access) {
    const auto* name = std::ranges::find(accessNames, access);
    if (name == accessNames.end()) failEnum("access", access);
    return core::mapBufferRange(gl, target, 0, GLsizeiptr(boundBuffer(gl, target).size()),
                                name - accessNames.begin() + 1);
}

void getBufferSubData(ContextState& gl, GLenum target, GLintptr offset, GLsizeiptr size, void* data) {
    requireNotNegative("size", size);
    core::getBufferSubData(gl, target, offset, std::span(static_cast<std::byte*>(data), size));
}

Value getBufferParameter(ContextState& gl, GLenum target, GLenum name) {
    if (name == GL_BUFFER_ACCESS) return accessNames[(boundBuffer(gl, target).latestAccess & readAndWrite) - 1];
    return core::getBufferParameter(gl, target, name);
}

}  // namespace

std::vector<EntryPoint> bufferEntryPoints() {
    return {
        LANEGL_ENTRY(glGetBufferParameteri64v, storeAnswer<getBufferParameter, GLint64>),
        LANEGL_ENTRY(glGetBufferParameteriv, storeAnswer<getBufferParameter, GLint>),
        LANEGL_ENTRY(glGetBufferSubData, getBufferSubData),
        LANEGL_ENTRY(glMapBuffer, mapBuffer),
    };
}

}  // namespace lanegl::desktop
