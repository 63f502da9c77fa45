// Draws and clears.
#include "fuzz/api/caller.hpp"

namespace lanegl::test {
namespace {

// Few are huge, since one that is drawn uses up the time limit and ends the sequence.
int count(Caller& c, int end) { return c.below(8) == 7 ? c.number(end) : c.below(end); }

GLenum indexType(Caller& c) { return c.enumerant({c.UNSIGNED_SHORT, c.UNSIGNED_BYTE, c.UNSIGNED_INT}); }

GLintptr indexOffset(Caller& c) {
    const GLintptr offset = c.offset();
    return c.es && c.gl.getParameter(c.ELEMENT_ARRAY_BUFFER_BINDING) == nullptr ? 0 : offset;
}

// The arrays are long enough for any index of one byte, and are withdrawn afterwards.
void drawFromClientMemory(Caller& c) {
    if (!c.es) return;
    const WebGLBuffer bound = c.gl.getParameter(c.ARRAY_BUFFER_BINDING);
    c.gl.bindBuffer(c.ARRAY_BUFFER, nullptr);
    const auto address = [&](size_t size) { return reinterpret_cast<GLintptr>(c.data(size).data); };
    for (const GLuint location : {0, 1}) {
        const int stride = 1 + c.below(40);
        c.gl.vertexAttribPointer(location, 4, c.FLOAT, false, stride, address(255 * stride + 16));
    }
    const int indices = c.below(40);
    const bool hasIndexBuffer = c.gl.getParameter(c.ELEMENT_ARRAY_BUFFER_BINDING) != nullptr;
    c.beforeDraw();
    if (c.flag())
        c.gl.drawArrays(c.mode(), c.below(200), indices);
    else
        c.gl.drawElements(c.mode(), indices, c.UNSIGNED_BYTE, hasIndexBuffer ? c.offset() : address(indices));
    c.gl.bindBuffer(c.ARRAY_BUFFER, bound);
    for (const GLuint location : {0, 1}) c.gl.vertexAttribPointer(location, 4, c.FLOAT, false, 0, 0);
}

void clearOneBuffer(Caller& c) {
    switch (c.below(3)) {
        case 0:
            return c.gl.clearBufferfv(c.enumerant({c.COLOR, c.DEPTH}), c.number(2),
                                      {c.real(), c.real(), c.real(), c.real()});
        case 1: return c.gl.clearBufferiv(c.enumerant({c.COLOR, c.STENCIL}), c.number(2), {c.number(9), 1, -2, 3});
        default: return c.gl.clearBufferfi(c.DEPTH_STENCIL, c.number(1), c.real(), c.number(4));
    }
}

constexpr Step steps[] = {
    [](Caller& c) { c.beforeDraw(), c.gl.drawArrays(c.mode(), c.number(64), count(c, 64)); },
    [](Caller& c) { c.beforeDraw(), c.gl.drawArrays(c.mode(), c.number(64), count(c, 64)); },
    [](Caller& c) { c.beforeDraw(), c.gl.drawArraysInstanced(c.mode(), c.number(64), count(c, 24), count(c, 6)); },
    [](Caller& c) { c.beforeDraw(), c.gl.drawElements(c.mode(), count(c, 64), indexType(c), indexOffset(c)); },
    [](Caller& c) {
        c.beforeDraw();
        c.gl.drawElementsInstanced(c.mode(), count(c, 24), indexType(c), indexOffset(c), count(c, 6));
    },
    [](Caller& c) {
        c.beforeDraw();
        c.gl.drawRangeElements(c.mode(), c.number(4), c.number(64), count(c, 64), indexType(c), indexOffset(c));
    },
    [](Caller& c) {
        c.beforeDraw();
        c.gl.multiDrawArraysInstanced(c.mode(), {c.number(64), c.number(64)}, {count(c, 12), count(c, 12)},
                                      {count(c, 3), count(c, 3)});
    },
    drawFromClientMemory,
    [](Caller& c) { c.gl.clear(c.oneOf({c.COLOR_BUFFER_BIT, c.DEPTH_BUFFER_BIT, c.STENCIL_BUFFER_BIT, 0x4500u})); },
    clearOneBuffer,
};

}  // namespace

std::span<const Step> drawSteps() { return steps; }

}  // namespace lanegl::test
