// The OpenGL ES functions: that each kind of argument and result is translated.
#include "session.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

using namespace lanegl::test;

namespace {

GLuint makeProgram(const char* vertexSource, const char* fragmentSource) {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, source] :
         {std::pair(GL_VERTEX_SHADER, vertexSource), {GL_FRAGMENT_SHADER, fragmentSource}}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glBindAttribLocation(program, 3, "position");
    glLinkProgram(program);
    glUseProgram(program);
    return program;
}

}  // namespace

TEST_CASE_METHOD(Session, "a triangle is drawn from client memory") {
    const ScopedVariable version("LANEGL_GLES_VERSION", GENERATE("2.0", "3.0"));
    REQUIRE(makeCurrent(makePbuffer(), makeContext({EGL_CONTEXT_MAJOR_VERSION, 2})));
    const GLuint program = makeProgram("attribute vec4 position; void main() { gl_Position = position; }",
                                       "uniform mediump vec4 color; void main() { gl_FragColor = color; }");
    CHECK(glGetAttribLocation(program, "position") == 3);
    CHECK(glGetUniformLocation(program, "absent") == -1);
    glUniform4f(glGetUniformLocation(program, "color"), 0.2f, 0.4f, 0.6f, 1);

    const int8_t corners[] = {-127, -127, 127, -127, -127, 127};
    const uint8_t indices[] = {2, 0, 1};
    glVertexAttribPointer(3, 2, GL_BYTE, GL_TRUE, 0, corners);
    glEnableVertexAttribArray(3);
    clearTo({0, 0, 0, 0});
    glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, indices);

    CHECK(glGetError() == GL_NO_ERROR);
    CHECK(readPixel(1, 1) == Pixel{51, 102, 153, 255});
    CHECK(readPixel(6, 6) == Pixel{0, 0, 0, 0});
}

TEST_CASE_METHOD(CurrentSession, "a draw that nothing has read is seen by an unrelated context on the same surface") {
    makeProgram("void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 8.0; }",
                "void main() { gl_FragColor = vec4(0, 1, 0, 1); }");
    glDrawArrays(GL_POINTS, 0, 1);
    glFlush();
    REQUIRE(makeCurrent(surface, makeContext()));
    CHECK(readPixel(3, 3) == Pixel{0, 255, 0, 255});
}

TEST_CASE_METHOD(Session, "OpenGL ES 2.0 blits between framebuffers with NV_framebuffer_blit") {
    const ScopedVariable version("LANEGL_GLES_VERSION", GENERATE("2.0", "3.0"));
    REQUIRE(makeCurrent(makePbuffer(), makeContext({EGL_CONTEXT_MAJOR_VERSION, 2})));
    GLuint renderbuffer = 0, framebuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8_OES, 1, 1);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
    clearTo({10, 20, 30, 40});

    glBindFramebuffer(GL_DRAW_FRAMEBUFFER_NV, 0);
    CHECK(glInteger(GL_READ_FRAMEBUFFER_BINDING_NV) == GLint(framebuffer));
    extension<PFNGLBLITFRAMEBUFFERNVPROC>("glBlitFramebufferNV")(0, 0, 1, 1, 0, 0, 8, 8, GL_COLOR_BUFFER_BIT,
                                                                 GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER_NV, 0);
    CHECK(readPixel(7, 7) == Pixel{10, 20, 30, 40});
}

TEST_CASE_METHOD(CurrentSession, "any GLboolean but zero is true") {
    glColorMask(2, 0, 255, 0);
    std::array<GLboolean, 4> mask{};
    glGetBooleanv(GL_COLOR_WRITEMASK, mask.data());
    CHECK(mask == std::array<GLboolean, 4>{GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE});
}

TEST_CASE_METHOD(CurrentSession, "a sync is known by its whole pointer") {
    GLsync sync = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    CHECK(glIsSync(sync));
    CHECK(!glIsSync(reinterpret_cast<GLsync>(reinterpret_cast<uintptr_t>(sync) + (uintptr_t(1) << 32))));
    glDeleteSync(sync);
    CHECK(!glIsSync(sync));
}

TEST_CASE_METHOD(CurrentSession, "a refused call is a GL error, and a null name is no name") {
    glEnable(GL_RED);
    CHECK(glGetError() == GL_INVALID_ENUM);
    CHECK(glGetAttribLocation(glCreateProgram(), nullptr) == -1);
    CHECK(glGetError() == GL_INVALID_OPERATION);
}
