// A triangle of 20-byte vertices, and shaders that show what they hold.
#pragma once

#include <cstdint>

struct Vertex {
    float position[3];
    std::int8_t normal[4];      // 127 stands for 1; the fourth only keeps the next member aligned
    std::uint16_t texCoord[2];  // 65535 stands for 1
};
static_assert(sizeof(Vertex) == 20);

// It covers the lower left half of the canvas.
inline constexpr Vertex triangle[] = {
    {{-1, -1, 0}, {0, 0, 127, 0}, {0, 0}},
    {{1, -1, 0}, {0, 0, 127, 0}, {65535, 0}},
    {{-1, 1, 0}, {0, 0, 127, 0}, {0, 65535}},
};

// Red and green are the texture coordinates, and blue is how squarely the normal faces the viewer.
inline constexpr const char* vertexShader = R"(
    attribute vec3 position;
    attribute vec3 normal;
    attribute vec2 texCoord;
    varying vec3 shade;
    void main() {
        gl_Position = vec4(position, 1.0);
        shade = vec3(texCoord, normal.z);
    })";

inline constexpr const char* fragmentShader = R"(
    precision mediump float;
    varying vec3 shade;
    void main() { gl_FragColor = vec4(shade, 1.0); })";
