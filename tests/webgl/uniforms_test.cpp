// Uniforms and uniform blocks.
#include "session.hpp"

namespace lanegl::test {
namespace {

constexpr const char* uniformsVertex = R"(
    struct Light { vec2 place[2]; };
    uniform float scale;
    uniform ivec2 pairs[3];
    uniform bvec3 flags;
    uniform mat2 turn;
    uniform Light lights[2];
    uniform sampler2D flatMap;
    uniform samplerCube cubeMap;
    void main() {
        gl_Position = vec4(turn * lights[1].place[1] * scale, pairs[2]) + vec4(flags, 0) + texture2D(flatMap, vec2(0)) +
                      textureCube(cubeMap, vec3(1));
    })";

struct Uniforms {
    Context& gl;
    WebGLProgram program = makeProgram(gl, uniformsVertex, whiteFragment);

    WebGLUniformLocation operator[](std::string_view name) const { return gl.getUniformLocation(program, name); }
    std::vector<float> valueOf(std::string_view name) const {
        return gl.getUniform(program, (*this)[name]).list<float>();
    }
};

TEST_CASE("uniforms are found by name, element and member", "[uniforms]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    const Uniforms uniforms{gl};
    CHECK(uniforms["pairs"] == uniforms["pairs[0]"]);
    for (const char* name : {"pairs[2]", "lights[1].place", "lights[1].place[1]"}) CHECK(bool(uniforms[name]));
    for (const char* name : {"", "pairs[3]", "pairs[-1]", "pairs[]", "pairs[1x]", "pairs[4294967296]", "pairs[0][1]",
                             "scale[0]", "lights", "lights[1]", "gl_DepthRange"}) {
        CAPTURE(name);
        CHECK_FALSE(bool(uniforms[name]));
    }
}

TEST_CASE("uniforms keep what they are given", "[uniforms]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    const Uniforms uniforms{gl};
    gl.uniform2iv(uniforms["pairs[1]"], {1, 2, 3, 4, 5, 6});
    gl.uniform3f(uniforms["flags"], -0.0f, 0.5f, -3);
    gl.uniformMatrix2fv(uniforms["turn"], false, {1, 2, 3, 4});
    gl.uniform1f(nullptr, 5);
    CHECK(uniforms.valueOf("pairs[0]") == std::vector<float>{0, 0});
    CHECK(uniforms.valueOf("pairs[2]") == std::vector<float>{3, 4});
    CHECK(uniforms.valueOf("flags") == std::vector<float>{0, 1, 1});
    CHECK(uniforms.valueOf("turn") == std::vector<float>{1, 2, 3, 4});
    CHECK(uniforms.valueOf("scale") == std::vector<float>{0});
}

TEST_CASE("a uniform call must fit the uniform", "[uniforms]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    const Uniforms other{gl}, uniforms{gl};
    CHECK_ERROR(INVALID_OPERATION, gl.uniform1i(uniforms["scale"], 1));
    CHECK(t.message == "uniform1i: uniform scale is a float, which this call cannot set");
    CHECK_ERROR(INVALID_OPERATION, gl.uniform2f(uniforms["scale"], 1, 2));
    CHECK_ERROR(INVALID_OPERATION, gl.uniform1fv(uniforms["scale"], {1, 2}));
    CHECK_ERROR(INVALID_OPERATION, gl.uniform4f(uniforms["turn"], 1, 2, 3, 4));
    CHECK_ERROR(INVALID_OPERATION, gl.uniform1f(uniforms["flatMap"], 1));
    CHECK_ERROR(INVALID_OPERATION, gl.uniform1f(other["scale"], 1));
    CHECK_ERROR(INVALID_VALUE, gl.uniform2iv(uniforms["pairs"], {1, 2, 3}));
    CHECK_ERROR(INVALID_VALUE, gl.uniform1i(uniforms["flatMap"], -1));
    CHECK_ERROR(INVALID_VALUE, gl.uniform1i(uniforms["flatMap"], gl.getParameter(gl.MAX_COMBINED_TEXTURE_IMAGE_UNITS)));
    if (t.isWebGl) CHECK_ERROR(INVALID_VALUE, gl.uniform1fv(uniforms["scale"], {}));
    if (!t.isNewer) CHECK_ERROR(INVALID_VALUE, gl.uniformMatrix2fv(uniforms["turn"], true, {1, 2, 3, 4}));
}

TEST_CASE("samplers of different types must use different units", "[uniforms]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    const Uniforms uniforms{gl};
    for (const int unit : {0, 1}) {
        gl.uniform1i(uniforms["cubeMap"], unit);
        gl.validateProgram(uniforms.program);
        CHECK(gl.getProgramParameter(uniforms.program, gl.VALIDATE_STATUS).as<int>() == unit);
        gl.drawArrays(gl.POINTS, 0, 1);
        CHECK(gl.getError() == (unit == 0 ? gl.INVALID_OPERATION : gl.NO_ERROR));
    }
}

TEST_CASE("a transposed matrix is given by rows, and gl_DepthRange follows depthRange", "[uniforms]") {
    Session t(GENERATE(from_range(newerApis)));
    Context& gl = t.gl;
    const WebGLProgram program = t.useRecorder(R"(
        uniform mat2x3 m[2]; out mat2x3 copy; out vec3 range;
        void main() { copy = m[1]; range = vec3(gl_DepthRange.near, gl_DepthRange.far, gl_DepthRange.diff); })",
                                               {"copy", "range"});
    gl.uniformMatrix2x3fv(gl.getUniformLocation(program, "m"), true, {0, 0, 0, 0, 0, 0, 1, 4, 2, 5, 3, 6});
    gl.depthRange(0.25, 7);
    CHECK(t.record<float>(9, [&] { gl.drawArrays(gl.POINTS, 0, 1); }) ==
          std::vector<float>{1, 2, 3, 4, 5, 6, 0.25, 1, 0.75});
}

TEST_CASE("a draw keeps the uniforms that it was made with", "[uniforms]") {
    Session t(GENERATE(from_range(everyApi)), 2);
    Context& gl = t.gl;
    const WebGLProgram program =
        makeProgram(gl, positionVertex, "uniform lowp vec4 color; void main() { gl_FragColor = color; }");
    for (const float x : {0.0f, 1.0f}) {
        gl.uniform4f(gl.getUniformLocation(program, "color"), x, 1, 0, 1);
        gl.vertexAttrib2f(gl.getAttribLocation(program, "position"), x - 0.5f, -0.5);
        gl.drawArrays(gl.POINTS, 0, 1);
    }
    CHECK(readPixel(gl, 0, 0) == Rgba{0, 255, 0, 255});
    CHECK(readPixel(gl, 1, 0) == Rgba{255, 255, 0, 255});
}

constexpr const char* blockVertex = R"(
    layout(std140) uniform Block { float first; vec2 pairs[2]; };
    out vec3 copy;
    void main() { copy = vec3(first, pairs[1]); })";

TEST_CASE("a uniform block reports its std140 layout", "[blocks]") {
    Session t(GENERATE(from_range(newerApis)));
    Context& gl = t.gl;
    const WebGLProgram program = t.useRecorder(blockVertex, {"copy"});
    CHECK(gl.getUniformBlockIndex(program, "Block") == 0);
    CHECK(gl.getUniformBlockIndex(program, "first") == gl.INVALID_INDEX);
    CHECK(gl.getActiveUniformBlockName(program, 0) == "Block");
    CHECK(gl.getActiveUniformBlockParameter(program, 0, gl.UNIFORM_BLOCK_DATA_SIZE).as<int>() == 48);
    CHECK_FALSE(bool(gl.getUniformLocation(program, "first")));
    const std::vector<GLuint> indices = gl.getUniformIndices(program, {"pairs", "first"});
    CHECK(gl.getActiveUniforms(program, indices, gl.UNIFORM_OFFSET).list<int>() == std::vector{16, 0});
    CHECK(gl.getActiveUniforms(program, indices, gl.UNIFORM_ARRAY_STRIDE).list<int>() == std::vector{16, 0});
    CHECK_ERROR(INVALID_VALUE, gl.getActiveUniforms(program, {2}, gl.UNIFORM_OFFSET));
    CHECK_ERROR(INVALID_VALUE, gl.uniformBlockBinding(program, 1, 0));
}

TEST_CASE("a block that is not std140 has tight arrays in OpenGL ES", "[blocks]") {
    const auto [api, layout, stride] = GENERATE(table<Api, std::string, int>(
        {{WebGl2, "", 4}, {Es3, "layout(std140)", 4}, {Es3, "", 1}, {Es3, "layout(packed)", 1}}));
    Session t(api);
    Context& gl = t.gl;
    t.useRecorder(layout + " uniform B { int a[3]; }; flat out int v; void main() { v = a[gl_VertexID]; }", {"v"});
    const std::array words = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, makeBuffer(gl, gl.UNIFORM_BUFFER, words));
    CHECK(t.record<int>(3, [&] { gl.drawArrays(gl.POINTS, 0, 3); }) == std::vector{0, stride, 2 * stride});
}

TEST_CASE("a vertex shader with a shared block still places and sizes its point", "[blocks]") {
    Session t(Es3, 4);
    Context& gl = t.gl;
    makeProgram(gl,
                "#version 300 es\nuniform B { float f[2]; }; invariant gl_Position;"
                "void main() { gl_Position = vec4(f[0], f[0], 0, 1); gl_PointSize = f[1]; }",
                whiteFragment300);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, makeBuffer(gl, gl.UNIFORM_BUFFER, Vec4{-0.5f, 2}));
    gl.drawArrays(gl.POINTS, 0, 1);
    CHECK(readPixels(gl, 2, 2) == std::vector<uint8_t>(16, 255));
}

TEST_CASE("WebGL refuses questions about the blocks of a program that has not linked", "[blocks]") {
    Session t(WebGl2);
    Context& gl = t.gl;
    const WebGLProgram program = gl.createProgram();
    CHECK_ERROR(INVALID_OPERATION, gl.getActiveUniformBlockName(program, 0));
    CHECK_ERROR(INVALID_OPERATION, gl.getActiveUniformBlockParameter(program, 0, gl.UNIFORM_BLOCK_BINDING));
}

TEST_CASE("a uniform block reads the range at its binding, which WebGL wants large enough", "[blocks]") {
    Session t(GENERATE(from_range(newerApis)));
    Context& gl = t.gl;
    const WebGLProgram program = t.useRecorder(blockVertex, {"copy"});
    const auto recorded = [&] { return t.record<float>(3, [&] { gl.drawArrays(gl.POINTS, 0, 1); }); };
    const GLenum errorIfShort = t.isWebGl ? gl.INVALID_OPERATION : gl.NO_ERROR;
    const int alignment = gl.getParameter(gl.UNIFORM_BUFFER_OFFSET_ALIGNMENT);
    std::vector<float> data(alignment / 4);
    data.insert(data.end(), {1, 0, 0, 0, 0, 0, 0, 0, 2, 3, 0, 0});
    const WebGLBuffer buffer = makeBuffer(gl, gl.UNIFORM_BUFFER, data);
    gl.bindBufferRange(gl.UNIFORM_BUFFER, 5, buffer, alignment, 48);
    CHECK(recorded() == std::vector<float>{0, 0, 0});
    CHECK(gl.getError() == errorIfShort);

    gl.uniformBlockBinding(program, 0, 5);
    CHECK(recorded() == std::vector<float>{1, 2, 3});
    gl.bindBufferRange(gl.UNIFORM_BUFFER, 5, buffer, alignment, 4);
    CHECK(recorded() == std::vector<float>{t.isWebGl ? 0.0f : 1.0f, 0, 0});
    CHECK(gl.getError() == errorIfShort);
}

}  // namespace
}  // namespace lanegl::test
