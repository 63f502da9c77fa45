// Vertex records and tile stores have code for each size.
#include "pipeline/canvas.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

using Gl = Context;

TEST_CASE("every number of varyings reaches the fragment shader") {
    constexpr int side = 16;
    const int count = GENERATE(range(1, 9), 31);
    const GLenum mode = GENERATE(Gl::POINTS, Gl::TRIANGLES);
    CAPTURE(count, mode);
    const std::string start = "#version 300 es\nprecision highp float; const int count = " + std::to_string(count) +
                              ", corners = " + (mode == Gl::POINTS ? "1" : "3") + R"(;
        vec4 valueOf(int pixel, int i) { return vec4(1000 * pixel + 4 * i) + vec4(0, 1, 2, 3); })";
    Context gl({.width = side, .height = side, .antialias = false});
    makeProgram(gl, start + R"(
        flat out vec4 values[count];
        void main() {
            int pixel = gl_VertexID / corners, corner = gl_VertexID % corners;
            vec2 place = vec2(pixel % 16, pixel / 16) + 0.25 + vec2(corner == 1, corner == 2);
            gl_Position = vec4(place / 8.0 - 1.0, 0.0, 1.0) * float(1 + pixel);
            gl_PointSize = 1.0;
            for (int i = 0; i < count; ++i) values[i] = valueOf(pixel, i);
        })",
                start + R"(
        flat in vec4 values[count];
        out vec4 color;
        void main() {
            int pixel = int(gl_FragCoord.x) + 16 * int(gl_FragCoord.y);
            bool isRight = abs(gl_FragCoord.w * float(1 + pixel) - 1.0) < 1e-4;
            for (int i = 0; i < count; ++i) isRight = isRight && values[i] == valueOf(pixel, i);
            color = vec4(isRight);
        })");
    gl.drawArrays(mode, 0, side * side * (mode == Gl::POINTS ? 1 : 3));
    CHECK(difference(readPixels(gl, side, side), std::vector<uint8_t>(size_t(4) * side * side, 255), side) == "none");
}

TEST_CASE("large targets of every texel size hold what was drawn") {
    struct Format {
        GLenum name;
        int channels;
        uint32_t mask;
    };
    const Format format = GENERATE(Format{Gl::R8UI, 1, 0xff}, Format{Gl::R16UI, 1, 0xffff}, Format{Gl::R32UI, 1, ~0u},
                                   Format{Gl::RG32UI, 2, ~0u}, Format{Gl::RGBA32UI, 4, ~0u});
    const int width = GENERATE(1088, 1091), height = 1001;
    CAPTURE(format.name, width);
    Context gl({.width = 1, .height = 1});
    const WebGLRenderbuffer target = gl.createRenderbuffer();
    gl.bindRenderbuffer(Gl::RENDERBUFFER, target);
    gl.renderbufferStorage(Gl::RENDERBUFFER, format.name, width, height);
    gl.bindFramebuffer(Gl::FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferRenderbuffer(Gl::FRAMEBUFFER, Gl::COLOR_ATTACHMENT0, Gl::RENDERBUFFER, target);
    gl.viewport(0, 0, width, height);
    const WebGLProgram program = makeProgram(gl, R"(#version 300 es
        void main() { gl_Position = vec4(4.0 * vec2(gl_VertexID == 1, gl_VertexID == 2) - 1.0, 0.0, 1.0); })",
                                             R"(#version 300 es
        uniform highp uint mask;
        out highp uvec4 color;
        void main() { color = (7u * uint(gl_FragCoord.x) + 9001u * uint(gl_FragCoord.y) + uvec4(0, 1, 2, 3)) & mask; })");
    gl.uniform1ui(gl.getUniformLocation(program, "mask"), format.mask);
    gl.drawArrays(Gl::TRIANGLES, 0, 3);

    std::vector<uint32_t> texels(size_t(4) * width * height);
    gl.readPixels(0, 0, width, height, Gl::RGBA_INTEGER, Gl::UNSIGNED_INT, texels);
    int wrong = 0;
    for (int pixel = 0; pixel < width * height; ++pixel)
        for (int channel = 0; channel < format.channels; ++channel)
            wrong +=
                texels[4 * pixel + channel] != ((7 * (pixel % width) + 9001 * (pixel / width) + channel) & format.mask);
    CHECK(wrong == 0);
}

}  // namespace
}  // namespace lanegl::test
