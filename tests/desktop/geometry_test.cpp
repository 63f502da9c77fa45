// What geometry shaders, gl_PrimitiveID and gl_Layer draw.
#include <algorithm>
#include <cstdlib>

#include "canvas.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

using Ints = std::vector<GLint>;

// Integers, over several tiles.
struct IntegerCanvas : CoreCanvas {
    static constexpr int width = 150, height = 70, cleared = -1;

    explicit IntegerCanvas(GLenum target = GL_TEXTURE_2D, int layers = 1) : target(target), layers(layers) {
        GLuint texture = 0, framebuffer = 0;
        glGenTextures(1, &texture);
        glBindTexture(target, texture);
        if (target == GL_TEXTURE_2D || target == GL_TEXTURE_CUBE_MAP)
            glTexStorage2D(target, 1, GL_R32I, width, width);
        else
            glTexStorage3D(target, 1, GL_R32I, width, width, layers);
        glGenFramebuffers(1, &framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
        glViewport(0, 0, width, height);
    }

    // Of every layer.
    Ints picture(const auto& draw) const {
        const GLint color[4] = {cleared};
        glClearBufferiv(GL_COLOR, 0, color);
        draw();
        Ints texels(size_t(width) * width * layers);
        const bool isCube = target == GL_TEXTURE_CUBE_MAP;
        for (size_t face = 0; face < (isCube ? 6 : 1); ++face)
            glGetTexImage(isCube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : target, 0, GL_RED_INTEGER, GL_INT,
                          &texels[face * width * width]);
        return texels;
    }

    GLenum target;
    int layers;
};

constexpr const char* writesValue = "flat in int value; out int color; void main() { color = value; }";
constexpr const char* writesId = "out int color; void main() { color = gl_PrimitiveID; }";

// A grid, parts of which lie beyond the near plane and a clip distance, and which each instance moves.
constexpr int columns = 90, rows = 40;
const std::string placeOnGrid = R"(
    uniform float tilt;
    void place(int vertex) {
        vec2 at = vec2(vertex % 91, vertex / 91) / vec2(45, 20) - 1.0;
        gl_Position = vec4(at * 0.9 + 0.07 * float(gl_InstanceID), tilt * (at.x + at.y), 1);
        gl_ClipDistance[0] = 0.83 - tilt * length(at);
    })";

std::vector<GLuint> gridIndices() {
    std::vector<GLuint> indices;
    for (GLuint cell = 0; cell < columns * rows; ++cell)
        for (const GLuint step : {0, 1, columns + 1, columns + 2, 1, columns + 1})
            indices.push_back(cell + cell / columns + step);
    return indices;
}

TEST_CASE_METHOD(IntegerCanvas, "gl_PrimitiveID draws what a flat attribute of unshared vertices does", "[geometry]") {
    const std::vector<GLuint> indices = gridIndices();
    makeBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    makeBuffer(GL_ARRAY_BUFFER, indices);
    glVertexAttribIPointer(0, 1, GL_INT, 0, nullptr);
    glEnable(GL_CLIP_DISTANCE0);
    const GLuint reference = useShaders(placeOnGrid + R"(
        layout(location = 0) in int vertex; uniform int corners; flat out int value;
        void main() { place(vertex); value = gl_VertexID / corners; })",
                                        writesValue);
    const std::string shared = placeOnGrid + "void main() { place(gl_VertexID); }";
    const GLuint direct = useShaders(shared, writesId);
    const GLuint passedOn = useShaders(shared, writesId, R"(
        layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
        void main() {
            for (int i = 0; i < 3; ++i) {
                gl_Position = gl_in[i].gl_Position;
                gl_ClipDistance[0] = gl_in[i].gl_ClipDistance[0];
                gl_PrimitiveID = gl_PrimitiveIDIn;
                EmitVertex();
            }
        })");

    struct Case {
        GLenum mode, polygonMode, provoking;
        float tilt;
        int count;
    };
    constexpr int all = 6 * columns * rows;
    for (const Case& each : {Case{GL_TRIANGLES, GL_FILL, GL_LAST_VERTEX_CONVENTION, 0, all},
                             {GL_TRIANGLES, GL_FILL, GL_FIRST_VERTEX_CONVENTION, 1, all},
                             {GL_TRIANGLES, GL_FILL, GL_LAST_VERTEX_CONVENTION, 0, 600},
                             {GL_TRIANGLES, GL_LINE, GL_LAST_VERTEX_CONVENTION, 1, all},
                             {GL_TRIANGLES, GL_POINT, GL_FIRST_VERTEX_CONVENTION, 0, all},
                             {GL_LINES, GL_FILL, GL_LAST_VERTEX_CONVENTION, 1, all},
                             {GL_POINTS, GL_FILL, GL_LAST_VERTEX_CONVENTION, 1, all}}) {
        CAPTURE(each.mode, each.polygonMode, each.provoking, each.tilt, each.count);
        glPolygonMode(GL_FRONT_AND_BACK, each.polygonMode);
        glProvokingVertex(each.provoking);
        const auto pictureBy = [&](GLuint program) {
            glUseProgram(program);
            glUniform1f(glGetUniformLocation(program, "tilt"), each.tilt);
            glUniform1i(glGetUniformLocation(program, "corners"), each.mode == GL_TRIANGLES ? 3 : int(each.mode) + 1);
            program == reference ? glEnableVertexAttribArray(0) : glDisableVertexAttribArray(0);
            return picture([&] {
                program == reference ? glDrawArraysInstanced(each.mode, 0, each.count, 3)
                                     : glDrawElementsInstanced(each.mode, each.count, GL_UNSIGNED_INT, nullptr, 3);
            });
        };
        const Ints expected = pictureBy(reference);
        CHECK(std::ranges::max(expected) > each.count / 6);
        CHECK((pictureBy(direct) == expected));
        if (each.mode == GL_TRIANGLES) CHECK((pictureBy(passedOn) == expected));
    }
}

// Point n becomes n % 41 squares, each on one pixel. Those of different points overlap.
TEST_CASE("emitted primitives reach their layers in order", "[geometry]") {
    const auto [target, layers] = GENERATE(table<GLenum, int>(
        {{GL_TEXTURE_2D, 1}, {GL_TEXTURE_2D_ARRAY, 5}, {GL_TEXTURE_3D, 3}, {GL_TEXTURE_CUBE_MAP, 6}}));
    const IntegerCanvas canvas(target, layers);
    constexpr int points = 600, width = IntegerCanvas::width, height = IntegerCanvas::height;
    const GLuint program = useShaders("void main() {}", writesId, R"(
        layout(points) in; layout(triangle_strip, max_vertices = 160) out;
        uniform int layers;
        void main() {
            int n = gl_PrimitiveIDIn;
            for (int square = 0; square < n % 41; ++square) {
                for (int corner = 0; corner < 4; ++corner) {
                    ivec2 at = ivec2(n * 7 % 50 * 3 + corner % 2, square * 13 % 70 + corner / 2);
                    gl_Position = vec4(vec2(at) / vec2(75, 35) - 1.0, 0, 1);
                    gl_Layer = (n < 128 ? 1 : n + square) % layers;
                    gl_PrimitiveID = n * 100 + square;
                    EmitVertex();
                }
                EndPrimitive();
            }
        })");
    // A target without layers ignores gl_Layer.
    glUniform1i(glGetUniformLocation(program, "layers"), std::max(layers, 2));
    Ints expected(size_t(width) * width * layers, IntegerCanvas::cleared);
    for (int n = 0; n < points; ++n)
        for (int square = 0; square < n % 41; ++square) {
            const int layer = (n < 128 ? 1 : n + square) % layers;
            expected[(layer * width + square * 13 % height) * width + n * 7 % 50 * 3] = n * 100 + square;
        }
    CHECK((canvas.picture([] { glDrawArrays(GL_POINTS, 0, points); }) == expected));
    // The next clear must know that each layer has been drawn to.
    CHECK((canvas.picture([] {}) == Ints(expected.size(), IntegerCanvas::cleared)));
}

TEST_CASE_METHOD(CoreCanvas, "a geometry shader's outputs are interpolated as they are declared", "[geometry]") {
    useShaders("void main() {}", R"(
        in Shades { smooth float far; noperspective float even; flat float last; };
        out vec4 color;
        void main() { color = vec4(far, even, last, 1); })",
               R"(
        layout(points) in; layout(triangle_strip, max_vertices = 4) out;
        out Shades { smooth float far; noperspective float even; flat float last; };
        void main() {
            for (int i = 0; i < 4; ++i) {
                far = even = float(i / 2);
                last = 0.2 * float(i);
                gl_Position = vec4(i / 2 * 2 - 1, i % 2 * 2 - 1, 0, 1) * (1.0 + 2.0 * far);
                EmitVertex();
            }
        })");
    glDrawArrays(GL_POINTS, 0, 1);
    // 11.5 / 16 of the way across, towards a w of 3: in perspective 0.46.
    CHECK(readPixel(11, 15) == Pixel{117, 183, 153, 255});
    CHECK(readPixel(11, 0)[2] == 102);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glDrawArrays(GL_POINTS, 0, 1);
    CHECK(readPixel(11, 15)[2] == 51);
    CHECK(readPixel(11, 0)[2] == 0);
}

TEST_CASE("a geometry shader that emits without end loses the context", "[geometry]") {
    setenv("LANEGL_SHADER_TIME_LIMIT", "0.05", 1);
    const CoreCanvas canvas;
    unsetenv("LANEGL_SHADER_TIME_LIMIT");
    useShaders("void main() {}", writesId, R"(
        layout(points) in; layout(points, max_vertices = 4) out;
        void main() { while (gl_PrimitiveIDIn == 2) EmitVertex(); })");
    glDrawArrays(GL_POINTS, 0, 3);
    glFinish();
    CHECK(glGetError() == GL_CONTEXT_LOST);
}

TEST_CASE_METHOD(CoreCanvas, "gl_FragCoord follows its layout", "[geometry]") {
    const auto twiceCoordinates = [](const std::string& layout) {
        useShaders(coveringVertexShader, "layout(" + layout + R"() in vec4 gl_FragCoord;
            out vec4 color; void main() { color = vec4(gl_FragCoord.xy * 2.0 / 255.0, 0, 0); })");
        glDrawArrays(GL_TRIANGLES, 0, 3);
        return readPixel(2, 5);
    };
    CHECK(twiceCoordinates("pixel_center_integer") == Pixel{4, 10, 0, 0});
    CHECK(twiceCoordinates("origin_upper_left") == Pixel{5, 21, 0, 0});
    CHECK(twiceCoordinates("origin_upper_left, pixel_center_integer") == Pixel{4, 20, 0, 0});
}

}  // namespace
}  // namespace lanegl::test
