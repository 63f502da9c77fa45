// Whole frames through the C++ API, on all threads, each loading one stage of the pipeline. Times are for a 1920x1080
// frame that is cleared, drawn and read back.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "support/gl.hpp"

namespace lanegl {
namespace {

constexpr int width = 1920, height = 1080;

constexpr const char* vertexShader = R"(#version 300 es
    layout(location = 0) in vec2 place;
    uniform vec2 shift;
    out vec2 uv;
    void main() {
        uv = place;
        gl_Position = vec4(place * 2.0 - 1.0 + shift, 0.9 - float(gl_InstanceID) * 0.1, 1.0);
    })";

constexpr const char* fragmentShader = R"(#version 300 es
    precision highp float;
    uniform sampler2D image;
    in vec2 uv;
    out vec4 color;
    void main() { color = texture(image, uv * 3.0); })";

struct Frame {
    int triangles = 2;  // in a grid over the screen
    int layers = 1;     // each nearer than the last
    int draws = 1;      // that share the triangles between them
    bool antialias = false, blend = false, cullAll = false;
};

// Returns the number of indices.
int uploadGrid(Context& gl, int triangles) {
    const auto side = uint32_t(std::sqrt(triangles / 2));
    std::vector<std::array<uint16_t, 2>> places;
    std::vector<uint32_t> indices;
    for (uint32_t y = 0; y <= side; ++y)
        for (uint32_t x = 0; x <= side; ++x) places.push_back({uint16_t(x * 65535 / side), uint16_t(y * 65535 / side)});
    for (uint32_t cell = 0; cell < side * side; ++cell)
        for (const uint32_t step : {0u, 1u, side + 1, side + 1, 1u, side + 2})
            indices.push_back(cell + cell / side + step);
    test::makeBuffer(gl, gl.ARRAY_BUFFER, places);
    test::makeBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, indices);
    gl.vertexAttribPointer(0, 2, gl.UNSIGNED_SHORT, true, 0, 0);
    gl.enableVertexAttribArray(0);
    return int(indices.size());
}

void uploadNoise(Context& gl) {
    constexpr int side = 1024;
    std::vector<uint8_t> texels(size_t(4) * side * side);
    std::ranges::generate(texels, std::minstd_rand(1));
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
}

void frame(benchmark::State& state, Frame frame) {
    Context gl({.width = width, .height = height, .antialias = frame.antialias});
    const WebGLUniformLocation shift =
        gl.getUniformLocation(test::makeProgram(gl, vertexShader, fragmentShader), "shift");
    const int indicesEach = uploadGrid(gl, frame.triangles) / 3 / frame.draws * 3;
    uploadNoise(gl);
    gl.enable(gl.DEPTH_TEST);
    if (frame.blend) gl.enable(gl.BLEND);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    if (frame.cullAll) gl.enable(gl.CULL_FACE);
    gl.cullFace(gl.FRONT);

    std::vector<uint8_t> pixels(size_t(4) * width * height);
    const auto render = [&] {
        gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
        for (int draw = 0; draw < frame.draws; ++draw) {
            gl.uniform2f(shift, float(draw % 2) / width, 0);
            gl.drawElementsInstanced(gl.TRIANGLES, indicesEach, gl.UNSIGNED_INT, GLintptr(4) * draw * indicesEach,
                                     frame.layers);
        }
        gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    };
    render();  // compiles the shaders
    for ([[maybe_unused]] const auto iteration : state) render();
    if (gl.getError() != gl.NO_ERROR) state.SkipWithError("a call was refused");
}

void wallTime(benchmark::internal::Benchmark* benchmark) { benchmark->UseRealTime()->Unit(benchmark::kMillisecond); }

BENCHMARK_CAPTURE(frame, clear_and_read, {.layers = 0})->Apply(wallTime);
BENCHMARK_CAPTURE(frame, record_20k_draws, {.triangles = 80'000, .draws = 20'000, .cullAll = true})->Apply(wallTime);
BENCHMARK_CAPTURE(frame, cull_4M_triangles, {.triangles = 4'000'000, .cullAll = true})->Apply(wallTime);
BENCHMARK_CAPTURE(frame, draw_10k_triangles, {.triangles = 10'000})->Apply(wallTime);
BENCHMARK_CAPTURE(frame, draw_1M_triangles, {.triangles = 1'000'000})->Apply(wallTime);
BENCHMARK_CAPTURE(frame, antialias_10k_triangles, {.triangles = 10'000, .antialias = true})->Apply(wallTime);
BENCHMARK_CAPTURE(frame, hide_8_layers, {.layers = 8})->Apply(wallTime);
BENCHMARK_CAPTURE(frame, blend_8_layers, {.layers = 8, .blend = true})->Apply(wallTime);

}  // namespace
}  // namespace lanegl
