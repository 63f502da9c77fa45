// Which samples primitives cover, against the rules of OpenGL ES 3.0, chapter 3, in exact arithmetic.
#include <algorithm>
#include <cmath>

#include "kernels/isa.hpp"
#include "pipeline/canvas.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

namespace lanegl::test {
namespace {

using Gl = Context;
constexpr int size = 128;

// In 256ths of a pixel.
struct Point {
    int64_t x, y;
};

Vertex vertexAt(const Canvas& canvas, Point point) { return canvas.at(double(point.x) / 256, double(point.y) / 256); }

int64_t side(Point from, Point to, Point sample) {
    return (to.x - from.x) * (sample.y - from.y) - (to.y - from.y) * (sample.x - from.x);
}

Point randomPoint(Random& random, Point near, int reach, int grain) {
    const auto coordinate = [&](int64_t middle) { return (middle + random.between(-reach, reach)) / grain * grain; };
    const int64_t x = coordinate(near.x);
    return {x, coordinate(near.y)};
}

// How many samples of each pixel a fresh white primitive covers.
std::vector<int> drawAlone(Canvas& canvas, GLenum mode, const std::vector<Vertex>& vertices, int samples) {
    canvas.gl.clear(Gl::COLOR_BUFFER_BIT);
    canvas.draw(mode, vertices);
    const std::vector<uint8_t> pixels = canvas.pixels();
    std::vector<int> counts(pixels.size() / 4);
    for (size_t i = 0; i < counts.size(); ++i) counts[i] = (pixels[4 * i] * samples + 127) / 255;
    return counts;
}

// White where the stencil value is 1, after a mesh has added 1 for each sample that each triangle covers.
std::vector<uint8_t> samplesCoveredOnce(Canvas& canvas, const std::vector<Vertex>& triangles) {
    Context& gl = canvas.gl;
    gl.clear(Gl::COLOR_BUFFER_BIT | Gl::STENCIL_BUFFER_BIT);
    gl.enable(Gl::STENCIL_TEST);
    gl.stencilFunc(Gl::NEVER, 0, 0xff);
    gl.stencilOp(Gl::INCR, Gl::KEEP, Gl::KEEP);
    canvas.draw(Gl::TRIANGLES, triangles);
    gl.stencilFunc(Gl::EQUAL, 1, 0xff);
    gl.stencilOp(Gl::KEEP, Gl::KEEP, Gl::KEEP);
    canvas.draw(Gl::POINTS, {{.position = {0, 0, 0, 1}, .pointSize = 2 * size}});
    return canvas.pixels();
}

// A grid of jittered cells over more than the whole canvas, each cut along a random diagonal, in either winding.
std::vector<Vertex> jitteredMesh(const Canvas& canvas, Random& random, int cell, int grain) {
    const int cells = size * 256 / cell + 4;
    std::vector<Vertex> grid, triangles;
    for (int row = 0; row <= cells; ++row)
        for (int column = 0; column <= cells; ++column)
            grid.push_back(
                vertexAt(canvas, randomPoint(random, {(column - 2) * cell, (row - 2) * cell}, cell / 8, grain)));
    for (int row = 0; row < cells; ++row)
        for (int column = 0; column < cells; ++column) {
            const int first = row * (cells + 1) + column;
            std::array around = {first, first + 1, first + cells + 2, first + cells + 1};
            std::ranges::rotate(around, around.begin() + random.between(0, 3));
            for (const int corner : {0, 1, 2, 0, 3, 2}) triangles.push_back(grid[around[corner]]);
        }
    return triangles;
}

// Section 3.5.1: the pixels whose diamond the line meets but does not end in, once the line has moved by (-e, -e^2).
bool exitsDiamond(Point from, Point to, int x, int y) {
    // In the axes x + y and x - y, a diamond is a square. The scale makes room for e = 2^20 and e^2 = 1.
    using Wide = __int128;
    constexpr Wide scale = Wide(1) << 40, nudge = Wide(1) << 20, radius = 128 * scale;
    const Wide startX = (from.x - x * 256 - 128) * scale - nudge, startY = (from.y - y * 256 - 128) * scale - 1;
    const Wide u = startX + startY, v = startX - startY;
    const Wide alongU = to.x - from.x + (to.y - from.y), alongV = to.x - from.x - (to.y - from.y);
    const Wide endU = u + alongU * scale, endV = v + alongV * scale;
    const auto magnitude = [](Wide value) { return value < 0 ? -value : value; };
    if (magnitude(endU) < radius && magnitude(endV) < radius) return false;
    return std::min(u, endU) < radius && std::max(u, endU) > -radius && std::min(v, endV) < radius &&
           std::max(v, endV) > -radius &&
           magnitude(u * alongV - v * alongU) < radius * (magnitude(alongU) + magnitude(alongV));
}

}  // namespace

TEST_CASE("a mesh's shared edges cover each sample exactly once") {
    const Isa isa = GENERATE(from_range(runnableIsas()));
    const bool antialias = GENERATE(false, true);
    const ScopedVariable chosen("LANEGL_ISA", isaName(isa));
    Canvas canvas(size, antialias);
    const std::vector<uint8_t> white(size_t(4) * size * size, 255);
    Random random(1);

    // On a grain of 32, samples often lie exactly on edges and vertices.
    for (const auto& [cell, grain] : {std::pair{200, 1}, {512, 32}, {1024, 128}, {3000, 1}, {20480, 32}}) {
        CAPTURE(isaName(isa), antialias, cell);
        CHECK(difference(samplesCoveredOnce(canvas, jitteredMesh(canvas, random, cell, grain)), white, size) == "none");
    }

    // Fans from the middle to vertices in the guard band, and to ones so far away that they are clipped.
    for (const float reach : {3.0f, 100.0f, 1e4f, 1e8f}) {
        std::vector<Vertex> rim, triangles;
        for (int i = 0; i < 23; ++i) {
            const float angle = float(i) * 0.273f, distance = reach * random.real(1, 4), w = random.real(0.5f, 2);
            rim.push_back({{distance * std::cos(angle) * w, distance * std::sin(angle) * w, 0, w}});
        }
        for (size_t i = 0; i < rim.size(); ++i)
            triangles.insert(triangles.end(), {canvas.at(40.5, 70.5), rim[i], rim[(i + 1) % rim.size()]});
        CAPTURE(isaName(isa), antialias, reach);
        CHECK(difference(samplesCoveredOnce(canvas, triangles), white, size) == "none");
    }
}

TEST_CASE("a triangle covers the samples inside it and none outside") {
    const Isa isa = GENERATE(from_range(runnableIsas()));
    const bool antialias = GENERATE(false, true);
    const ScopedVariable chosen("LANEGL_ISA", isaName(isa));
    Canvas canvas(size, antialias);
    // The standard positions of Direct3D and Vulkan.
    const std::vector<Point> samples =
        antialias ? std::vector<Point>{{96, 32}, {224, 96}, {32, 160}, {160, 224}} : std::vector<Point>{{128, 128}};
    Random random(2);
    for (int round = 0; round < 30; ++round) {
        const Point middle = randomPoint(random, {size * 128, size * 128}, size * 128, 1);
        const int reach = random.pick({200, 1000, 10000, 1900000});
        const std::array corners = {randomPoint(random, middle, 300, 1), randomPoint(random, middle, reach, 1),
                                    randomPoint(random, middle, reach, 1)};
        const auto& [a, b, c] = corners;
        const std::vector<int> counts =
            drawAlone(canvas, Gl::TRIANGLES, {vertexAt(canvas, a), vertexAt(canvas, b), vertexAt(canvas, c)},
                      int(samples.size()));
        const int winding = side(a, b, c) < 0 ? -1 : 1;
        int wrong = 0;
        for (int pixel = 0; pixel < size * size; ++pixel) {
            int inside = 0, insideOrOn = 0;
            for (const Point offset : samples) {
                const Point sample = {pixel % size * 256 + offset.x, pixel / size * 256 + offset.y};
                const int64_t least = std::min(
                    {winding * side(a, b, sample), winding * side(b, c, sample), winding * side(c, a, sample)});
                inside += least > 0;
                insideOrOn += least >= 0;
            }
            wrong += counts[pixel] < inside || counts[pixel] > insideOrOn;
        }
        CAPTURE(isaName(isa), antialias, round);
        CHECK(wrong == 0);
    }
}

TEST_CASE("a line follows the diamond-exit rule") {
    constexpr int small = 32;
    Canvas canvas(small, false);
    Random random(3);
    for (int round = 0; round < 1500; ++round) {
        const int grain = random.pick({1, 64, 128});
        const Point from = randomPoint(random, {small * 128, small * 128}, 2000, grain);
        const Point to = randomPoint(random, from, random.pick({300, 3000}), grain);
        const std::vector<int> counts = drawAlone(canvas, Gl::LINES, {vertexAt(canvas, from), vertexAt(canvas, to)}, 1);
        int wrong = 0;
        for (int pixel = 0; pixel < small * small; ++pixel)
            wrong += counts[pixel] != exitsDiamond(from, to, pixel % small, pixel / small);
        CAPTURE(from.x, from.y, to.x, to.y);
        REQUIRE(wrong == 0);
    }
}

TEST_CASE("a point covers the pixel centers in its square") {
    Canvas canvas(size, false);
    Random random(4);
    for (int round = 0; round < 40; ++round) {
        // Odd, so that no center lies on a side.
        const Point middle = {random.between(0, size * 128 - 1) * 2 + 1, random.between(0, size * 128 - 1) * 2 + 1};
        Vertex point = vertexAt(canvas, middle);
        point.pointSize = random.pick({1.0f, 2.0f, 3.5f, 70.0f});
        const std::vector<int> counts = drawAlone(canvas, Gl::POINTS, {point}, 1);
        int wrong = 0;
        for (int pixel = 0; pixel < size * size; ++pixel) {
            const int64_t distance =
                std::max(std::abs(pixel % size * 256 + 128 - middle.x), std::abs(pixel / size * 256 + 128 - middle.y));
            wrong += counts[pixel] != (float(distance) < point.pointSize * 128);
        }
        CAPTURE(round);
        CHECK(wrong == 0);
    }
}

TEST_CASE("long primitives reach every tile that they cover") {
    constexpr int wide = 512, strip = 128;  // within a strip, bounds are too narrow to be trimmed
    const GLenum mode = GENERATE(Gl::LINES, Gl::TRIANGLES);
    Canvas canvas(wide, GENERATE(false, true));
    Random random(9);
    std::vector<Vertex> vertices;
    for (Point previous{}; vertices.size() < 240;) {
        // Slivers, level and upright sides, and ends on the borders of tiles.
        Point point = randomPoint(random, {wide * 128, wide * 128}, wide * 200, random.pick({1, 64 * 256}));
        if (mode == Gl::TRIANGLES && vertices.size() % 3 == 2) point = randomPoint(random, previous, 600, 1);
        if (random.oneIn(8)) point.y = previous.y;
        vertices.push_back(vertexAt(canvas, previous = point));
    }
    canvas.draw(mode, vertices);
    const std::vector<uint8_t> whole = canvas.pixels();

    canvas.gl.clear(Gl::COLOR_BUFFER_BIT);
    canvas.gl.enable(Gl::SCISSOR_TEST);
    for (int left = 0; left < wide; left += strip) {
        canvas.gl.scissor(left, 0, strip, wide);
        canvas.draw(mode, vertices);
    }
    CHECK(difference(whole, canvas.pixels(), wide) == "none");
}

TEST_CASE("of points on one pixel the nearest shows, and a tie goes by the depth function") {
    const GLenum function = GENERATE(Gl::LESS, Gl::LEQUAL);
    Canvas canvas(size, false);
    Random random(10);
    std::vector<Vertex> points;
    std::vector<uint8_t> expected = canvas.pixels();
    std::vector<int> nearest(size_t(size) * size, 8);
    for (int pixel = 0; pixel < size * size; pixel += random.between(0, 2) / 2) {
        const int depth = random.between(1, 3), red = random.between(0, 255), x = pixel % size, y = pixel / size;
        points.push_back(canvas.at(x + 0.5, y + 0.5, float(depth) / 8));
        points.back().color = {float(red) / 255, 0, 0, 0};
        if (depth > nearest[pixel] || (depth == nearest[pixel] && function == Gl::LESS)) continue;
        nearest[pixel] = depth;
        expected[4 * size_t(pixel)] = uint8_t(red);
    }
    canvas.gl.enable(Gl::DEPTH_TEST);
    canvas.gl.depthFunc(function);
    canvas.draw(Gl::POINTS, points);
    CHECK(difference(canvas.pixels(), expected, size) == "none");
}

TEST_CASE("a floor that passes behind the eye is clipped and interpolated in perspective") {
    Canvas canvas(size, false);
    canvas.useFragmentShader(R"(#version 300 es
        precision highp float;
        in vec4 smoothColor;
        flat in vec4 flatColor;
        out vec4 result;
        void main() { result = vec4(smoothColor.r / 16.0, flatColor.g, 1.0, 1.0); })");
    // One unit below an eye with a right-angled view, from 2 to 12 units away. Red is the distance.
    const auto onFloor = [](float x, float distance, float green) {
        return Vertex{{x, -1, 1.4f * distance - 4.8f, distance}, {distance, green, 0, 0}};
    };
    canvas.draw(Gl::TRIANGLES, {onFloor(-900, -50, 0), onFloor(900, -50, 0), onFloor(0, 500, 1)});
    for (int y = 0; y < size; ++y) {
        const double distance = -1 / (2 * (y + 0.5) / size - 1);
        const Rgba pixel = readPixel(canvas.gl, 17, y);
        const bool isVisible = distance >= 2 && distance <= 12;
        CAPTURE(y);
        CHECK(pixel[1] == (isVisible ? 255 : 0));
        CHECK(pixel[0] == Approx(isVisible ? distance / 16 * 255 : 0).margin(1));
    }
}

TEST_CASE("a primitive with a vertex that is not finite draws nothing") {
    Canvas canvas(size, false);
    for (const float bad : {NAN, INFINITY, -INFINITY})
        for (int axis = 0; axis < 4; ++axis) {
            std::vector<Vertex> vertices = {canvas.at(0, 0), canvas.at(100, 0), canvas.at(0, 100)};
            vertices[1].position[axis] = bad;
            CAPTURE(bad, axis);
            CHECK(std::ranges::max(drawAlone(canvas, Gl::TRIANGLES, vertices, 1)) == 0);
        }
}

}  // namespace lanegl::test
