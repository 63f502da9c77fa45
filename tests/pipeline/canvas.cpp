#include "pipeline/canvas.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>

namespace lanegl::test {

Canvas::Canvas(int size, bool antialias)
    : size(size),
      gl({.width = size,
          .height = size,
          .stencil = true,
          .antialias = antialias,
          .onError = [](GLenum, std::string_view message) { throw std::runtime_error(std::string(message)); }}) {
    useFragmentShader(flatColorShader);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, sizeof(Vertex), offsetof(Vertex, position));
    gl.vertexAttribPointer(1, 4, gl.FLOAT, false, sizeof(Vertex), offsetof(Vertex, color));
    gl.vertexAttribPointer(2, 1, gl.FLOAT, false, sizeof(Vertex), offsetof(Vertex, pointSize));
    for (GLuint location = 0; location < 3; ++location) gl.enableVertexAttribArray(location);
}

WebGLProgram Canvas::useFragmentShader(std::string_view source) {
    return makeProgram(gl, R"(#version 300 es
        layout(location = 0) in vec4 position;
        layout(location = 1) in vec4 color;
        layout(location = 2) in float pointSize;
        flat out vec4 flatColor;
        out vec4 smoothColor;
        centroid out vec4 centroidColor;
        void main() {
            gl_Position = position + vec4(float(gl_InstanceID) / 64.0, 0.0, 0.0, 0.0);
            gl_PointSize = pointSize;
            flatColor = smoothColor = centroidColor = color;
        })",
                       source);
}

Vertex Canvas::at(double x, double y, float depth) const {
    return {{float(2 * x / size - 1), float(2 * y / size - 1), 2 * depth - 1, 1}};
}

void Canvas::upload(const std::vector<Vertex>& vertices) { gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW); }

void Canvas::draw(GLenum mode, const std::vector<Vertex>& vertices) {
    upload(vertices);
    gl.drawArrays(mode, 0, GLsizei(vertices.size()));
}

std::string difference(const std::vector<uint8_t>& actual, const std::vector<uint8_t>& expected, int width) {
    if (actual.size() != expected.size()) return "in size";
    const auto [got, wanted] = std::ranges::mismatch(actual, expected);
    if (got == actual.end()) return "none";
    const auto byte = got - actual.begin();
    const int count = std::inner_product(got, actual.end(), wanted, 0, std::plus(), std::not_equal_to());
    return std::to_string(count) + " bytes, first " + "RGBA"[byte % 4] + " at (" + std::to_string(byte / 4 % width) +
           ", " + std::to_string(byte / 4 / width) + "): " + std::to_string(*got) + " for " + std::to_string(*wanted);
}

}  // namespace lanegl::test
