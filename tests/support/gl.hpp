// Short ways to do what most tests of a context begin and end with.
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <lanegl/webgl.hpp>

namespace lanegl::test {

using Rgba = std::array<int, 4>;

// Throws the log if it does not compile.
inline WebGLShader makeShader(Context& gl, GLenum type, std::string_view source) {
    const WebGLShader shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw std::runtime_error(gl.getShaderInfoLog(shader));
    return shader;
}

inline WebGLProgram makeUnlinkedProgram(Context& gl, std::string_view vertex, std::string_view fragment) {
    const WebGLProgram program = gl.createProgram();
    gl.attachShader(program, makeShader(gl, gl.VERTEX_SHADER, vertex));
    gl.attachShader(program, makeShader(gl, gl.FRAGMENT_SHADER, fragment));
    return program;
}

// Throws the log if it does not link.
inline WebGLProgram linkAndUse(Context& gl, WebGLProgram program) {
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw std::runtime_error(gl.getProgramInfoLog(program));
    gl.useProgram(program);
    return program;
}

// Linked and in use.
inline WebGLProgram makeProgram(Context& gl, std::string_view vertex, std::string_view fragment) {
    return linkAndUse(gl, makeUnlinkedProgram(gl, vertex, fragment));
}

// Filled, and left bound to the target.
inline WebGLBuffer makeBuffer(Context& gl, GLenum target, Bytes data) {
    const WebGLBuffer buffer = gl.createBuffer();
    gl.bindBuffer(target, buffer);
    gl.bufferData(target, data, gl.STATIC_DRAW);
    return buffer;
}

// RGBA bytes of the read framebuffer, bottom row first.
inline std::vector<uint8_t> readPixels(Context& gl, int width, int height) {
    std::vector<uint8_t> pixels(size_t(4) * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels;
}

inline Rgba readPixel(Context& gl, int x = 0, int y = 0) {
    std::array<uint8_t, 4> pixel{};
    gl.readPixels(x, y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return {pixel[0], pixel[1], pixel[2], pixel[3]};
}

}  // namespace lanegl::test
