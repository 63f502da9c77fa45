// What the drawing examples share: a canvas, the making of a program, and a look at the result.
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <lanegl/webgl.hpp>
#include <string_view>
#include <utility>

[[noreturn]] inline void fail(std::string_view message) {
    std::fprintf(stderr, "%.*s\n", int(message.size()), message.data());
    std::exit(1);
}

inline lanegl::Context makeCanvas() {
    return lanegl::Context({.width = 64, .height = 64, .onError = [](auto /*error*/, auto message) { fail(message); }});
}

// The program is not linked yet, so that locations can still be bound.
inline lanegl::WebGLProgram makeProgram(lanegl::Context& gl, const char* vertexSource, const char* fragmentSource) {
    const auto program = gl.createProgram();
    for (const auto& [type, source] :
         {std::pair(gl.VERTEX_SHADER, vertexSource), {gl.FRAGMENT_SHADER, fragmentSource}}) {
        const auto shader = gl.createShader(type);
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) fail(gl.getShaderInfoLog(shader));
        gl.attachShader(program, shader);
    }
    return program;
}

inline void linkAndUse(lanegl::Context& gl, lanegl::WebGLProgram program) {
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) fail(gl.getProgramInfoLog(program));
    gl.useProgram(program);
}

// Leaves the new buffer bound to ARRAY_BUFFER.
inline void makeBuffer(lanegl::Context& gl, lanegl::Bytes data) {
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, data, gl.STATIC_DRAW);
}

// Draws with a position at location 0 and a colour at location 1.
inline void useColorProgram(lanegl::Context& gl) {
    const char* vertexSource = R"(#version 300 es
        layout(location = 0) in vec4 position;
        layout(location = 1) in vec4 color;
        out vec4 shade;
        void main() {
            gl_Position = position;
            shade = color;
        })";
    const char* fragmentSource = R"(#version 300 es
        precision mediump float;
        in vec4 shade;
        out vec4 pixel;
        void main() { pixel = shade; })";
    linkAndUse(gl, makeProgram(gl, vertexSource, fragmentSource));
}

inline void printPixel(lanegl::Context& gl, int x, int y) {
    std::array<std::uint8_t, 4> rgba{};
    gl.readPixels(x, y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
    std::printf("pixel (%d, %d) is %d %d %d %d\n", x, y, rgba[0], rgba[1], rgba[2], rgba[3]);
}
