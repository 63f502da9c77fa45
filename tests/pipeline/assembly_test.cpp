// Long draws are cut into chunks, their indices are analysed and cached, and instances share vectors. None of that may
// show: each must draw what the list of primitives in OpenGL ES 3.0, section 2.7.1, does.
#include <numeric>

#include "pipeline/canvas.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

using Gl = Context;
constexpr int size = 256;
constexpr uint32_t restart = UINT32_MAX;

GLenum listModeOf(GLenum mode) { return mode == Gl::POINTS ? mode : mode < Gl::TRIANGLES ? Gl::LINES : Gl::TRIANGLES; }

void appendPrimitives(GLenum mode, const std::vector<Vertex>& run, std::vector<Vertex>& list) {
    for (size_t i = 0; i < run.size(); ++i) {
        if (mode == Gl::POINTS) list.push_back(run[i]);
        if ((mode == Gl::LINES && i % 2 == 1) || ((mode == Gl::LINE_STRIP || mode == Gl::LINE_LOOP) && i > 0))
            list.insert(list.end(), {run[i - 1], run[i]});
        if ((mode == Gl::TRIANGLES && i % 3 == 2) || (mode == Gl::TRIANGLE_STRIP && i > 1 && i % 2 == 0))
            list.insert(list.end(), {run[i - 2], run[i - 1], run[i]});
        if (mode == Gl::TRIANGLE_STRIP && i > 1 && i % 2 == 1)
            list.insert(list.end(), {run[i - 1], run[i - 2], run[i]});
        if (mode == Gl::TRIANGLE_FAN && i > 1) list.insert(list.end(), {run[0], run[i - 1], run[i]});
    }
    if (mode == Gl::LINE_LOOP && run.size() > 1) list.insert(list.end(), {run.back(), run[0]});
}

// The same picture from separate, unindexed, uninstanced primitives.
std::vector<uint8_t> drawPlainly(Canvas& canvas, GLenum mode, const std::vector<Vertex>& vertices,
                                 const std::vector<uint32_t>& indices, int instances) {
    std::vector<Vertex> list, run;
    for (int instance = 0; instance < instances; ++instance)
        for (size_t i = 0; i <= indices.size(); ++i) {
            if (i == indices.size() || indices[i] == restart) {
                appendPrimitives(mode, run, list);
                run.clear();
            } else {
                run.push_back(vertices[indices[i]]);
                run.back().position[0] += float(instance) / 64;
            }
        }
    canvas.gl.clear(Gl::COLOR_BUFFER_BIT);
    canvas.draw(listModeOf(mode), list);
    return canvas.pixels();
}

// A random walk, so that vertices with near numbers are near on the screen.
std::vector<Vertex> wander(const Canvas& canvas, Random& random, int count) {
    std::vector<Vertex> vertices;
    for (int x = size / 2, y = size / 2; int(vertices.size()) < count;) {
        x = std::abs(size - std::abs(size - x - random.between(-4, 4)));
        y = std::abs(size - std::abs(size - y - random.between(-4, 4)));
        vertices.push_back({canvas.at(x, y).position, {random.real(0, 1), random.real(0, 1), random.real(0, 1), 0.5f}});
    }
    return vertices;
}

}  // namespace

TEST_CASE("every mode assembles the primitives that the specification lists") {
    const GLenum mode = GENERATE(range(Gl::POINTS, Gl::TRIANGLE_FAN + 1));
    Canvas canvas(size, false);
    Context& gl = canvas.gl;
    // Order, winding and the provoking vertex all show.
    gl.enable(Gl::BLEND);
    gl.blendFunc(Gl::SRC_ALPHA, Gl::ONE_MINUS_SRC_ALPHA);
    gl.enable(Gl::CULL_FACE);
    Random random(mode);
    const std::vector<Vertex> vertices = wander(canvas, random, 30000);

    for (const auto& [count, instances] : {std::pair{14001, 2}, {50, 150}}) {
        CAPTURE(mode, count);
        std::vector<uint32_t> indices(count);
        std::iota(indices.begin(), indices.end(), 7);
        const std::vector<uint8_t> inOrder = drawPlainly(canvas, mode, vertices, indices, instances);
        canvas.upload(vertices);
        gl.clear(Gl::COLOR_BUFFER_BIT);
        gl.drawArraysInstanced(mode, 7, count, instances);
        CHECK(difference(canvas.pixels(), inOrder, size) == "none");

        // Indices that use a range densely, and ones that leave most of it out.
        for (const int eighthsPerIndex : {1, 16}) {
            for (int i = 0; i < count; ++i)
                indices[i] = random.oneIn(count / 4) ? restart : i * eighthsPerIndex / 8 + random.between(0, 6);
            const std::vector<uint8_t> expected = drawPlainly(canvas, mode, vertices, indices, instances);
            canvas.upload(vertices);
            makeBuffer(gl, Gl::ELEMENT_ARRAY_BUFFER, indices);
            for (const char* time : {"first", "again"}) {
                gl.clear(Gl::COLOR_BUFFER_BIT);
                gl.drawElementsInstanced(mode, count, Gl::UNSIGNED_INT, 0, instances);
                CAPTURE(eighthsPerIndex, time);
                CHECK(difference(canvas.pixels(), expected, size) == "none");
            }
        }
    }
}

TEST_CASE("changing indices in place forgets what was known of them") {
    Canvas canvas(size, false);
    canvas.upload({canvas.at(0.5, 0.5), canvas.at(1.5, 0.5)});
    makeBuffer(canvas.gl, Gl::ELEMENT_ARRAY_BUFFER, std::array<uint16_t, 1>{0});
    for (int time = 0; time < 3; ++time) canvas.gl.drawElements(Gl::POINTS, 1, Gl::UNSIGNED_SHORT, 0);
    CHECK(readPixel(canvas.gl, 1, 0)[0] == 0);
    canvas.gl.bufferSubData(Gl::ELEMENT_ARRAY_BUFFER, 0, std::array<uint16_t, 1>{1});
    canvas.gl.drawElements(Gl::POINTS, 1, Gl::UNSIGNED_SHORT, 0);
    CHECK(readPixel(canvas.gl, 1, 0)[0] == 255);
}

}  // namespace lanegl::test
