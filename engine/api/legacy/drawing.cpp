#include "legacy/drawing.hpp"

#include "gl/draw/calls.hpp"
#include "legacy/planning.hpp"
#include "legacy/program_cache.hpp"
#include "legacy/refusals.hpp"

namespace lanegl::legacy {
namespace {

// Gives draws another rasterization state for as long as it lives.
class ScopedRaster {
public:
    explicit ScopedRaster(LegacyState& gl) : gl(gl), outer(gl.render.raster) {}
    ~ScopedRaster() { edit() = outer; }
    ScopedRaster(const ScopedRaster&) = delete;
    ScopedRaster& operator=(const ScopedRaster&) = delete;

    RasterState& edit() const { return gl.editRender().raster; }

private:
    LegacyState& gl;
    const RasterState outer;
};

void drawFromMemory(const PlannedDraws& draws, GLenum mode, const CountedVector<uint32_t>& indices,
                    std::span<const IndexRun> runs) {
    draws.drawRuns(mode, GL_UNSIGNED_INT, reinterpret_cast<GLintptr>(indices.data()), runs);
}

}  // namespace

void requireCoreDraw(const LegacyState& gl, const char* call) {
    if (!gl.program) refuse(std::string(call) + " with no program in use");
    if (gl.fixed.alphaTest.isOn) refuse("GL_ALPHA_TEST with a program in use");
    const VertexArrayObject& array = *gl.vertices.array;
    // Generic attribute 0 takes precedence.
    if (&array == &gl.vertices.defaultArray && hasBit(gl.clientArrays.enabled & ~array.enabled, positionAttribute))
        refuse("GL_VERTEX_ARRAY with a program in use");
}

void requireFixedFunction(LegacyState& gl, const char* call) {
    if (gl.program) refuse(std::string(call) + " with a program in use");
    drawTarget(gl);
}

// The packet stays valid for the next draw with the same program. No other draw gets to see it, since glUseProgram
// invalidates it, and the core's own draws are refused until then.
PlannedDraws::PlannedDraws(LegacyState& gl, const DrawPlan& plan, VertexArrayObject& arrays)
    : gl(gl),
      isFlat(plan.key.isFlat),
      program(gl.program, gl.programs->prepare(gl, plan)),
      array(gl.vertices.array, &arrays) {}

void PlannedDraws::drawRuns(GLenum mode, GLenum indexType, GLintptr indices, std::span<const IndexRun> runs) const {
    if (isFlat && gl.render.raster.firstVertexProvokes)
        refuse("GL_FIRST_VERTEX_CONVENTION with flat shading of glBegin's primitives, quads or polygons");
    const ScopedValue noRestart(gl.vertices.restartsPrimitives, false);
    const ScopedValue noChosenRestart(gl.vertices.restartsAtChosenIndex, false);
    for (const IndexRun& run : runs) {
        std::optional<ScopedRaster> outline;
        if (run.boundaryEdges != allEdges) outline.emplace(gl).edit().boundaryEdges = run.boundaryEdges;
        const size_t offset = run.first * (indexType == GL_UNSIGNED_SHORT ? 2 : 4);
        core::drawElements(gl, mode, GLsizei(run.count), indexType, indices + GLintptr(offset));
    }
}

void drawPrimitives(LegacyState& gl, VertexArrayObject& arrays, const PrimitiveList& primitives) {
    const PlannedDraws draws(gl, planDraw(gl, arrays), arrays);
    if (!isUnfilled(gl) || !primitives.hasInnerEdges())
        return drawFromMemory(draws, primitives.mode, primitives.indices, {{{0, primitives.indices.size()}}});
    CountedVector<uint32_t> sorted;
    const std::vector<IndexRun> runs = primitives.sortByBoundary(sorted);
    drawFromMemory(draws, GL_TRIANGLES, sorted, runs);
}

void drawInWindow(LegacyState& gl, const DrawPlan& plan, VertexArrayObject& arrays, const PrimitiveList& triangles) {
    const RenderTarget& target = drawTarget(gl);
    const ScopedRaster scope(gl);
    RasterState& raster = scope.edit();
    raster.viewport = {0, 0, target.width, target.height};
    raster.depthNear = 0;
    raster.depthFar = 1;
    raster.depthIsZeroToOne = true;
    raster.originIsUpperLeft = raster.cull = raster.offsetsFill = raster.smoothsPolygons = false;
    raster.frontFace = GL_CCW;
    raster.polygonMode = GL_FILL;
    drawFromMemory(PlannedDraws(gl, plan, arrays), GL_TRIANGLES, triangles.indices, {{{0, triangles.indices.size()}}});
}

}  // namespace lanegl::legacy
