// Primitive assembly and the order of a geometry shader's output, as transform feedback shows them.
#include "canvas.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

using Ints = std::vector<GLint>;

// Without a fragment shader. The last stage's `int value` is captured.
void useCapturing(const std::string& geometry = {}) {
    const std::string version = "#version 150\n", output = geometry.empty() ? "value" : "id";
    std::vector<ShaderSource> shaders = {{GL_VERTEX_SHADER, version + "out int " + output + "; void main() { " +
                                                                output + " = gl_VertexID + 100000 * gl_InstanceID; }"}};
    if (!geometry.empty()) shaders.push_back({GL_GEOMETRY_SHADER, version + "in int id[]; out int value;" + geometry});
    const GLuint program = makeProgram(shaders);
    const char* name = "value";
    glTransformFeedbackVaryings(program, 1, &name, GL_INTERLEAVED_ATTRIBS);
    linkAndUse(program);
    glEnable(GL_RASTERIZER_DISCARD);
}

struct Captured {
    Ints values;
    GLuint generated = 0;
};

Captured capture(GLenum kind, size_t room, const auto& draw) {
    constexpr GLint untouched = -7;
    Captured result = {Ints(room, untouched)};
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, makeBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, result.values));
    GLuint queries[2], written = 0;
    glGenQueries(2, queries);
    glBeginQuery(GL_PRIMITIVES_GENERATED, queries[0]);
    glBeginQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, queries[1]);
    glBeginTransformFeedback(kind);
    draw();
    glEndTransformFeedback();
    glEndQuery(GL_PRIMITIVES_GENERATED);
    glEndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
    glGetQueryObjectuiv(queries[0], GL_QUERY_RESULT, &result.generated);
    glGetQueryObjectuiv(queries[1], GL_QUERY_RESULT, &written);
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, GLsizeiptr(room * sizeof(GLint)), result.values.data());
    std::erase(result.values, untouched);
    CHECK(result.values.size() == size_t(written) * (kind == GL_POINTS ? 1 : kind == GL_LINES ? 2 : 3));
    return result;
}

// It emits gl_PrimitiveIDIn and then each of its vertices, as points.
std::string echo(const std::string& input) {
    return "layout(" + input + R"() in; layout(points, max_vertices = 7) out;
        void main() {
            value = gl_PrimitiveIDIn; EmitVertex();
            for (int i = 0; i < id.length(); ++i) { value = id[i]; EmitVertex(); }
        })";
}

struct Mode {
    GLenum mode;
    const char* input;
    int vertices;
    std::vector<Ints> primitives;
};

// OpenGL 3.3 core, section 2.6.1.
const Mode modes[] = {
    {GL_POINTS, "points", 2, {{0}, {1}}},
    {GL_LINES, "lines", 5, {{0, 1}, {2, 3}}},
    {GL_LINE_LOOP, "lines", 3, {{0, 1}, {1, 2}, {2, 0}}},
    {GL_TRIANGLE_STRIP, "triangles", 4, {{0, 1, 2}, {2, 1, 3}}},
    {GL_TRIANGLE_FAN, "triangles", 4, {{0, 1, 2}, {0, 2, 3}}},
    {GL_LINES_ADJACENCY, "lines_adjacency", 9, {{0, 1, 2, 3}, {4, 5, 6, 7}}},
    {GL_LINE_STRIP_ADJACENCY, "lines_adjacency", 5, {{0, 1, 2, 3}, {1, 2, 3, 4}}},
    {GL_TRIANGLES_ADJACENCY, "triangles_adjacency", 13, {{0, 1, 2, 3, 4, 5}, {6, 7, 8, 9, 10, 11}}},
    {GL_TRIANGLE_STRIP_ADJACENCY, "triangles_adjacency", 7, {{0, 1, 2, 5, 4, 3}}},
    {GL_TRIANGLE_STRIP_ADJACENCY, "triangles_adjacency", 8, {{0, 1, 2, 6, 4, 3}, {4, 0, 2, 5, 6, 7}}},
    {GL_TRIANGLE_STRIP_ADJACENCY,
     "triangles_adjacency",
     10,
     {{0, 1, 2, 6, 4, 3}, {4, 0, 2, 5, 6, 8}, {4, 2, 6, 9, 8, 7}}},
};

// So many runs that they fill several tasks. Run r is the vertices from 20 r on.
constexpr int runs = 2500;

void drawRuns(const Mode& mode) {
    std::vector<GLushort> indices;
    for (int run = 0; run < runs; ++run) {
        for (int i = 0; i < mode.vertices; ++i) indices.push_back(GLushort(20 * run + i));
        indices.push_back(0xffff);
    }
    makeBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    glEnable(GL_PRIMITIVE_RESTART);
    glPrimitiveRestartIndex(0xffff);
    glDrawElements(mode.mode, GLsizei(indices.size()), GL_UNSIGNED_SHORT, nullptr);
}

TEST_CASE_METHOD(CoreCanvas, "a geometry shader gets each mode's primitives, counted through restarts", "[geometry]") {
    for (const Mode& mode : modes) {
        CAPTURE(mode.mode, mode.vertices);
        useCapturing(echo(mode.input));
        Ints expected;
        for (int run = 0, id = 0; run < runs; ++run)
            for (const Ints& primitive : mode.primitives) {
                expected.push_back(id++);
                for (const int vertex : primitive) expected.push_back(20 * run + vertex);
            }
        CHECK((capture(GL_POINTS, expected.size() + 8, [&] { drawRuns(mode); }).values == expected));
    }
}

TEST_CASE_METHOD(CoreCanvas, "without a geometry shader, adjacent vertices are left out", "[geometry]") {
    useCapturing();
    for (const Mode& mode : modes) {
        CAPTURE(mode.mode, mode.vertices);
        Ints expected;
        for (int run = 0; run < runs; ++run)
            for (Ints corners : mode.primitives) {
                if (corners.size() == 4) corners = {corners[1], corners[2]};
                if (corners.size() == 6) corners = {corners[0], corners[2], corners[4]};
                for (const int vertex : corners) expected.push_back(20 * run + vertex);
            }
        const GLenum kind = mode.input[0] == 'p' ? GL_POINTS : mode.input[0] == 'l' ? GL_LINES : GL_TRIANGLES;
        CHECK((capture(kind, expected.size() + 8, [&] { drawRuns(mode); }).values == expected));
    }
}

TEST_CASE_METHOD(CoreCanvas, "a long strip with adjacency keeps its neighbours between tasks", "[geometry]") {
    useCapturing(echo("triangles_adjacency"));
    constexpr int triangles = 5000;
    const Ints values = capture(GL_POINTS, size_t(7) * triangles, [] {
                            glDrawArrays(GL_TRIANGLE_STRIP_ADJACENCY, 0, 2 * triangles + 4);
                        }).values;
    REQUIRE(values.size() == size_t(7) * triangles);
    Ints middle;
    for (int i = 1, at = 2; i + 1 < triangles; ++i, at += 2) {
        const Ints each = i % 2 ? Ints{i, at + 2, at - 2, at, at + 3, at + 4, at + 6}
                                : Ints{i, at, at - 2, at + 2, at + 6, at + 4, at + 3};
        middle.insert(middle.end(), each.begin(), each.end());
    }
    CHECK((Ints(values.begin() + 7, values.end() - 7) == middle));
}

TEST_CASE_METHOD(CoreCanvas, "strips of any length keep their order, and recording stops when full", "[geometry]") {
    useCapturing(R"(layout(points) in; layout(triangle_strip, max_vertices = 256) out;
        void emit(int number) { value = id[0] * 256 + number; EmitVertex(); }
        void main() {
            if (id[0] % 5 == 0) return;
            for (int i = 0; i < id[0] * 37 % 257; ++i) {
                if ((i + id[0]) % 3 == 0) emit(i); else emit(255 - i);
                if ((i * i + id[0]) % 11 == 0) EndPrimitive();
            }
        })");
    constexpr int points = 700, instances = 2;
    Ints expected;
    for (int point = 0; point < points * instances; ++point) {
        const int id = point % points + 100000 * (point / points);
        Ints strip;
        for (int i = 0; id % 5 != 0 && i < id * 37 % 257; ++i) {
            strip.push_back(id * 256 + ((i + id) % 3 == 0 ? i : 255 - i));
            if (const size_t n = strip.size(); n >= 3)
                expected.insert(expected.end(),
                                {strip[n % 2 ? n - 3 : n - 2], strip[n % 2 ? n - 2 : n - 3], strip[n - 1]});
            if ((i * i + id) % 11 == 0) strip.clear();
        }
    }
    for (const size_t room : {expected.size() + 4, expected.size() / 6 * 3 + 2}) {
        const Captured result =
            capture(GL_TRIANGLES, room, [] { glDrawArraysInstanced(GL_POINTS, 0, points, instances); });
        CHECK(result.generated == expected.size() / 3);
        CHECK((result.values == Ints(expected.begin(), expected.begin() + std::min(expected.size(), room / 3 * 3))));
    }
}

TEST_CASE_METHOD(CoreCanvas, "vertices past max_vertices are dropped", "[geometry]") {
    useCapturing(R"(layout(points) in; layout(points, max_vertices = 2) out;
        void main() { for (int i = 0; i < 1 + 400 * id[0]; ++i) { value = 10 * id[0] + i; EmitVertex(); } })");
    CHECK(capture(GL_POINTS, 16, [] { glDrawArrays(GL_POINTS, 0, 3); }).values == Ints{0, 10, 11, 20, 21});
}

TEST_CASE_METHOD(CoreCanvas, "a draw that overflows records its first whole primitives", "[geometry]") {
    useCapturing();
    const Captured result = capture(GL_LINES, 7, [] {
        glDrawArrays(GL_LINES, 8, 2);
        glDrawArraysInstanced(GL_LINE_STRIP, 0, 2, 5);
        glDrawArrays(GL_LINES, 0, 2);
    });
    CHECK(result.values == Ints{8, 9, 0, 1, 100000, 100001});
    CHECK(result.generated == 7);
}

TEST_CASE_METHOD(CoreCanvas, "a draw must suit its geometry shader, and that transform feedback", "[geometry]") {
    useCapturing(echo("lines"));
    for (const GLenum mode : {GL_POINTS, GL_TRIANGLES, GL_LINES_ADJACENCY}) {
        glDrawArrays(mode, 0, 12);
        CHECK(glGetError() == GL_INVALID_OPERATION);
    }
    const Captured result = capture(GL_LINES, 16, [] {
        glDrawArrays(GL_LINES, 0, 2);
        CHECK(glGetError() == GL_INVALID_OPERATION);
    });
    CHECK(result.values.empty());
}

}  // namespace
}  // namespace lanegl::test
