// What glBegin, glEnd and the calls between them do when they are executed. Primitives wait in the context's batch
// until some other call needs them drawn.
#pragma once

#include "legacy/legacy_state.hpp"

namespace lanegl::legacy {

void beginPrimitive(LegacyState& gl, GLenum mode);
void setCurrent(LegacyState& gl, int attribute, const Vec4& value);
void emitVertex(LegacyState& gl, const Vec4& position);
void endPrimitive(LegacyState& gl);

// INVALID_OPERATION between glBegin and glEnd.
inline void requireNoOpenPrimitive(const LegacyState& gl) {
    if (gl.batch.openMode) fail(GL_INVALID_OPERATION, "this call is not allowed between glBegin and glEnd");
}

// Valid until the next call, or a change to the batch.
VertexArrayObject& arraysOf(LegacyState& gl, const VertexBatch& batch);

void drawBatch(LegacyState& gl);
// Draws it if it is large enough that waiting would gain nothing.
void drawBatchIfFull(LegacyState& gl);

// What a call does before it changes state or draws.
inline void settle(LegacyState& gl) {
    requireNoOpenPrimitive(gl);
    if (!gl.batch.isEmpty()) drawBatch(gl);
}

}  // namespace lanegl::legacy
