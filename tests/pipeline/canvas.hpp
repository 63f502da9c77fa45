// A context that draws lists of coloured vertices, for tests that care where pixels land and not how they are shaded.
#pragma once

#include <array>
#include <random>
#include <vector>

#include "support/gl.hpp"

namespace lanegl::test {

struct Vertex {
    std::array<float, 4> position;
    std::array<float, 4> color = {1, 1, 1, 1};
    float pointSize = 1;
};

inline constexpr const char* flatColorShader = R"(#version 300 es
    precision highp float;
    flat in vec4 flatColor;
    out vec4 result;
    void main() { result = flatColor; })";

class Canvas {
public:
    // With a size that is a power of two, every subpixel position is exact in clip space.
    Canvas(int size, bool antialias);

    // The shader may read `flatColor`, `smoothColor` and `centroidColor`.
    WebGLProgram useFragmentShader(std::string_view source);

    Vertex at(double x, double y, float depth = 0.5f) const;
    void upload(const std::vector<Vertex>& vertices);
    void draw(GLenum mode, const std::vector<Vertex>& vertices);
    std::vector<uint8_t> pixels() { return readPixels(gl, size, size); }

    const int size;
    Context gl;
};

class Random {
public:
    explicit Random(unsigned seed) : engine(seed) {}

    // Both ends included.
    int between(int low, int high) { return low + int(engine() % unsigned(high - low + 1)); }
    float real(float low, float high) { return low + (high - low) * float(engine() >> 8) * 0x1p-24f; }
    bool oneIn(int count) { return between(1, count) == 1; }
    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[between(0, int(choices.size()) - 1)];
    }

private:
    std::mt19937 engine;
};

// "none", or where two pictures first differ and in how many bytes. Catch would print megabytes.
std::string difference(const std::vector<uint8_t>& actual, const std::vector<uint8_t>& expected, int width);

}  // namespace lanegl::test
