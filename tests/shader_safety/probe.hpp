// Runs a fragment shader on one pixel through the public API, and reads back four integers.
#pragma once

#include "support/gl.hpp"

namespace lanegl::test {

class Probe {
public:
    explicit Probe(float timeLimit = 60)
        : gl({.width = 1,
              .height = 1,
              .shaderTimeLimit = timeLimit,
              .onError = [this](GLenum, std::string_view message) { messages += message; }}) {
        const WebGLRenderbuffer target = gl.createRenderbuffer();
        gl.bindRenderbuffer(gl.RENDERBUFFER, target);
        gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA32I, 1, 1);
        gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
        gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, target);
    }

    // The shader writes `ivec4 o`. It has two zeros that no compiler can see: the uniform `u` and the varying `v`.
    // Throws the log if it does not link.
    WebGLProgram use(const std::string& body, const std::string& globals = "") {
        const std::string header = "#version 300 es\nprecision highp float; precision highp int;\n";
        return makeProgram(
            gl, header + "flat out int v; void main() { v = gl_VertexID; gl_Position.w = gl_PointSize = 1.0; }",
            header + "uniform int u; flat in int v; out ivec4 o;\n" + globals + "\nvoid main() {" + body + "}");
    }

    Rgba draw() {
        Rgba pixel{};
        gl.drawArrays(gl.POINTS, 0, 1);
        gl.readPixels(0, 0, 1, 1, gl.RGBA_INTEGER, gl.INT, pixel);
        return pixel;
    }

    Rgba run(const std::string& body, const std::string& globals = "") {
        use(body, globals);
        return draw();
    }

    std::string messages;
    Context gl;
};

}  // namespace lanegl::test
