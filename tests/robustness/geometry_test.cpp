// Positions that no sensible model has, and objects that change under pending draws.
#include <algorithm>
#include <cfloat>
#include <cmath>

#include "kernels/isa.hpp"
#include "robustness/helpers.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

constexpr int size = 96;

Vertex plainVertex(Random& random) {
    return {{random.real(-1, 1), random.real(-1, 1), random.real(-1, 1), 1},
            {random.real(0, 1), random.real(0, 1), random.real(0, 1), 1},
            random.real(1, 5)};
}

int cornersOf(GLenum mode) { return mode == Gl::TRIANGLES ? 3 : mode == Gl::LINES ? 2 : 1; }

std::vector<uint8_t> drawAlone(Canvas& canvas, GLenum mode, const std::vector<Vertex>& vertices) {
    canvas.gl.clear(Gl::COLOR_BUFFER_BIT);
    canvas.draw(mode, vertices);
    return canvas.pixels();
}

}  // namespace

TEST_CASE("primitives that are not finite leave their neighbours as they were") {
    const Isa isa = GENERATE(from_range(runnableIsas()));
    const ScopedVariable chosen("LANEGL_ISA", isaName(isa));
    Canvas canvas(size, GENERATE(false, true));
    Random random(1);
    for (const GLenum mode : {Gl::POINTS, Gl::LINES, Gl::TRIANGLES}) {
        std::vector<Vertex> sound, mixed;
        for (int primitive = 0; primitive < 200; ++primitive) {
            for (int i = 0; i < cornersOf(mode); ++i) mixed.push_back(plainVertex(random));
            if (random.oneIn(3)) {
                sound.insert(sound.end(), mixed.end() - cornersOf(mode), mixed.end());
                continue;
            }
            for (int count = random.between(1, 4); count > 0; --count)
                mixed.end()[-random.between(1, cornersOf(mode))].position[random.between(0, 3)] =
                    random.pick({NAN, INFINITY, -INFINITY});
        }
        CAPTURE(isaName(isa), mode);
        CHECK(difference(drawAlone(canvas, mode, mixed), drawAlone(canvas, mode, sound), size) == "none");
    }
}

TEST_CASE("extreme positions and point sizes stay within the scissor box") {
    const Isa isa = GENERATE(from_range(runnableIsas()));
    const ScopedVariable chosen("LANEGL_ISA", isaName(isa));
    Canvas canvas(size, GENERATE(false, true));
    canvas.gl.enable(Gl::SCISSOR_TEST);
    Random random(2);
    const auto extreme = [&] {
        return random.pick({1.0f, -1.0f}) *
               random.pick({0.0f, 0.0f, FLT_TRUE_MIN, FLT_MIN, 1e-20f, 1.0f, 1e20f, FLT_MAX});
    };
    for (const GLenum mode : {Gl::POINTS, Gl::LINES, Gl::TRIANGLES}) {
        std::vector<Vertex> vertices(1500);
        for (Vertex& vertex : vertices) {
            vertex = plainVertex(random);
            for (float& coordinate : vertex.position) coordinate = random.oneIn(2) ? extreme() : coordinate;
            vertex.pointSize = random.oneIn(9) ? random.pick({NAN, INFINITY}) : extreme();
        }
        canvas.gl.scissor(30, 50, 40, 20);
        canvas.draw(mode, vertices);
        CAPTURE(isaName(isa), mode);
        CHECK(readPixel(canvas.gl, 50, 60) != clear);
        canvas.gl.clear(Gl::COLOR_BUFFER_BIT);
        CHECK(std::ranges::max(canvas.pixels()) == 0);
    }
}

TEST_CASE("a triangle with two corners at infinity is a quadrant") {
    Canvas canvas(size, false);
    canvas.draw(Gl::TRIANGLES, {canvas.at(24, 48), {{1, 0, 0, 0}}, {{0, 1, 0, 0}}});
    std::vector<uint8_t> expected;
    for (int pixel = 0; pixel < size * size; ++pixel)
        expected.insert(expected.end(), 4, pixel % size >= 24 && pixel / size >= 48 ? 255 : 0);
    CHECK(difference(canvas.pixels(), expected, size) == "none");
}

TEST_CASE("the edge of a triangle 1e8 viewports wide is exact") {
    Canvas canvas(size, false);
    const float reach = GENERATE(0x1p27f, 0x1p33f);
    for (const auto& [run, rise] : {std::pair{1, 0}, {2, 1}, {3, -4}, {-7, 2}, {-1, -16}}) {
        // One edge runs through the middle. An odd sum keeps it clear of every pixel's center.
        const float x = float(run) * reach, y = float(rise) * reach;
        std::vector<uint8_t> expected;
        for (int pixel = 0; pixel < size * size; ++pixel) {
            const int across = 2 * (pixel % size) + 1 - size, up = 2 * (pixel / size) + 1 - size;
            expected.insert(expected.end(), 4, run * up - rise * across > 0 ? 255 : 0);
        }
        CAPTURE(reach, run, rise);
        CHECK(difference(drawAlone(canvas, Gl::TRIANGLES, {{{-x, -y, 0, 1}}, {{x, y, 0, 1}}, {{-y, x, 0, 1}}}),
                         expected, size) == "none");
    }
}

TEST_CASE("a draw keeps what it read, though that is then changed or deleted") {
    Context gl({.width = 8, .height = 1});
    const auto texel = [](uint8_t red) { return std::array<uint8_t, 4>{red}; };
    const auto define = [&](uint8_t red) {
        gl.texImage2D(Gl::TEXTURE_2D, 0, Gl::RGBA, 1, 1, 0, Gl::RGBA, Gl::UNSIGNED_BYTE, texel(red));
    };
    const WebGLProgram program =
        useFillingProgram(gl, "color = vec4(texture(image, vec2(0.5)).r, green, blue, 1.0);",
                          "uniform sampler2D image; uniform float green; uniform Block { float blue; };");
    const WebGLTexture texture = gl.createTexture();
    gl.bindTexture(Gl::TEXTURE_2D, texture);
    define(10);
    const WebGLBuffer block = makeBuffer(gl, Gl::UNIFORM_BUFFER, std::array<float, 4>{1});
    gl.bindBufferBase(Gl::UNIFORM_BUFFER, 0, block);

    const std::vector<std::pair<std::function<void()>, Rgba>> changes = {
        {[] {}, {10, 0, 255, 255}},
        {[&] { gl.texSubImage2D(Gl::TEXTURE_2D, 0, 0, 0, 1, 1, Gl::RGBA, Gl::UNSIGNED_BYTE, texel(20)); },
         {20, 0, 255, 255}},
        {[&] { define(30); }, {30, 0, 255, 255}},
        {[&] { gl.uniform1f(gl.getUniformLocation(program, "green"), 1); }, {30, 255, 255, 255}},
        {[&] { gl.bufferSubData(Gl::UNIFORM_BUFFER, 0, std::array{0.2f}); }, {30, 255, 51, 255}},
        {[&] { gl.linkProgram(program); }, {30, 0, 51, 255}},
        {[&] { gl.deleteTexture(texture); }, {0, 0, 51, 255}},
        {[&] { gl.deleteProgram(program), gl.deleteBuffer(block), useFillingProgram(gl); }, white},
    };
    for (int x = 0; const auto& [change, color] : changes) {
        change();
        gl.viewport(x++, 0, 1, 1);
        gl.drawArrays(Gl::TRIANGLES, 0, 3);
    }
    for (int x = 0; const auto& [change, color] : changes) CHECK(readPixel(gl, x++) == color);
    CHECK(gl.getError() == Gl::NO_ERROR);
}

TEST_CASE("WebGL refuses a draw that samples its own target") {
    Context gl;
    useFillingProgram(gl, "color = 1.0 - texture(image, vec2(0.5));", "uniform sampler2D image;");
    const WebGLTexture texture = gl.createTexture();
    gl.bindTexture(Gl::TEXTURE_2D, texture);
    gl.texStorage2D(Gl::TEXTURE_2D, 1, Gl::RGBA8, size, size);
    gl.bindFramebuffer(Gl::FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(Gl::FRAMEBUFFER, Gl::COLOR_ATTACHMENT0, Gl::TEXTURE_2D, texture, 0);
    gl.drawArrays(Gl::TRIANGLES, 0, 3);
    CHECK(gl.getError() == Gl::INVALID_OPERATION);
    CHECK(readPixel(gl) == clear);
}

TEST_CASE("more than 2^32 vertices in one call are refused, however they add up") {
    Context gl;
    gl.getExtension("WEBGL_multi_draw");
    useFillingProgram(gl);
    makeBuffer(gl, Gl::ELEMENT_ARRAY_BUFFER, std::array<uint8_t, 3>{0, 1, 2});
    const std::function<void()> draws[] = {
        [&] { gl.drawArraysInstanced(Gl::TRIANGLES, 0, 641, 6700417); },  // one too many
        [&] { gl.drawArraysInstanced(Gl::TRIANGLES, 0, INT_MAX, INT_MAX); },
        [&] { gl.drawElementsInstanced(Gl::TRIANGLES, 3, Gl::UNSIGNED_BYTE, 0, INT_MAX); },
        [&] { gl.multiDrawArrays(Gl::TRIANGLES, {0, 0, 0}, {INT_MAX, INT_MAX, 3}); },
    };
    for (const auto& draw : draws) {
        draw();
        REQUIRE(gl.getError() == Gl::INVALID_OPERATION);
    }
    CHECK(readPixel(gl) == clear);
}

}  // namespace lanegl::test
