// Shaders, programs and the locations of attributes.
#include "session.hpp"

namespace lanegl::test {
namespace {

constexpr const char* twoInputs =
    "attribute vec4 a; attribute mat2 m; attribute vec4 unused; void main() { gl_Position = a + m[1].xyxy; }";

bool links(Context& gl, WebGLProgram program) {
    gl.linkProgram(program);
    return gl.getProgramParameter(program, gl.LINK_STATUS);
}

// False if the shader or the program is rejected.
bool builds(Context& gl, const std::string& vertex) {
    try {
        return links(
            gl, makeUnlinkedProgram(gl, vertex, vertex.starts_with("#version") ? whiteFragment300 : whiteFragment));
    } catch (const std::runtime_error&) {
        return false;
    }
}

TEST_CASE("locations exist from a link on, and bindings count from the next", "[locations]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    const WebGLProgram program = makeUnlinkedProgram(gl, twoInputs, whiteFragment);
    gl.bindAttribLocation(program, 7, "a");
    gl.bindAttribLocation(program, 0, "unknown");
    CHECK(gl.getAttribLocation(program, "a") == -1);
    CHECK(gl.getError() == gl.INVALID_OPERATION);
    REQUIRE(links(gl, program));
    gl.bindAttribLocation(program, 1, "a");
    CHECK(gl.getAttribLocation(program, "a") == 7);
    REQUIRE(links(gl, program));
    CHECK(gl.getAttribLocation(program, "a") == 1);
    CHECK(gl.getAttribLocation(program, "m") >= 2);
    for (const char* name : {"unknown", "unused", "gl_Position", "webgl_a"})
        CHECK(gl.getAttribLocation(program, name) == -1);
    CHECK(gl.getProgramParameter(program, gl.ACTIVE_ATTRIBUTES).as<int>() == 2);
    CHECK_ERROR(INVALID_VALUE, gl.getActiveAttrib(program, 2));
}

TEST_CASE("WebGL restricts the names of attributes, and OpenGL ES only their gl_ prefix", "[locations]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    const WebGLProgram program = makeProgram(gl, twoInputs, whiteFragment);
    const auto errorOfBinding = [&](const std::string& name) {
        gl.bindAttribLocation(program, 0, name);
        return gl.getError();
    };
    CHECK(errorOfBinding("gl_a") == gl.INVALID_OPERATION);
    for (const char* name : {"webgl_a", "_webgl_a"})
        CHECK(errorOfBinding(name) == (t.isWebGl ? gl.INVALID_OPERATION : gl.NO_ERROR));
    const std::string longest(t.isNewer ? 1024 : 256, 'a');
    CHECK(errorOfBinding(longest) == gl.NO_ERROR);
    for (const std::string& name : {longest + "a", std::string("a$"), std::string("\xc3\xa9")}) {
        const GLenum expected = t.isWebGl ? gl.INVALID_VALUE : gl.NO_ERROR;
        CHECK(errorOfBinding(name) == expected);
        CHECK(gl.getAttribLocation(program, name) == -1);
        CHECK(gl.getError() == expected);
    }
}

TEST_CASE("attributes have the types that their language allows, and must fit", "[locations]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    const auto builds100 = [&](const std::string& inputs, const std::string& value) {
        return builds(gl, "attribute " + inputs + "; void main() { gl_Position = vec4(" + value + "); }");
    };
    CHECK(builds100("mat4 a, b, c, d", "a[0] + b[0] + c[0] + d[0]"));
    CHECK_FALSE(builds100("mat4 a, b, c, d; attribute float e", "a[0] + b[0] + c[0] + d[0] + e"));
    for (const char* input : {"int a", "bool a", "float a[2]", "struct S { float x; } a"})
        CHECK_FALSE(builds100(input, "0"));
    if (!t.isNewer) return;
    for (const char* input : {"int a", "uvec3 a"})
        CHECK(builds(gl, "#version 300 es\nin " + std::string(input) + "; void main() {}"));
    for (const char* input : {"bool a", "float a[2]", "struct S { float x; } a"})
        CHECK_FALSE(builds(gl, "#version 300 es\nin " + std::string(input) + "; void main() {}"));
}

TEST_CASE("a matrix takes a location for each column, and active attributes may alias only in OpenGL ES",
          "[locations]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    const WebGLProgram program = makeUnlinkedProgram(gl, twoInputs, whiteFragment);
    gl.bindAttribLocation(program, 15, "m");
    CHECK_FALSE(links(gl, program));
    CHECK_FALSE(gl.getProgramInfoLog(program).empty());
    gl.bindAttribLocation(program, 14, "m");
    gl.bindAttribLocation(program, 14, "unused");
    CHECK(links(gl, program));
    gl.bindAttribLocation(program, 15, "a");
    CHECK(links(gl, program) == !t.isWebGl);
}

TEST_CASE("a layout overrides a binding, and even inactive inputs of GLSL ES 3.00 must not alias", "[locations]") {
    Session t(GENERATE(from_range(newerApis)));
    Context& gl = t.gl;
    const WebGLProgram program = makeUnlinkedProgram(gl, R"(#version 300 es
        layout(location = 3) in vec4 a; layout(location = 5) in vec4 idle; in vec4 unused;
        void main() { gl_Position = a; })",
                                                     whiteFragment300);
    gl.bindAttribLocation(program, 1, "a");
    REQUIRE(links(gl, program));
    CHECK(gl.getAttribLocation(program, "a") == 3);
    CHECK(gl.getAttribLocation(program, "idle") == -1);
    gl.bindAttribLocation(program, 5, "unused");
    CHECK_FALSE(links(gl, program));
    CHECK_FALSE(builds(gl, "#version 300 es\nlayout(location = 16) in vec4 a; void main() { gl_Position = a; }"));
    CHECK_FALSE(builds(gl, "layout(location = 1) attribute vec4 a; void main() { gl_Position = a; }"));
}

TEST_CASE("relinking zeroes the uniforms and ends their locations, but leaves the arrays", "[programs]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    t.useProbe();
    t.setFloats(0, 1, {3});
    const WebGLProgram program = gl.getParameter(gl.CURRENT_PROGRAM);
    const auto old = gl.getUniformLocation(program, "expected");
    gl.uniform4f(old, 1, 2, 3, 4);
    gl.linkProgram(program);
    CHECK_ERROR(INVALID_OPERATION, gl.uniform4f(old, 1, 2, 3, 4));
    CHECK(gl.getUniform(program, gl.getUniformLocation(program, "expected")).list<float>() == std::vector<float>(4));
    CHECK(t.vertexIs(0, {3, 0, 0, 1}));
}

TEST_CASE("a bad shader has a log, and GLSL ES 3.00 needs the newer dialects", "[programs]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    const WebGLShader shader = gl.createShader(gl.FRAGMENT_SHADER);
    gl.shaderSource(shader, whiteFragment300);
    gl.compileShader(shader);
    CHECK(gl.getShaderSource(shader) == whiteFragment300);
    CHECK(gl.getShaderParameter(shader, gl.COMPILE_STATUS).as<bool>() == t.isNewer);
    CHECK(gl.getShaderInfoLog(shader).empty() == t.isNewer);
    CHECK_ERROR(INVALID_ENUM, gl.createShader(gl.FLOAT));
    CHECK(gl.getShaderPrecisionFormat(gl.FRAGMENT_SHADER, gl.HIGH_FLOAT)->precision == 23);
}

TEST_CASE("a shader may use an extension once the context has enabled it", "[programs]") {
    Session t(WebGl1);
    Context& gl = t.gl;
    const char* source = "#extension GL_EXT_frag_depth : require\nvoid main() { gl_FragDepthEXT = 0.5; }";
    CHECK_THROWS(makeShader(gl, gl.FRAGMENT_SHADER, source));
    t.enable("EXT_frag_depth");
    CHECK_NOTHROW(makeShader(gl, gl.FRAGMENT_SHADER, source));
}

TEST_CASE("a program has one shader of each type", "[programs]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    const WebGLProgram program = makeUnlinkedProgram(gl, positionVertex, whiteFragment);
    const WebGLShader another = gl.createShader(gl.VERTEX_SHADER);
    CHECK_ERROR(INVALID_OPERATION, gl.attachShader(program, another));
    CHECK_ERROR(INVALID_OPERATION, gl.detachShader(program, another));
    CHECK_ERROR(INVALID_OPERATION, gl.linkProgram(WebGLProgram(another.id)));
    CHECK_ERROR(INVALID_VALUE, gl.linkProgram(nullptr));
    CHECK(gl.getProgramParameter(program, gl.ATTACHED_SHADERS).as<int>() == 2);
}

TEST_CASE("deleted shaders and programs stay while they are in use", "[programs]") {
    Session t(GENERATE(from_range(everyApi)));
    Context& gl = t.gl;
    const WebGLProgram program = makeProgram(gl, positionVertex, whiteFragment);
    const WebGLShader shader = gl.getAttachedShaders(program)[0];
    gl.deleteShader(shader);
    gl.deleteProgram(program);
    CHECK(gl.getShaderParameter(shader, gl.DELETE_STATUS).as<bool>());
    CHECK(gl.getProgramParameter(program, gl.DELETE_STATUS).as<bool>());
    gl.drawArrays(gl.POINTS, 0, 1);
    gl.useProgram(nullptr);
    CHECK_FALSE(gl.isProgram(program));
    CHECK_FALSE(gl.isShader(shader));
    CHECK_ERROR(INVALID_VALUE, gl.getShaderParameter(shader, gl.DELETE_STATUS));
    CHECK(readPixel(gl) == white);
}

TEST_CASE("a variable may pick a component of a fragment output, or an element of gl_FragData", "[programs]") {
    const auto [api, fragment] = GENERATE(table<Api, std::string>({
        {WebGl2, "#version 300 es\nout lowp vec4 o; void main() { for (int i = 0; i < 4; ++i) o[i] = float(i & 1); }"},
        {WebGl1, "void main() { for (int i = 1; i < 4; i += 2) (gl_FragColor)[i] = 1.0; }"},
        {WebGl1, "void main() { for (int i = 0; i < 1; ++i) gl_FragData[i] = vec4(0, 1, 0, 1); }"},
        {Es2,
         "invariant gl_FragData; uniform int zero; void main() { gl_FragData[zero].g = 1.0;"
         "gl_FragData[zero + 1] = vec4(1); gl_FragData[0].a = gl_FragData[zero].g; return; }"},
    }));
    Session t(api);
    Context& gl = t.gl;
    const std::string version = t.isNewer ? "#version 300 es\n" : "";
    makeProgram(gl, version + "void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 1.0; }", fragment);
    gl.drawArrays(gl.POINTS, 0, 1);
    CHECK(readPixels(gl, 1, 1) == std::vector<uint8_t>{0, 255, 0, 255});
}

TEST_CASE("only a constant may pick an element of a declared output array", "[programs]") {
    Session t(Es3);
    const auto compiles = [&](const std::string& statement) {
        const WebGLShader shader = t.gl.createShader(Context::FRAGMENT_SHADER);
        t.gl.shaderSource(shader,
                          "#version 300 es\nuniform int i; out lowp vec3 o[2]; void main() {" + statement + "}");
        t.gl.compileShader(shader);
        return t.gl.getShaderParameter(shader, Context::COMPILE_STATUS).as<bool>();
    };
    CHECK(compiles("o[1][i] = 1.0;"));
    CHECK_FALSE(compiles("o[i] = vec3(1);"));
}

TEST_CASE("fragment outputs are found by name and element", "[programs]") {
    Session t(GENERATE(from_range(newerApis)));
    Context& gl = t.gl;
    const WebGLProgram program = makeProgram(gl, "#version 300 es\nvoid main() {}", R"(#version 300 es
        layout(location = 2) out lowp vec4 pair[2];
        void main() { pair[0] = pair[1] = vec4(1); })");
    CHECK(gl.getFragDataLocation(program, "pair") == 2);
    CHECK(gl.getFragDataLocation(program, "pair[1]") == 3);
    CHECK(gl.getFragDataLocation(program, "pair[2]") == -1);
}

}  // namespace
}  // namespace lanegl::test
