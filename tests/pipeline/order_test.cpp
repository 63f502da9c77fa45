// Shading is put off, batched and reordered, but must come out as OpenGL ES 3.0, chapter 4, would have it one fragment
// at a time. Random rectangles, states and clears are checked against that plain reading.
#include <algorithm>

#include "kernels/isa.hpp"
#include "pipeline/canvas.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

namespace lanegl::test {
namespace {

using Gl = Context;
constexpr int size = 128;

struct Area {
    int left, bottom, right, top;
};

enum Shader { plain, discardsOddColumns, writesDepth };

struct Step {
    Area scissor;
    GLenum depthFunction, stencilFunction;
    std::array<GLenum, 3> stencilOperations;  // on stencil failure, depth failure and success
    int reference;
    bool writesDepth, adds, writesGreen;
    Shader shader;
};

struct Pixel {
    Rgba color{};
    int depth = 16;  // in sixteenths
    int stencil = 0;
};

bool compare(GLenum function, int incoming, int stored) {
    // The enumerants are NEVER plus a bit each for less, equal and greater.
    return (function - Gl::NEVER) & (incoming < stored ? 1 : incoming == stored ? 2 : 4);
}

int operate(GLenum operation, int stencil, int reference) {
    if (operation == Gl::REPLACE) return reference;
    if (operation == Gl::INCR) return std::min(stencil + 1, 255);
    if (operation == Gl::DECR_WRAP) return (stencil + 255) % 256;
    return operation == Gl::INVERT ? 255 - stencil : stencil;
}

class Checker {
public:
    Checker(bool antialias, unsigned seed) : canvas(size, antialias), gl(canvas.gl), random(seed) {
        const std::string start = "#version 300 es\nprecision highp float; flat in vec4 flatColor; out vec4 result;\n";
        for (const char* body : {"", "if (int(gl_FragCoord.x) % 2 == 1) discard;", "gl_FragDepth = 0.5;"})
            programs.push_back(canvas.useFragmentShader(start + "void main() { result = flatColor; " + body + " }"));
        gl.enable(Gl::DEPTH_TEST);
        gl.enable(Gl::SCISSOR_TEST);
        gl.blendFunc(Gl::ONE, Gl::ONE);
    }

    void takeStep() {
        const Step step = randomStep();
        apply(step);
        random.oneIn(8) ? clear(step) : drawRectangles(step);
    }

    std::string mismatch() {
        std::vector<uint8_t> bytes;
        for (const Pixel& pixel : expected) bytes.insert(bytes.end(), pixel.color.begin(), pixel.color.end());
        for (const auto& [query, anyPassed] : queries)
            if (bool(gl.getQueryParameter(query, Gl::QUERY_RESULT)) != anyPassed) return "in an occlusion query";
        queries.clear();
        return difference(canvas.pixels(), bytes, size);
    }

private:
    Area randomArea(int largest) {
        const int left = random.between(-8, size - 1), bottom = random.between(-8, size - 1);
        return {left, bottom, left + random.between(1, largest), bottom + random.between(1, largest)};
    }

    Rgba randomColor() {
        return {random.between(0, 90), random.between(0, 90), random.between(0, 90), random.between(0, 90)};
    }

    Step randomStep() {
        const auto function = [&](GLenum usual) { return random.oneIn(3) ? Gl::NEVER + random.between(0, 7) : usual; };
        const bool usesStencil = random.oneIn(3);
        const auto operation = [&] {
            return usesStencil ? random.pick({Gl::KEEP, Gl::REPLACE, Gl::INCR, Gl::DECR_WRAP, Gl::INVERT}) : Gl::KEEP;
        };
        return {random.oneIn(3) ? randomArea(size) : Area{0, 0, size, size},
                function(Gl::LEQUAL),
                usesStencil ? function(Gl::GEQUAL) : Gl::ALWAYS,
                {operation(), operation(), operation()},
                random.between(0, 3),
                !random.oneIn(4),
                random.oneIn(4),
                !random.oneIn(6),
                random.pick({plain, plain, plain, discardsOddColumns, writesDepth})};
    }

    void apply(const Step& step) {
        const auto [left, bottom, right, top] = step.scissor;
        const auto [onStencilFail, onDepthFail, onPass] = step.stencilOperations;
        gl.scissor(left, bottom, right - left, top - bottom);
        gl.depthFunc(step.depthFunction);
        gl.depthMask(step.writesDepth);
        const bool stencilMatters = step.stencilFunction != Gl::ALWAYS || onDepthFail != Gl::KEEP || onPass != Gl::KEEP;
        stencilMatters ? gl.enable(Gl::STENCIL_TEST) : gl.disable(Gl::STENCIL_TEST);
        gl.stencilFunc(step.stencilFunction, step.reference, 0xff);
        gl.stencilOp(onStencilFail, onDepthFail, onPass);
        step.adds ? gl.enable(Gl::BLEND) : gl.disable(Gl::BLEND);
        gl.colorMask(true, step.writesGreen, true, true);
        gl.useProgram(programs[step.shader]);
    }

    template <class Function>
    void forEachPixel(const Area& area, const Area& scissor, Function function) {
        for (int y = std::max({area.bottom, scissor.bottom, 0}); y < std::min({area.top, scissor.top, size}); ++y)
            for (int x = std::max({area.left, scissor.left, 0}); x < std::min({area.right, scissor.right, size}); ++x)
                function(expected[y * size + x], x);
    }

    static void write(Pixel& pixel, const Rgba& color, const Step& step, bool adds) {
        for (int i = 0; i < 4; ++i)
            if (i != 1 || step.writesGreen) pixel.color[i] = std::min(color[i] + (adds ? pixel.color[i] : 0), 255);
    }

    static std::array<float, 4> toFloats(const Rgba& color) {
        return {float(color[0]) / 255, float(color[1]) / 255, float(color[2]) / 255, float(color[3]) / 255};
    }

    void clear(const Step& step) {
        const Rgba color = randomColor();
        const bool clearsColor = random.oneIn(2), clearsDepth = !random.oneIn(4), clearsStencil = random.oneIn(2);
        const auto [red, green, blue, alpha] = toFloats(color);
        gl.clearColor(red, green, blue, alpha);
        gl.clearStencil(step.reference);
        gl.clear((clearsColor ? Gl::COLOR_BUFFER_BIT : 0) | (clearsDepth ? Gl::DEPTH_BUFFER_BIT : 0) |
                 (clearsStencil ? Gl::STENCIL_BUFFER_BIT : 0));
        forEachPixel(step.scissor, step.scissor, [&](Pixel& pixel, int) {
            if (clearsColor) write(pixel, color, step, false);
            if (clearsDepth && step.writesDepth) pixel.depth = 16;
            if (clearsStencil) pixel.stencil = step.reference;
        });
    }

    static bool drawFragment(Pixel& pixel, const Step& step, const Rgba& color, int depth) {
        const int outcome = !compare(step.stencilFunction, step.reference, pixel.stencil) ? 0
                            : !compare(step.depthFunction, depth, pixel.depth)            ? 1
                                                                                          : 2;
        pixel.stencil = operate(step.stencilOperations[outcome], pixel.stencil, step.reference);
        if (outcome < 2) return false;
        if (step.writesDepth) pixel.depth = depth;
        write(pixel, color, step, step.adds);
        return true;
    }

    void drawRectangles(const Step& step) {
        const int largest = random.pick({2, 6, 70});
        std::vector<Vertex> vertices;
        bool anyPassed = false;
        for (int count = random.between(1, 1000 / largest); count > 0; --count) {
            // Half of the small ones pile up in one spot, so that a batch meets the same pixels again.
            const Area area =
                largest < 10 && random.oneIn(2) ? Area{62, 62, 62 + random.between(1, 3), 65} : randomArea(largest);
            const Rgba color = randomColor();
            const int depth = random.between(1, 15);
            for (const int corner : {0, 1, 2, 2, 1, 3}) {
                vertices.push_back(canvas.at(corner & 1 ? area.right : area.left, corner & 2 ? area.top : area.bottom,
                                             float(depth) / 16));
                vertices.back().color = toFloats(color);
            }
            forEachPixel(area, step.scissor, [&](Pixel& pixel, int x) {
                if (step.shader == discardsOddColumns && x % 2 == 1) return;
                anyPassed |= drawFragment(pixel, step, color, step.shader == writesDepth ? 8 : depth);
            });
        }
        const bool isCounted = random.oneIn(3);
        if (isCounted) gl.beginQuery(Gl::ANY_SAMPLES_PASSED, queries.emplace_back(gl.createQuery(), anyPassed).first);
        canvas.draw(Gl::TRIANGLES, vertices);
        if (isCounted) gl.endQuery(Gl::ANY_SAMPLES_PASSED);
    }

    Canvas canvas;
    Context& gl;
    Random random;
    std::vector<WebGLProgram> programs;
    std::vector<Pixel> expected = std::vector<Pixel>(size_t(size) * size);
    std::vector<std::pair<WebGLQuery, bool>> queries;
};

}  // namespace

TEST_CASE("draws and clears act as if one fragment at a time, in order") {
    const Isa isa = GENERATE(from_range(runnableIsas()));
    const bool antialias = GENERATE(false, true);
    const ScopedVariable chosen("LANEGL_ISA", isaName(isa));
    Checker checker(antialias, 5);
    for (int pass = 0; pass < 25; ++pass) {
        for (int step = 0; step < 12; ++step) checker.takeStep();
        CAPTURE(isaName(isa), antialias, pass);
        REQUIRE(checker.mismatch() == "none");
    }
}

TEST_CASE("a draw keeps the buffer contents that it was given") {
    // A small buffer is copied, and a large one makes the pending draws run.
    const size_t vertexCount = GENERATE(1, 50000);
    Canvas canvas(size, false);
    canvas.upload(std::vector<Vertex>(vertexCount));
    for (int x = 0; x < size; ++x) {
        Vertex point = canvas.at(x + 0.5, 0.5);
        point.color[0] = float(x) / 255;
        canvas.gl.bufferSubData(Gl::ARRAY_BUFFER, 0, std::array{point});
        canvas.gl.drawArrays(Gl::POINTS, 0, 1);
    }
    for (int x = 0; x < size; ++x) CHECK(readPixel(canvas.gl, x, 0) == Rgba{x, 255, 255, 255});
}

TEST_CASE("more draws than a pass holds all arrive") {
    constexpr int layers = 12;
    Canvas canvas(size, false);
    std::vector<Vertex> points;
    for (int y = 0; y < size; ++y)
        for (int x = 0; x < size; ++x)
            points.push_back({canvas.at(x + 0.5, y + 0.5).position, {1 / 255.0f, 1 / 255.0f, 1 / 255.0f, 1 / 255.0f}});
    canvas.upload(points);
    canvas.gl.enable(Gl::BLEND);
    canvas.gl.blendFunc(Gl::ONE, Gl::ONE);
    for (int draw = 0; draw < layers * size * size; ++draw) canvas.gl.drawArrays(Gl::POINTS, draw % (size * size), 1);
    CHECK(difference(canvas.pixels(), std::vector<uint8_t>(size_t(4) * size * size, layers), size) == "none");
}

}  // namespace lanegl::test
