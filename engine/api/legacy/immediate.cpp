#include "legacy/immediate.hpp"

#include "legacy/drawing.hpp"
#include "legacy/planning.hpp"

namespace lanegl::legacy {
namespace {

constexpr uint32_t verticesOfFullBatch = 16 << 10;

}  // namespace

void beginPrimitive(LegacyState& gl, GLenum mode) {
    requireNoOpenPrimitive(gl);
    if (mode > GL_POLYGON) failEnum("mode", mode);
    if (gl.batchHoldsBitmaps || !gl.batch.takes(mode)) drawBatch(gl);
    requireFixedFunction(gl, "glBegin");
    gl.batch.begin(mode);
}

void setCurrent(LegacyState& gl, int attribute, const Vec4& value) {
    Vec4& current = gl.fixed.current[attribute];
    if (!gl.batch.isEmpty() && !gl.batchHoldsBitmaps && value != current) gl.batch.addAttribute(attribute, current);
    current = value;
    if (attribute == colorAttribute) gl.fixed.lighting.track(value);
}

// Outside a primitive, what it does is undefined.
void emitVertex(LegacyState& gl, const Vec4& position) {
    if (gl.batch.openMode) gl.batch.addVertex(position, gl.fixed.current);
}

void endPrimitive(LegacyState& gl) {
    if (!gl.batch.openMode) fail(GL_INVALID_OPERATION, "there has been no glBegin");
    gl.batch.end();
    drawBatchIfFull(gl);
}

VertexArrayObject& arraysOf(LegacyState& gl, const VertexBatch& batch) {
    VertexArrayObject& arrays = gl.batchArrays;
    arrays.enabled = batch.attributes();
    arrays.input.invalidate();
    for (int attribute = 0; attribute < attributeCount; ++attribute) {
        if (!hasBit(arrays.enabled, attribute)) continue;
        arrays.attributes[attribute] =
            makeAttributeArray(gl, nullptr, {GL_FLOAT, batch.componentsOf(attribute)}, sizeof(Vec4),
                               reinterpret_cast<GLintptr>(batch.values(attribute).data()));
    }
    return arrays;
}

// A failure is that of the calls that filled the batch, and must not stop the one that has it drawn.
void drawBatch(LegacyState& gl) {
    const bool holdsBitmaps = std::exchange(gl.batchHoldsBitmaps, false);
    try {
        if (const PrimitiveList& primitives = gl.batch.primitives; !primitives.indices.empty()) {
            VertexArrayObject& arrays = arraysOf(gl, gl.batch);
            holdsBitmaps ? drawInWindow(gl, planWindowDraw(gl), arrays, primitives)
                         : drawPrimitives(gl, arrays, primitives);
        }
        gl.batch.clear();
    } catch (...) {
        gl.batch.clear();
        Call(gl, holdsBitmaps ? "glBitmap" : "glEnd").recordException();
    }
}

void drawBatchIfFull(LegacyState& gl) {
    if (gl.batch.vertexCount() >= verticesOfFullBatch) drawBatch(gl);
}

}  // namespace lanegl::legacy
