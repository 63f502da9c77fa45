// Draws through the core, with a generated program and the layer's own vertex arrays bound for the moment.
#pragma once

#include <span>

#include "legacy/draw_plan.hpp"
#include "legacy/legacy_state.hpp"
#include "legacy/scoped_value.hpp"

namespace lanegl::legacy {

// Whether a draw may go to the core as it is: a program is in use, and nothing legacy would bear on it.
inline bool suitsCoreDraw(const LegacyState& gl) {
    return gl.program && !gl.fixed.alphaTest.isOn && !hasBit(gl.clientArrays.enabled, positionAttribute);
}
// These refuse the named call if it would mix the two pipelines. The second also refuses an incomplete framebuffer.
void requireCoreDraw(const LegacyState& gl, const char* call);
void requireFixedFunction(LegacyState& gl, const char* call);

// While one lives, the core's draws follow the plan.
class PlannedDraws {
public:
    PlannedDraws(LegacyState& gl, const DrawPlan& plan, VertexArrayObject& arrays);

    // For indices that a PrimitiveList made. They start at an offset in the arrays' index buffer, or at an address.
    void drawRuns(GLenum mode, GLenum indexType, GLintptr indices, std::span<const IndexRun> runs) const;

private:
    LegacyState& gl;
    const bool isFlat;
    ScopedValue<std::shared_ptr<ProgramObject>> program;
    ScopedValue<VertexArrayObject*> array;
};

inline bool isUnfilled(const LegacyState& gl) { return gl.render.raster.polygonMode != GL_FILL; }

// The arrays must have no index buffer.
void drawPrimitives(LegacyState& gl, VertexArrayObject& arrays, const PrimitiveList& primitives);

// Triangles in window coordinates, which no state of the geometry's affects.
void drawInWindow(LegacyState& gl, const DrawPlan& plan, VertexArrayObject& arrays, const PrimitiveList& triangles);

}  // namespace lanegl::legacy
