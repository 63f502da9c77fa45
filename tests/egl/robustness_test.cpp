// What OpenGL ES lets a program get wrong without an error, and the limits that the environment sets.
#include <sys/wait.h>
#include <unistd.h>

#include <cfenv>
#include <climits>
#include <cstring>
#include <numeric>
#include <random>

#include "session.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

namespace lanegl::test {
namespace {

constexpr Pixel white = {255, 255, 255, 255};
constexpr GLenum contextLost = 0x0507;

// Every three vertices fill the viewport. `copy` is the attribute, for transform feedback.
void useProgram(const std::string& fragmentBody) {
    const GLuint program = glCreateProgram();
    const auto attach = [&](GLenum type, const std::string& body) {
        const std::string source = "#version 300 es\nprecision highp float;" + body;
        const char* text = source.c_str();
        const GLuint shader = glCreateShader(type);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    };
    attach(GL_VERTEX_SHADER, R"(in float value; out float copy;
        void main() {
            gl_Position = vec4(vec2(gl_VertexID % 3 == 1, gl_VertexID % 3 == 2) * 4.0 - 1.0, 0.0, 1.0);
            copy = value;
        })");
    attach(GL_FRAGMENT_SHADER,
           "in float copy; uniform sampler2D image; out vec4 color; void main() {" + fragmentBody + "}");
    const char* recorded = "copy";
    glTransformFeedbackVaryings(program, 1, &recorded, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
}

GLuint bindNewBuffer(GLenum target, size_t bytes, const void* data) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, GLsizeiptr(bytes), data, GL_STATIC_DRAW);
    return buffer;
}

void pointAt(const void* values, GLsizei stride = 0) {
    glVertexAttribPointer(0, 1, GL_FLOAT, GL_FALSE, stride, values);
    glEnableVertexAttribArray(0);
}

const void* asPointer(uint64_t offset) { return reinterpret_cast<const void*>(offset); }

bool drawsWhite() {
    glClear(GL_COLOR_BUFFER_BIT);
    useProgram("color = vec4(1.0);");
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return readPixel() == white;
}

}  // namespace

TEST_CASE_METHOD(CurrentSession, "an element past its buffer reads as zero, however far past") {
    constexpr int count = 40;
    std::vector<float> values(100);
    std::iota(values.begin(), values.end(), 1.0f);
    useProgram("color = vec4(copy);");
    bindNewBuffer(GL_ARRAY_BUFFER, 4 * values.size(), values.data());
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bindNewBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, 4 * count, nullptr));
    for (const uint64_t offset : {0ull, 360ull, 400ull, 1ull << 32, (1ull << 63) - 4})
        for (const GLsizei stride : {4, 12, 1 << 16, 1 << 30, INT_MAX - 3})
            for (const GLint first : {0, 90, 1 << 16, 1 << 30, INT_MAX}) {
                pointAt(asPointer(offset), stride);
                glBeginTransformFeedback(GL_POINTS);
                glDrawArrays(GL_POINTS, first, count);
                glEndTransformFeedback();
                std::vector<float> expected;
                for (uint64_t vertex = first; vertex < uint64_t(first) + count; ++vertex) {
                    const uint64_t index = offset / 4 + vertex * (stride / 4);
                    expected.push_back(index < values.size() ? values[index] : 0);
                }
                const auto* read = static_cast<const float*>(
                    glMapBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 4 * count, GL_MAP_READ_BIT));
                CAPTURE(offset, stride, first);
                REQUIRE(std::vector(read, read + count) == expected);
                glUnmapBuffer(GL_TRANSFORM_FEEDBACK_BUFFER);
            }
}

TEST_CASE_METHOD(CurrentSession, "wild indices and counts read nothing outside their buffers") {
    std::mt19937 random(1);
    std::vector<uint32_t> indices(9000);
    for (uint32_t& index : indices) index = uint32_t(random()) >> random() % 32;
    const std::vector<float> zeros(30);
    useProgram("if (copy == 0.0) discard; color = vec4(1.0);");
    bindNewBuffer(GL_ARRAY_BUFFER, 4 * zeros.size(), zeros.data());
    pointAt(nullptr);
    bindNewBuffer(GL_ELEMENT_ARRAY_BUFFER, 4 * indices.size(), indices.data());
    for (const GLenum type : {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT})
        for (const uint64_t offset : {0ull, 35001ull, 1ull << 40, ~0ull})
            glDrawElements(GL_TRIANGLES, INT_MAX, type, asPointer(offset));
    CHECK(readPixel() == Pixel{});
    CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE_METHOD(CurrentSession, "an offset with no buffer is refused, not taken for an address") {
    useProgram("color = vec4(1.0 + copy);");
    const uint64_t offset = GENERATE(12, 100000, ~0ull - 3);
    glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, asPointer(offset));
    CHECK(glGetError() == GL_INVALID_OPERATION);
    pointAt(asPointer(offset));
    glDrawArrays(GL_TRIANGLES, 0, 3);
    CHECK(glGetError() == GL_INVALID_OPERATION);
    CHECK(readPixel() == Pixel{});
}

TEST_CASE_METHOD(CurrentSession, "client arrays and mapped bytes may change as soon as the draw returns") {
    useProgram("color = vec4(copy);");
    std::array<float, 3> values = {1, 1, 1};
    if (GENERATE(false, true)) {
        pointAt(values.data());
        glDrawArrays(GL_TRIANGLES, 0, 3);
        values = {};
    } else {
        const GLuint buffer = bindNewBuffer(GL_ARRAY_BUFFER, sizeof values, values.data());
        pointAt(nullptr);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        std::memset(glMapBufferRange(GL_ARRAY_BUFFER, 0, sizeof values, GL_MAP_WRITE_BIT), 0, sizeof values);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        CHECK(glGetError() == GL_INVALID_OPERATION);
        glDeleteBuffers(1, &buffer);
    }
    CHECK(readPixel() == white);
}

// Section 4.4.3.1 leaves the values undefined. This draw gives the same whatever it reads.
TEST_CASE_METHOD(CurrentSession, "a draw may sample its own target") {
    constexpr GLuint texture = 1, framebuffer = 1;
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 50, 50);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    useProgram("color = 1.0 + texture(image, gl_FragCoord.yx / 7.0);");
    glDrawArrays(GL_TRIANGLES, 0, 30);
    CHECK(readPixel() == white);
}

TEST_CASE_METHOD(Session, "LANEGL_MEMORY_LIMIT is the budget in MiB") {
    const ScopedVariable limit("LANEGL_MEMORY_LIMIT", "2");
    REQUIRE(makeCurrent(nullptr, makeContext()));
    bindNewBuffer(GL_ARRAY_BUFFER, 2 << 20, nullptr);
    CHECK(glGetError() == GL_NO_ERROR);
    bindNewBuffer(GL_ARRAY_BUFFER, 1, nullptr);
    CHECK(glGetError() == GL_OUT_OF_MEMORY);
}

TEST_CASE_METHOD(Session, "either time limit loses the context, and a new one works") {
    const bool limitsShader = GENERATE(false, true);
    {
        const ScopedVariable limit(limitsShader ? "LANEGL_SHADER_TIME_LIMIT" : "LANEGL_DRAW_TIME_LIMIT", "0.02");
        REQUIRE(makeCurrent(makePbuffer({EGL_WIDTH, 512, EGL_HEIGHT, 512}), makeContext()));
    }
    useProgram(limitsShader ? "color = gl_FragCoord; while (color.x > 0.0) color.y += 1.0;" : "color = vec4(1.0);");
    glDrawArrays(GL_TRIANGLES, 0, limitsShader ? 3 : INT_MAX);
    glFinish();
    CHECK(glGetError() == contextLost);
    REQUIRE(makeCurrent(eglGetCurrentSurface(EGL_DRAW), makeContext()));
    CHECK(drawsWhite());
}

TEST_CASE_METHOD(Session, "a limit that is not a positive number is refused") {
    const char* name = GENERATE("LANEGL_MEMORY_LIMIT", "LANEGL_SHADER_TIME_LIMIT", "LANEGL_DRAW_TIME_LIMIT");
    const ScopedVariable limit(name, GENERATE("0", "nan", "2G"));
    CHECK(failure(makeContext()) == EGL_BAD_ALLOC);
}

TEST_CASE_METHOD(Session, "EGL and OpenGL ES work with every floating-point trap set") {
    std::feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(FE_ALL_EXCEPT);
    const int traps = fegetexcept();
    for (int i = 0; i < 20; ++i) makePbuffer();
    const bool drew = makeCurrent(makePbuffer(), makeContext()) && drawsWhite();
    eglReleaseThread();
    eglTerminate(display);
    const int trapsAfterwards = fegetexcept();
    std::fesetenv(FE_DFL_ENV);
    CHECK(drew);
    CHECK(trapsAfterwards == traps);
}

TEST_CASE_METHOD(Session, "a forked child can start again with EGL, and exit", "[fork]") {
    const Attributes size = {EGL_WIDTH, 200, EGL_HEIGHT, 200};
    REQUIRE(makeCurrent(makePbuffer(size), makeContext()));
    REQUIRE(drawsWhite());
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0) {
        alarm(120);
        std::exit(makeCurrent(makePbuffer(size), makeContext()) && drawsWhite() ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    CHECK(status == 0);
    CHECK(drawsWhite());
}

}  // namespace lanegl::test
