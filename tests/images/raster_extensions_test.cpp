// The WebGL extensions that change how primitives are drawn, and the timer queries.
#include <chrono>

#include "helpers.hpp"
#include "support/gl.hpp"

namespace lanegl::test {
namespace {

const std::string version300 = "#version 300 es\n";

// Draws with positions from a list. The fragment shader's expression may use `id`, which is a flat gl_VertexID.
void drawPositions(Context& gl, GLenum mode, const std::vector<float>& positions, const std::string& expression) {
    makeProgram(gl, version300 + "in vec4 at; flat out int id; void main() { gl_Position = at; id = gl_VertexID; }",
                version300 + "precision highp float; flat in int id; out vec4 color; void main() { color = " +
                    expression + "; }");
    makeBuffer(gl, GL_ARRAY_BUFFER, positions);
    gl.vertexAttribPointer(0, 3, GL_FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(0);
    gl.drawArrays(mode, 0, int(positions.size() / 3));
}

std::vector<float> coverAt(float z) { return {-1, -1, z, 3, -1, z, -1, 3, z}; }

// Whether the depth buffer's first pixel is within 0.01 of a value. Leaves the depth function changed.
bool depthIs(Context& gl, float depth) {
    gl.depthMask(false);
    gl.disable(GL_POLYGON_OFFSET_FILL);
    const auto passes = [&](GLenum function, float at) {
        gl.clear(GL_COLOR_BUFFER_BIT);
        gl.depthFunc(function);
        gl.depthRange(at, at);
        drawPositions(gl, GL_TRIANGLES, coverAt(0), "vec4(1)");
        return readColor(gl) == white;
    };
    return passes(GL_LESS, depth - 0.01f) && passes(GL_GREATER, depth + 0.01f);
}

TEST_CASE("an extension's state and calls are refused until it is enabled", "[extensions]") {
    Context gl = webGl();
    for (const GLenum name : {gl.CLIP_ORIGIN_EXT, gl.DEPTH_CLAMP_EXT, gl.POLYGON_OFFSET_CLAMP_EXT,
                              gl.PROVOKING_VERTEX_WEBGL, gl.TIMESTAMP_EXT, gl.MAX_VIEWS_OVR})
        CHECK_ERROR(gl.getParameter(name), GL_INVALID_ENUM);
    CHECK_ERROR(gl.clipControl(gl.UPPER_LEFT_EXT, gl.ZERO_TO_ONE_EXT), GL_INVALID_OPERATION);
    CHECK_ERROR(gl.polygonOffsetClamp(1, 1, 1), GL_INVALID_OPERATION);
    CHECK_ERROR(gl.provokingVertex(gl.FIRST_VERTEX_CONVENTION_WEBGL), GL_INVALID_OPERATION);
    CHECK_ERROR(gl.beginQuery(gl.TIME_ELAPSED_EXT, gl.createQuery()), GL_INVALID_ENUM);
}

TEST_CASE("an upper-left origin turns the picture over and keeps front faces", "[extensions]") {
    Context gl = webGlWith(2, "EXT_clip_control");
    gl.clipControl(gl.UPPER_LEFT_EXT, gl.NEGATIVE_ONE_TO_ONE_EXT);
    gl.enable(GL_CULL_FACE);
    drawPositions(gl, GL_TRIANGLES, {-1, -1, 0, 0, -1, 0, -1, 0, 0}, "vec4(gl_FrontFacing)");
    CHECK(readColor(gl, 0, 7) == white);
    CHECK(readColor(gl, 0, 0) == nothing);
}

TEST_CASE("depth from zero to one moves the near plane", "[extensions]") {
    Context gl = webGlWith(2, "EXT_clip_control");
    gl.clipControl(gl.LOWER_LEFT_EXT, gl.ZERO_TO_ONE_EXT);
    drawPositions(gl, GL_TRIANGLES, coverAt(-0.1f), "vec4(1)");
    CHECK(readColor(gl) == nothing);
    gl.depthRange(0.2f, 1);
    drawPositions(gl, GL_TRIANGLES, coverAt(0.25f), "vec4(gl_FragCoord.z)");
    CHECK(readColor(gl)[0] == 102);
}

TEST_CASE("depth clamping draws what lies beyond the near and far planes", "[extensions]") {
    const float z = GENERATE(-3.0f, 3.0f);
    Context gl = webGlWith(2, "EXT_depth_clamp");
    gl.enable(gl.DEPTH_CLAMP_EXT);
    gl.enable(GL_DEPTH_TEST);
    gl.depthRange(0.25f, 0.75f);
    drawPositions(gl, GL_TRIANGLES, coverAt(z), "vec4(1)");
    CHECK(readColor(gl) == white);
    CHECK(depthIs(gl, z < 0 ? 0.25f : 0.75f));
}

TEST_CASE("a polygon offset stops at its clamp", "[extensions]") {
    const float sign = GENERATE(-1.0f, 1.0f);
    Context gl = webGlWith(2, "EXT_polygon_offset_clamp");
    gl.enable(GL_DEPTH_TEST);
    gl.enable(GL_POLYGON_OFFSET_FILL);
    gl.polygonOffsetClamp(0, sign * 0x1p23f, sign * 0.125f);
    drawPositions(gl, GL_TRIANGLES, coverAt(0), "vec4(1)");
    CHECK(depthIs(gl, 0.5f + sign * 0.125f));
    gl.polygonOffset(1, 1);
    CHECK(gl.getParameter(gl.POLYGON_OFFSET_CLAMP_EXT) == 0);
}

TEST_CASE("the first vertex can provoke", "[extensions]") {
    struct Case {
        GLenum mode;
        std::vector<float> positions;  // the last primitive covers the first pixel
        int first, last;
    };
    // OpenGL 3.2, table 2.12.
    const Case tried = GENERATE(values<Case>({
        {GL_TRIANGLES, coverAt(0), 0, 2},
        {GL_TRIANGLES, {-1, -1, 0, 3, -1, 2, -1, 3, 0}, 0, 2},  // clipped
        {GL_TRIANGLE_STRIP, {3, 3, 0, -1, 3, 0, 3, -1, 0, -1, -1, 0}, 1, 3},
        {GL_TRIANGLE_FAN, {3, -1, 0, 3, 3, 0, -1, 3, 0, -1, -1, 0}, 2, 3},
        {GL_LINE_STRIP, {3, 3, 0, 2, -0.875f, 0, -2, -0.875f, 0}, 1, 2},
    }));
    CAPTURE(tried.mode);
    Context gl = webGlWith(2, "WEBGL_provoking_vertex");
    gl.enable(GL_CULL_FACE);
    drawPositions(gl, tried.mode, tried.positions, "vec4(id, 255, 0, 0) / 255.0");
    CHECK(readColor(gl) == Color{uint8_t(tried.last), 255});
    gl.provokingVertex(gl.FIRST_VERTEX_CONVENTION_WEBGL);
    drawPositions(gl, tried.mode, tried.positions, "vec4(id, 0, 255, 0) / 255.0");
    CHECK(readColor(gl) == Color{uint8_t(tried.first), 0, 255});
}

TEST_CASE("the translated source is that of the latest compilation", "[extensions]") {
    Context gl = webGlWith(1, "WEBGL_debug_shaders");
    const WebGLShader shader = makeShader(gl, GL_FRAGMENT_SHADER, "void main() { gl_FragColor = gl_FragCoord; }");
    gl.shaderSource(shader, "not a shader");
    CHECK(gl.getTranslatedShaderSource(shader).find("gl_FragCoord") != std::string::npos);
    gl.compileShader(shader);
    CHECK(gl.getTranslatedShaderSource(shader).empty());
}

TEST_CASE("a timer query lies between the timestamps around it", "[extensions]") {
    Context gl = GENERATE(1, 2) == 1 ? webGlWith(1, "EXT_disjoint_timer_query")
                                     : webGlWith(2, "EXT_disjoint_timer_query_webgl2");
    const WebGLQuery before = gl.createQuery(), elapsed = gl.createQuery(), after = gl.createQuery();
    const auto resultOf = [&](WebGLQuery query) { return gl.getQueryParameter(query, GL_QUERY_RESULT).as<int64_t>(); };
    useExpression(gl, "vec4(1)");
    const auto start = std::chrono::steady_clock::now();
    gl.queryCounter(before, gl.TIMESTAMP_EXT);
    gl.beginQuery(gl.TIME_ELAPSED_EXT, elapsed);
    drawViewport(gl);
    gl.endQuery(gl.TIME_ELAPSED_EXT);
    gl.queryCounter(after, gl.TIMESTAMP_EXT);
    const std::chrono::nanoseconds whole = std::chrono::steady_clock::now() - start;

    CHECK(resultOf(elapsed) > 0);
    CHECK(resultOf(elapsed) <= resultOf(after) - resultOf(before));
    CHECK(resultOf(after) - resultOf(before) <= whole.count());
    CHECK_ERROR(gl.queryCounter(elapsed, gl.TIMESTAMP_EXT), GL_INVALID_OPERATION);
    CHECK_ERROR(gl.beginQuery(gl.TIMESTAMP_EXT, before), GL_INVALID_ENUM);
}

}  // namespace
}  // namespace lanegl::test
