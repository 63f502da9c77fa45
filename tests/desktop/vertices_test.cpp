// Vertex input, base vertices, restarts, buffers and queries.
#include <cstring>
#include <numeric>

#include "canvas.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

using Vec4 = std::array<float, 4>;

// What attribute 0 gives each vertex of a draw of points, with gl_VertexID times `idWeight` added to its last
// component.
std::vector<Vec4> captured(size_t vertices, const auto& draw, float idWeight = 0) {
    const GLuint program = makeProgram({{GL_VERTEX_SHADER, R"(#version 330
        layout(location = 0) in vec4 given;
        uniform float idWeight;
        out vec4 seen;
        void main() { seen = given + vec4(0, 0, 0, idWeight * gl_VertexID); })"}});
    const char* name = "seen";
    glTransformFeedbackVaryings(program, 1, &name, GL_INTERLEAVED_ATTRIBS);
    glUniform1f(glGetUniformLocation(linkAndUse(program), "idWeight"), idWeight);
    std::vector<Vec4> values(vertices);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, makeBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, values));
    glBeginTransformFeedback(GL_POINTS);
    draw();
    glEndTransformFeedback();
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, GLsizeiptr(vertices * sizeof(Vec4)), values.data());
    return values;
}

template <class T>
void useArray(const std::vector<T>& values, GLint size, GLenum type, bool normalized = false) {
    makeBuffer(GL_ARRAY_BUFFER, values);
    glVertexAttribPointer(0, size, type, normalized, 0, nullptr);
    glEnableVertexAttribArray(0);
}

Vec4 genericValue() {
    Vec4 value{};
    glGetVertexAttribfv(1, GL_CURRENT_VERTEX_ATTRIB, value.data());
    return value;
}

GLuint samplesOf(const auto& draw, GLuint query) {
    glBeginQuery(GL_SAMPLES_PASSED, query);
    draw();
    glEndQuery(GL_SAMPLES_PASSED);
    GLuint samples = 0;
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &samples);
    return samples;
}

}  // namespace

TEST_CASE_METHOD(CoreCanvas, "doubles are rounded to floats, in order and through indices") {
    constexpr int vertices = 300;
    const int size = GENERATE(1, 2, 3, 4);
    std::vector<double> values(size_t(vertices) * size);
    for (size_t i = 0; i < values.size(); ++i) values[i] = (double(i) - 100) / 3;
    useArray(values, size, GL_DOUBLE);
    std::vector<uint16_t> backwards(vertices);
    std::iota(backwards.rbegin(), backwards.rend(), 0);
    makeBuffer(GL_ELEMENT_ARRAY_BUFFER, backwards);

    std::vector<Vec4> expected(vertices, {0, 0, 0, 1});
    for (size_t i = 0; i < values.size(); ++i) expected[i / size][i % size] = float(values[i]);
    CHECK(captured(vertices, [] { glDrawArrays(GL_POINTS, 0, vertices); }) == expected);
    std::ranges::reverse(expected);
    CHECK(captured(vertices, [] { glDrawElements(GL_POINTS, vertices, GL_UNSIGNED_SHORT, nullptr); }) == expected);
}

TEST_CASE_METHOD(CoreCanvas, "BGRA exchanges the first and third components") {
    const auto drawOne = [] { glDrawArrays(GL_POINTS, 0, 1); };
    useArray<uint8_t>({255, 0, 0, 255}, GL_BGRA, GL_UNSIGNED_BYTE, true);
    CHECK(captured(1, drawOne)[0] == Vec4{0, 0, 1, 1});
    useArray<uint32_t>({1023u << 20}, GL_BGRA, GL_UNSIGNED_INT_2_10_10_10_REV, true);
    CHECK(captured(1, drawOne)[0] == Vec4{1, 0, 0, 0});
    for (const auto& [type, normalized] : {std::pair(GL_UNSIGNED_BYTE, false), {GL_SHORT, true}}) {
        glVertexAttribPointer(0, GL_BGRA, type, normalized, 0, nullptr);
        CHECK(glGetError() == GL_INVALID_OPERATION);
    }
}

TEST_CASE_METHOD(CoreCanvas, "a base vertex is added to each index that does not restart") {
    useArray<float>({10, 11, 12, 13, 14, 15}, 1, GL_FLOAT);
    makeBuffer<uint8_t>(GL_ELEMENT_ARRAY_BUFFER, {7, 5, 4, 8});
    glEnable(GL_PRIMITIVE_RESTART);
    glPrimitiveRestartIndex(5);
    const auto draw = [] { glDrawElementsBaseVertex(GL_POINTS, 4, GL_UNSIGNED_BYTE, nullptr, -3); };
    CHECK(captured(3, draw, 1) == std::vector<Vec4>{{14, 0, 0, 5}, {11, 0, 0, 2}, {15, 0, 0, 6}});
    glPrimitiveRestartIndex(256 + 5);
    CHECK(captured(4, draw, 1)[1] == Vec4{12, 0, 0, 3});
}

TEST_CASE_METHOD(CoreCanvas, "a base vertex that leads outside the buffer reads zeros") {
    useArray<float>({10, 11}, 1, GL_FLOAT);
    makeBuffer<uint32_t>(GL_ELEMENT_ARRAY_BUFFER, {0, 1});
    const GLint base = GENERATE(INT32_MIN, -9, 9, INT32_MAX);
    const auto draw = [&] { glDrawElementsBaseVertex(GL_POINTS, 2, GL_UNSIGNED_INT, nullptr, base); };
    CHECK(captured(2, draw) == std::vector<Vec4>(2, {0, 0, 0, 1}));
}

TEST_CASE_METHOD(CoreCanvas, "generic values are converted as their calls say") {
    glVertexAttrib2s(1, -3, 4);
    CHECK(genericValue() == Vec4{-3, 4, 0, 1});
    glVertexAttrib3d(1, 0.5, 1e10, -2);
    CHECK(genericValue() == Vec4{0.5f, 1e10f, -2, 1});
    glVertexAttrib4Nub(1, 255, 0, 0, 255);
    CHECK(genericValue() == Vec4{1, 0, 0, 1});
    glVertexAttrib4usv(1, std::array<GLushort, 4>{65535, 1, 2, 3}.data());
    CHECK(genericValue() == Vec4{65535, 1, 2, 3});
    glVertexAttribP3ui(1, GL_INT_2_10_10_10_REV, false, 1023 | 7 << 10 | 3u << 30);
    CHECK(genericValue() == Vec4{-1, 7, 0, 1});
    glVertexAttribI4bv(1, std::array<GLbyte, 4>{-128, 1, 2, 3}.data());
    std::array<GLint, 4> whole{};
    glGetVertexAttribIiv(1, GL_CURRENT_VERTEX_ATTRIB, whole.data());
    CHECK(whole == std::array{-128, 1, 2, 3});
}

TEST_CASE_METHOD(CoreCanvas, "the core profile needs a vertex array, and names that it has made") {
    useShaders(coveringVertexShader, "void main() {}");
    glBindVertexArray(0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    CHECK(glGetError() == GL_INVALID_OPERATION);
    glBindBuffer(GL_ARRAY_BUFFER, 77);
    CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE_METHOD(CoreCanvas, "a whole buffer is mapped for reading") {
    makeBuffer<uint8_t>(GL_ARRAY_BUFFER, {1, 2, 3});
    CHECK(std::memcmp(glMapBuffer(GL_ARRAY_BUFFER, GL_READ_ONLY), "\1\2\3", 3) == 0);
    GLint access = 0;
    glGetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_ACCESS, &access);
    CHECK(access == GL_READ_ONLY);
    CHECK(glUnmapBuffer(GL_ARRAY_BUFFER));
}

TEST_CASE_METHOD(CoreCanvas, "conditional rendering drops draws and clears after a query that passed nothing") {
    useShaders(coveringVertexShader, "out vec4 color; void main() { color = vec4(1); }");
    const auto draw = [] { glDrawArrays(GL_TRIANGLES, 0, 3); };
    std::array<GLuint, 2> queries{};
    glGenQueries(2, queries.data());
    const int width = GENERATE(0, 5);
    glViewport(0, 0, width, 3);
    CHECK(samplesOf(draw, queries[0]) == GLuint(3 * width));

    glViewport(0, 0, side, side);
    glClear(GL_COLOR_BUFFER_BIT);
    glBeginConditionalRender(queries[0], GL_QUERY_WAIT);
    CHECK(samplesOf(draw, queries[1]) == (width > 0 ? side * side : 0));
    glClearColor(0, 1, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEndConditionalRender();
    CHECK(readPixel() == (width > 0 ? Pixel{0, 255, 0, 255} : Pixel{}));
}

}  // namespace lanegl::test
