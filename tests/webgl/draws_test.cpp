// What draws refuse, and which vertices they fetch.
#include <limits>

#include "session.hpp"

namespace lanegl::test {
namespace {

using Sums = std::array<int, 2>;

TEST_CASE("draws check their arguments", "[draws]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    t.enable("ANGLE_instanced_arrays");
    t.useAdder();
    makeBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, std::array<uint16_t, 4>{});
    CHECK_ERROR(INVALID_ENUM, gl.drawArrays(7, 0, 0));
    CHECK_ERROR(INVALID_VALUE, gl.drawArrays(gl.POINTS, -1, 0));
    CHECK_ERROR(INVALID_VALUE, gl.drawArrays(gl.POINTS, 0, -1));
    CHECK_ERROR(INVALID_VALUE, gl.drawArraysInstanced(gl.POINTS, 0, 1, -1));
    CHECK_ERROR(INVALID_VALUE, gl.drawElements(gl.POINTS, -1, gl.UNSIGNED_SHORT, 0));
    CHECK_ERROR(INVALID_ENUM, gl.drawElements(gl.POINTS, 1, gl.SHORT, 0));
    CHECK_ERROR(INVALID_OPERATION, gl.drawArraysInstanced(gl.POINTS, 0, 1 << 20, (1 << 12) + 1));
    if (t.isNewer) CHECK_ERROR(INVALID_VALUE, gl.drawRangeElements(gl.POINTS, 2, 1, 1, gl.UNSIGNED_SHORT, 0));
    if (t.api == WebGl1) CHECK_ERROR(INVALID_ENUM, gl.drawElements(gl.POINTS, 1, gl.UNSIGNED_INT, 0));
}

TEST_CASE("WebGL's indices lie in a buffer, aligned and whole", "[draws]") {
    Session t(GENERATE(from_range(webGlApis)));
    Context& gl = t.gl;
    t.useAdder();
    CHECK_ERROR(INVALID_OPERATION, gl.drawElements(gl.POINTS, 0, gl.UNSIGNED_SHORT, 0));
    makeBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, std::array<uint16_t, 4>{});
    CHECK_ERROR(NO_ERROR, gl.drawElements(gl.POINTS, 3, gl.UNSIGNED_SHORT, 2));
    CHECK_ERROR(NO_ERROR, gl.drawElements(gl.POINTS, 0, gl.UNSIGNED_SHORT, 200));
    CHECK_ERROR(INVALID_VALUE, gl.drawElements(gl.POINTS, 1, gl.UNSIGNED_SHORT, -2));
    CHECK_ERROR(INVALID_OPERATION, gl.drawElements(gl.POINTS, 1, gl.UNSIGNED_SHORT, 1));
    CHECK_ERROR(INVALID_OPERATION, gl.drawElements(gl.POINTS, 4, gl.UNSIGNED_SHORT, 2));
    CHECK_ERROR(INVALID_OPERATION, gl.drawElements(gl.POINTS, 4, gl.UNSIGNED_SHORT, INTPTR_MAX - 1));
}

TEST_CASE("only WebGL minds a draw with no program, or one whose relink failed", "[draws]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    const GLenum expected = t.isWebGl ? gl.INVALID_OPERATION : gl.NO_ERROR;
    gl.drawArrays(gl.POINTS, 0, 1);
    CHECK(gl.getError() == expected);

    const WebGLProgram program = makeProgram(gl, positionVertex, whiteFragment);
    gl.detachShader(program, gl.getAttachedShaders(program)[0]);
    gl.linkProgram(program);
    gl.drawArrays(gl.POINTS, 0, 1);
    CHECK(gl.getError() == expected);
    CHECK(readPixel(gl) == (t.isWebGl ? black : white));
    CHECK_ERROR(INVALID_OPERATION, gl.useProgram(program));
}

TEST_CASE("an enabled array needs a buffer even if it is not read, but not a large one", "[draws]") {
    Session t(GENERATE(from_range(webGlApis)));
    Context& gl = t.gl;
    t.useAdder();
    gl.enableVertexAttribArray(5);
    CHECK_ERROR(INVALID_OPERATION, gl.drawArrays(gl.POINTS, 0, 0));
    t.setFloats(5, 4, {});
    CHECK_ERROR(NO_ERROR, gl.drawArrays(gl.POINTS, 0, 9));
}

TEST_CASE("WebGL refuses a fetch out of range, by vertex, index or instance", "[draws]") {
    Session t(GENERATE(from_range(webGlApis)));
    Context& gl = t.gl;
    t.enable("ANGLE_instanced_arrays");
    t.useAdder();
    t.setFloats(0, 1, {1, 0, 2, 0, 4});
    gl.vertexAttribPointer(0, 1, gl.FLOAT, false, 8, 0);
    CHECK_ERROR(INVALID_OPERATION, gl.drawArrays(gl.POINTS, 1, 3));
    CHECK(t.message == "drawArrays: attribute 0 (a) needs 28 bytes, but its buffer holds 20");
    CHECK_ERROR(INVALID_OPERATION, gl.drawArrays(gl.POINTS, INT32_MAX, INT32_MAX));
    CHECK_ERROR(NO_ERROR, gl.drawArrays(gl.POINTS, 100, 0));
    CHECK_ERROR(NO_ERROR, gl.drawArraysInstanced(gl.POINTS, 0, 100, 0));

    makeBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, std::array<uint8_t, 3>{0, 2, 3});
    CHECK_ERROR(INVALID_OPERATION, gl.drawElements(gl.POINTS, 3, gl.UNSIGNED_BYTE, 0));
    CHECK(t.sums() == Sums{0, 0});
    // The last element fits, though its stride does not.
    CHECK_ERROR(NO_ERROR, gl.drawElements(gl.POINTS, 2, gl.UNSIGNED_BYTE, 0));
    gl.bufferSubData(gl.ELEMENT_ARRAY_BUFFER, 0, std::array<uint8_t, 1>{3});
    CHECK_ERROR(INVALID_OPERATION, gl.drawElements(gl.POINTS, 2, gl.UNSIGNED_BYTE, 0));
    CHECK(t.sums() == Sums{5, 0});

    t.setFloats(1, 1, {1, 2});
    gl.vertexAttribDivisor(1, 2);
    CHECK_ERROR(NO_ERROR, gl.drawArraysInstanced(gl.POINTS, 0, 3, 4));
    CHECK_ERROR(INVALID_OPERATION, gl.drawArraysInstanced(gl.POINTS, 0, 3, 5));
}

TEST_CASE("OpenGL ES reads zeros out of range, and survives arrays and indices that are not there", "[draws]") {
    Session t(GENERATE(from_range(esApis)));
    Context& gl = t.gl;
    t.useAdder();
    t.setFloats(0, 1, {1, 2});
    gl.enableVertexAttribArray(1);
    gl.drawArrays(gl.POINTS, 1, 100);
    gl.drawElements(gl.POINTS, 100, gl.UNSIGNED_INT, 0);
    CHECK(t.sums() == Sums{2, 0});

    makeBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, std::array<uint32_t, 3>{0, 0xfffffff0, 1});
    gl.drawElements(gl.POINTS, 1000, gl.UNSIGNED_INT, 0);
    gl.drawElements(gl.POINTS, 1, gl.UNSIGNED_INT, -4);
    gl.vertexAttribPointer(0, 1, gl.FLOAT, false, 0, -4);
    gl.drawArrays(gl.POINTS, 0, 3);
    CHECK(t.sums() == Sums{3, 0});
}

TEST_CASE("WebGL 2 matches the base type of each input, signedness and generic values included", "[draws]") {
    Session t(GENERATE(from_range(newerApis)));
    Context& gl = t.gl;
    t.useRecorder(
        "layout(location = 0) in ivec4 a; layout(location = 1) in float b; void main() { gl_Position = vec4(a) * b; }",
        {});
    const auto mismatches = [&] {
        gl.drawArrays(gl.POINTS, 0, 0);
        return gl.getError() == gl.INVALID_OPERATION;
    };
    CHECK(mismatches() == t.isWebGl);
    gl.vertexAttribI4ui(0, 0, 0, 0, 0);
    CHECK(mismatches() == t.isWebGl);
    gl.vertexAttribI4i(0, 0, 0, 0, 0);
    CHECK_FALSE(mismatches());
    t.setFloats(0, 1, {0});
    CHECK(mismatches() == t.isWebGl);
    gl.vertexAttribIPointer(0, 1, gl.UNSIGNED_BYTE, 0, 0);
    CHECK(mismatches() == t.isWebGl);
    gl.vertexAttribIPointer(0, 1, gl.BYTE, 0, 0);
    CHECK_FALSE(mismatches());
    gl.vertexAttribI4i(1, 0, 0, 0, 0);
    CHECK(mismatches() == t.isWebGl);
}

TEMPLATE_TEST_CASE("the largest index restarts in WebGL 2, and on request in OpenGL ES 3.0", "[draws]", uint8_t,
                   uint16_t, uint32_t) {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    const GLenum type = sizeof(TestType) == 1   ? gl.UNSIGNED_BYTE
                        : sizeof(TestType) == 2 ? gl.UNSIGNED_SHORT
                                                : gl.UNSIGNED_INT;
    t.enable("OES_element_index_uint");
    t.useAdder();
    t.setFloats(0, 1, {1, 2, 4});
    gl.vertexAttrib1f(1, 1);
    makeBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, std::array<TestType, 4>{1, 2, 0, std::numeric_limits<TestType>::max()});
    gl.drawElements(gl.POINTS, 2, type, sizeof(TestType));
    CHECK(t.sums() == Sums{5, 2});

    gl.drawElements(gl.POINTS, 4, type, 0);
    if (t.api == WebGl1) CHECK(gl.getError() == gl.INVALID_OPERATION);
    CHECK(t.sums() == (t.api == WebGl1 ? Sums{0, 0} : Sums{7, t.isWebGl ? 3 : 4}));

    gl.enable(primitiveRestart);
    CHECK(gl.getError() == (t.api == Es3 ? gl.NO_ERROR : gl.INVALID_ENUM));
    if (!t.isNewer) return;
    gl.drawElements(gl.POINTS, 4, type, 0);
    gl.drawElements(gl.POINTS, 1, type, 3 * sizeof(TestType));
    CHECK(t.sums() == Sums{7, 3});
}

TEST_CASE("no index but the restart index is above MAX_ELEMENT_INDEX", "[draws]") {
    Session t(GENERATE(from_range(newerApis)));
    Context& gl = t.gl;
    CHECK(gl.getParameter(gl.MAX_ELEMENT_INDEX).as<GLint64>() >= UINT32_MAX - 1);
}

TEST_CASE("drawRangeElements draws indices outside its range", "[draws]") {
    Session t(GENERATE(from_range(newerApis)));
    Context& gl = t.gl;
    t.useAdder();
    t.setFloats(0, 1, {1, 2, 4});
    makeBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, std::array<uint8_t, 2>{0, 2});
    gl.drawRangeElements(gl.POINTS, 1, 1, 2, gl.UNSIGNED_BYTE, 0);
    CHECK(t.sums() == Sums{5, 0});
}

TEST_CASE("a divisor picks the element by instance alone", "[draws]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    t.enable("ANGLE_instanced_arrays");
    t.useAdder();
    t.setFloats(0, 1, {0, 0, 0, 1});
    t.setFloats(1, 1, {1, 10, 100});
    gl.vertexAttribDivisor(1, 2);
    gl.drawArraysInstanced(gl.POINTS, 3, 1, 5);
    CHECK(t.sums() == Sums{5, 122});
    makeBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, std::array<uint8_t, 2>{3, 3});
    gl.drawElementsInstanced(gl.POINTS, 2, gl.UNSIGNED_BYTE, 0, 3);
    CHECK(t.sums() == Sums{6, 24});
    gl.drawArrays(gl.POINTS, 2, 2);
    CHECK(t.sums() == Sums{1, 2});

    gl.vertexAttribDivisor(0, 1);
    gl.drawArraysInstanced(gl.POINTS, 0, 1, 4);
    CHECK(gl.getError() == (t.api == WebGl1 ? gl.INVALID_OPERATION : gl.NO_ERROR));
    CHECK(t.sums() == (t.api == WebGl1 ? Sums{0, 0} : Sums{1, 22}));
}

TEST_CASE("gl_VertexID is first + i or the index, and gl_InstanceID counts from 0", "[draws]") {
    Session t(GENERATE(from_range(newerApis)));
    Context& gl = t.gl;
    const WebGLProgram program =
        t.useRecorder("flat out ivec2 ids; void main() { ids = ivec2(gl_VertexID, gl_InstanceID); }", {"ids"});
    CHECK(gl.getActiveAttrib(program, 0)->name == "gl_VertexID");
    CHECK(gl.getAttribLocation(program, "gl_VertexID") == -1);
    CHECK(t.record<int>(8, [&] { gl.drawArraysInstanced(gl.POINTS, 5, 2, 2); }) == std::vector{5, 0, 6, 0, 5, 1, 6, 1});

    makeProgram(
        gl, "#version 300 es\nvoid main() { gl_Position = vec4(gl_VertexID - 70000, 0, 0, 1); gl_PointSize = 1.0; }",
        whiteFragment300);
    makeBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, std::array<uint32_t, 2>{69990, 70000});
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawElements(gl.POINTS, 1, gl.UNSIGNED_INT, 0);
    CHECK(readPixel(gl) == black);
    gl.drawElements(gl.POINTS, 1, gl.UNSIGNED_INT, 4);
    CHECK(readPixel(gl) == white);
}

// Four corners, counter-clockwise from (1, 1) to (10, 10) on a 12 x 12 target. A picture is told by which of a few
// pixels are lit: the middles of the Bottom, Right, Top and Left sides, or the inside of the
// quarter next to each.
void useSquare(Session& t) {
    const WebGLProgram program = makeProgram(t.gl, positionVertex, whiteFragment);
    t.setFloats(t.gl.getAttribLocation(program, "position"), 2, {-0.75, -0.75, 0.75, -0.75, 0.75, 0.75, -0.75, 0.75});
}

std::string litParts(Context& gl, bool inside) {
    const int low = inside ? 3 : 1, high = 11 - low;
    const std::array<int, 2> places[] = {{5, low}, {high, 5}, {5, high}, {low, 5}};
    std::string lit;
    for (int i = 0; i < 4; ++i)
        if (readPixel(gl, places[i][0], places[i][1]) == white) lit += "BRTL"[i];
    return lit;
}

TEST_CASE("the seven modes join vertices as they should", "[draws]") {
    Session t(GENERATE(from_range(everyApi)), 12);
    Context& gl = t.gl;
    const bool isIndexed = GENERATE(false, true);
    useSquare(t);
    makeBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, std::array<uint8_t, 4>{0, 1, 2, 3});
    const auto drawn = [&](GLenum mode) {
        gl.clear(gl.COLOR_BUFFER_BIT);
        isIndexed ? gl.drawElements(mode, 4, gl.UNSIGNED_BYTE, 0) : gl.drawArrays(mode, 0, 4);
        return litParts(gl, mode >= gl.TRIANGLES);
    };
    CHECK(drawn(gl.POINTS).empty());
    for (const int x : {1, 10})
        for (const int y : {1, 10}) CHECK(readPixel(gl, x, y) == white);
    CHECK(drawn(gl.LINES) == "BT");
    CHECK(drawn(gl.LINE_STRIP) == "BRT");
    CHECK(drawn(gl.LINE_LOOP) == "BRTL");
    CHECK(drawn(gl.TRIANGLES) == "BR");
    CHECK(drawn(gl.TRIANGLE_STRIP) == "BRT");
    CHECK(drawn(gl.TRIANGLE_FAN) == "BRTL");
}

TEST_CASE("a restart ends the primitive", "[draws]") {
    Session t(GENERATE(from_range(newerApis)), 12);
    Context& gl = t.gl;
    if (!t.isWebGl) gl.enable(primitiveRestart);
    useSquare(t);
    const auto drawn = [&](GLenum mode, const std::vector<uint8_t>& indices) {
        gl.clear(gl.COLOR_BUFFER_BIT);
        makeBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, indices);
        gl.drawElements(mode, GLsizei(indices.size()), gl.UNSIGNED_BYTE, 0);
        return litParts(gl, mode >= gl.TRIANGLES);
    };
    CHECK(drawn(gl.LINES, {0, 255, 1, 2}) == "R");
    CHECK(drawn(gl.LINE_STRIP, {0, 1, 255, 2, 3}) == "BT");
    CHECK(drawn(gl.LINE_LOOP, {0, 1, 3, 255, 2}) == "BL");
    CHECK(drawn(gl.TRIANGLES, {0, 1, 255, 2, 3, 0}) == "TL");
    CHECK(drawn(gl.TRIANGLE_STRIP, {255, 0, 255, 1, 2, 3}) == "RT");
    CHECK(drawn(gl.TRIANGLE_FAN, {0, 1, 2, 255, 3}) == "BR");
}

TEST_CASE("a multi-draw draws all of its parts or none, and numbers them", "[draws]") {
    Session t(GENERATE(from_range(webGlApis)));
    Context& gl = t.gl;
    CHECK_ERROR(INVALID_OPERATION, gl.multiDrawArrays(gl.POINTS, {0}, {1}));
    REQUIRE(gl.getExtension("WEBGL_multi_draw"));
    t.useAdder();
    t.setFloats(0, 1, {1, 2, 4, 8});
    gl.multiDrawArrays(gl.POINTS, {0, 2}, {1, 2});
    CHECK(t.sums() == Sums{13, 0});
    makeBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, std::array<uint8_t, 3>{3, 1, 0});
    gl.multiDrawElementsInstanced(gl.POINTS, {1, 2}, gl.UNSIGNED_BYTE, {0, 1}, {2, 3});
    CHECK(t.sums() == Sums{25, 0});
    CHECK_ERROR(INVALID_OPERATION, gl.multiDrawArrays(gl.POINTS, {0, 4}, {1, 1}));
    CHECK_ERROR(INVALID_OPERATION, gl.multiDrawArrays(gl.POINTS, {0, 1}, {1}));
    CHECK(t.sums() == Sums{0, 0});

    makeProgram(gl, R"(#extension GL_ANGLE_multi_draw : require
        varying float id;
        void main() { id = float(gl_DrawID); gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 1.0; })",
                "varying highp float id; void main() { gl_FragColor = vec4(id / 255.0); }");
    gl.multiDrawArrays(gl.POINTS, {0, 0, 0, 0}, {1, 1, 0, 1});
    gl.drawArrays(gl.POINTS, 0, 1);
    CHECK(t.sums()[0] == 0 + 1 + 3);
}

TEST_CASE("WebGL wants both faces to have one stencil reference and masks", "[draws]") {
    Session t(GENERATE(from_range(webGlApis)));
    Context& gl = t.gl;
    t.useAdder();
    gl.stencilFuncSeparate(gl.BACK, gl.LESS, 1, 0xff);
    CHECK_ERROR(NO_ERROR, gl.drawArrays(gl.POINTS, 0, 1));
    gl.enable(gl.STENCIL_TEST);
    CHECK_ERROR(INVALID_OPERATION, gl.drawArrays(gl.POINTS, 0, 1));
    gl.stencilFuncSeparate(gl.BACK, gl.LESS, -4, 0x1ff);
    CHECK_ERROR(NO_ERROR, gl.drawArrays(gl.POINTS, 0, 1));
}

TEST_CASE("WebGL 2 wants an output of the right type for each draw buffer", "[draws]") {
    Session t(WebGl2);
    Context& gl = t.gl;
    const char* fragment =
        GENERATE("#version 300 es\nvoid main() {}", "#version 300 es\nout lowp ivec4 c; void main() { c = ivec4(1); }");
    makeProgram(gl, "#version 300 es\nvoid main() {}", fragment);
    CHECK_ERROR(INVALID_OPERATION, gl.drawArrays(gl.POINTS, 0, 1));
    gl.colorMask(false, false, false, false);
    CHECK_ERROR(NO_ERROR, gl.drawArrays(gl.POINTS, 0, 1));
}

}  // namespace
}  // namespace lanegl::test
