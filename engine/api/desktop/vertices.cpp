// Vertex input and draws.
#include "desktop/parts.hpp"
#include "gl/draw/calls.hpp"

namespace lanegl::desktop {
namespace {

void primitiveRestartIndex(ContextState& gl, GLuint index) { gl.vertices.restartIndex = index; }

void drawInstancesFromBase(ContextState& gl, GLenum mode, GLsizei count, GLenum type, GLintptr offset,
                           GLsizei instances, GLint baseVertex) {
    const DrawRange range = {offset, count, instances, baseVertex};
    core::drawIndexedRanges(gl, mode, type, {&range, 1});
}

void drawFromBase(ContextState& gl, GLenum mode, GLsizei count, GLenum type, GLintptr offset, GLint baseVertex) {
    drawInstancesFromBase(gl, mode, count, type, offset, 1, baseVertex);
}

void drawRangeFromBase(ContextState& gl, GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type,
                       GLintptr offset, GLint baseVertex) {
    if (end < start) fail(GL_INVALID_VALUE, "end is ", end, ", but must not be below start, ", start);
    drawFromBase(gl, mode, count, type, offset, baseVertex);
}

void multiDrawFromBases(ContextState& gl, GLenum mode, const GLsizei* counts, GLenum type, const void* const* indices,
                        GLsizei draws, const GLint* baseVertices) {
    std::vector<DrawRange> ranges = indexedRanges(counts, indices, draws);
    for (size_t i = 0; baseVertices && i < ranges.size(); ++i) ranges[i].baseVertex = baseVertices[i];
    core::drawIndexedRanges(gl, mode, type, ranges);
}

}  // namespace

bool* vertexCapability(ContextState& gl, GLenum capability) {
    return capability == GL_PRIMITIVE_RESTART ? &gl.vertices.restartsAtChosenIndex : nullptr;
}

OptionalValue vertexParameter(ContextState& gl, GLenum name) {
    if (name == GL_PRIMITIVE_RESTART_INDEX) return gl.vertices.restartIndex;
    if (name == GL_TEXTURE_BUFFER) return handleOf(gl.buffers.texture);
    return {};
}

std::vector<EntryPoint> vertexEntryPoints() {
    return {
        LANEGL_ENTRY(glDrawElementsBaseVertex, drawFromBase),
        LANEGL_ENTRY(glDrawElementsInstancedBaseVertex, drawInstancesFromBase),
        LANEGL_ENTRY(glDrawRangeElementsBaseVertex, drawRangeFromBase),
        LANEGL_ENTRY(glGetVertexAttribdv, storeAnswer<core::getVertexAttrib, GLdouble>),
        LANEGL_ENTRY(glMultiDrawElementsBaseVertex, multiDrawFromBases),
        LANEGL_ENTRY(glPrimitiveRestartIndex, primitiveRestartIndex),
    };
}

}  // namespace lanegl::desktop
