// Programs and uniforms. The shaders are few and fixed: their text has a fuzzer of its own.
#include "fuzz/api/caller.hpp"

namespace lanegl::test {
namespace {

constexpr const char* oldVertex = R"(
    attribute vec4 position, color;
    uniform vec4 table[8];
    uniform mat2 turn;
    uniform int index;
    varying vec4 shade;
    void main() {
        gl_Position = position + table[index] + vec4(turn * position.xy, 0, 1);
        gl_PointSize = color.w * 20.0;
        shade = color;
    })";

constexpr const char* newVertex = R"(#version 300 es
    in vec4 position, color;
    out vec4 shade;
    flat out ivec4 whole;
    void main() {
        gl_Position = position + vec4(gl_InstanceID, 0, 0, 4) / 4.0;
        gl_PointSize = float(gl_VertexID);
        shade = color;
        whole = ivec4(color * 9.0);
    })";

constexpr const char* blockVertex = R"(#version 300 es
    in vec4 position;
    in ivec4 cell;
    uniform Block { vec4 shifts[4]; };
    uniform highp sampler2D image;
    out vec4 shade;
    flat out ivec4 whole;
    void main() {
        gl_Position = position + shifts[cell.x];
        gl_PointSize = 3.0;
        shade = textureLod(image, position.xy, position.z);
        whole = cell;
    })";

constexpr const char* oldStart = "precision highp float; varying vec4 shade; uniform vec4 tint;";
constexpr const char* newStart =
    "#version 300 es\nprecision highp float; in vec4 shade; flat in ivec4 whole; uniform vec4 tint; uniform int index;";

struct Sources {
    const char *vertex, *fragment;
};

constexpr Sources sources[] = {
    {oldVertex, "void main() { gl_FragColor = shade + tint; }"},
    {oldVertex, "uniform sampler2D image; void main() { gl_FragColor = texture2D(image, shade.xy, tint.x); }"},
    {oldVertex, R"(uniform sampler2D image; uniform samplerCube other;
        void main() {
            if (shade.x < tint.x) discard;
            gl_FragColor = texture2DProj(image, gl_FragCoord + vec4(gl_PointCoord, 0, 0)) + textureCube(other, shade.xyz);
        })"},
    {newVertex, R"(uniform highp sampler3D image; uniform highp sampler2DArray other; out vec4 colors[2];
        void main() {
            colors[0] = texture(image, shade.xyz) + tint;
            colors[1] = textureGrad(other, shade.xyz, tint.xy, tint.zw) + texelFetch(other, whole.xyz, index);
        })"},
    {newVertex, R"(uniform highp sampler2DShadow image; out vec4 color;
        void main() { color = vec4(texture(image, shade.xyz)) + fwidth(shade); gl_FragDepth = shade.w; })"},
    {newVertex, R"(uniform highp isampler2D image; out ivec4 color;
        void main() { color = texelFetch(image, whole.xy, index) + texture(image, shade.xy) + whole; })"},
    {blockVertex, "out vec4 color; void main() { color = shade + vec4(whole); }"},
};

void attachNew(Context& gl, WebGLProgram program, GLenum type, const std::string& source) {
    const WebGLShader shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
}

List<GLfloat> floats(Caller& c, int each) {
    const Bytes bytes = c.data(sizeof(GLfloat) * each * (c.rarely() ? c.below(20) : 1));
    return {static_cast<const GLfloat*>(bytes.data), bytes.size / sizeof(GLfloat)};
}

void reflect(Caller& c) {
    const WebGLProgram program = c.program();
    c.hear(c.gl.getUniform(program, c.uniform()));
    c.hear(c.gl.getProgramParameter(program, c.oneOf({c.LINK_STATUS, c.DELETE_STATUS, c.ACTIVE_UNIFORMS})));
    c.hear(c.gl.getActiveUniforms(program, {GLuint(c.number(4))}, c.UNIFORM_TYPE + c.below(8)));
    c.hear(c.gl.getActiveUniformBlockParameter(program, c.number(1), c.UNIFORM_BLOCK_BINDING + c.below(8)));
    c.gl.getActiveAttrib(program, c.number(3));
    c.gl.getTransformFeedbackVarying(program, c.number(2));
    c.gl.validateProgram(program);
}

constexpr Step steps[] = {
    [](Caller& c) { c.gl.useProgram(c.program()); },
    [](Caller& c) { c.gl.useProgram(c.rarely() ? nullptr : c.program()); },
    [](Caller& c) { c.drop(&Context::deleteProgram); },
    [](Caller& c) { buildProgram(c, c.latestProgram, c.byte()); },
    [](Caller& c) { c.gl.uniform4f(c.uniform(), c.real(), c.real(), c.real(), c.real()); },
    [](Caller& c) { c.gl.uniform4fv(c.uniform(), floats(c, 4)); },
    [](Caller& c) { c.gl.uniformMatrix2fv(c.uniform(), c.rarely(), floats(c, 4)); },
    [](Caller& c) { c.gl.uniform1i(c.uniform(), c.number(3)); },
    [](Caller& c) { c.gl.uniformBlockBinding(c.program(), c.number(1), c.number(2)); },
    reflect,
};

}  // namespace

void buildProgram(Caller& c, WebGLProgram program, int which) {
    Context& gl = c.gl;
    for (const WebGLShader shader : gl.getAttachedShaders(program)) gl.detachShader(program, shader);
    const Sources& chosen = sources[which % (c.isNewer ? std::size(sources) : 3)];
    attachNew(gl, program, gl.VERTEX_SHADER, chosen.vertex);
    if (!c.rarely())
        attachNew(gl, program, gl.FRAGMENT_SHADER,
                  std::string(chosen.vertex == oldVertex ? oldStart : newStart) + chosen.fragment);
    for (GLuint location = 0; const char* name : {"position", "color", "cell"})
        gl.bindAttribLocation(program, location++, name);
    if (c.isNewer)
        gl.transformFeedbackVaryings(program, {"gl_Position", "shade"},
                                     c.flag() ? gl.SEPARATE_ATTRIBS : gl.INTERLEAVED_ATTRIBS);
    gl.linkProgram(program);
    if (const WebGLUniformLocation other = gl.getUniformLocation(program, "other")) {
        gl.useProgram(program);
        gl.uniform1i(other, 1);
    }
}

std::span<const Step> programSteps() { return steps; }

}  // namespace lanegl::test
