// Requests that only another driver could serve. exec_test.sh runs each alone, and checks what the driver says of it.
#include <cstdlib>

#include "session.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

EGLint configsWith(EGLDisplay display, EGLint surfaces, EGLint apis) {
    const EGLint wanted[] = {EGL_SURFACE_TYPE, surfaces, EGL_RENDERABLE_TYPE, apis, EGL_NONE};
    EGLint count = -1;
    eglChooseConfig(display, wanted, nullptr, 0, &count);
    return count;
}

}  // namespace

TEST_CASE_METHOD(Session, "asking for an X11 display") {
    for (int attempt = 0; attempt < 2; ++attempt)
        CHECK(failure(eglGetPlatformDisplay(EGL_PLATFORM_X11_KHR, nullptr, nullptr)) == EGL_BAD_PARAMETER);
}

TEST_CASE_METHOD(Session, "asking for a native display") {
    std::array<void*, 64> connection{};
    CHECK(eglGetDisplay(&connection) == EGL_NO_DISPLAY);
}

TEST_CASE_METHOD(Session, "asking for a config for windows") {
    CHECK(configsWith(display, EGL_WINDOW_BIT, EGL_OPENGL_ES2_BIT) == 0);
}

TEST_CASE_METHOD(Session, "asking for a window surface") {
    CHECK(failure(eglCreateWindowSurface(display, config, {}, nullptr)) == EGL_BAD_NATIVE_WINDOW);
}

TEST_CASE_METHOD(Session, "asking for a config for OpenGL ES 1") {
    CHECK(configsWith(display, EGL_PBUFFER_BIT, EGL_OPENGL_ES_BIT) == 0);
}

TEST_CASE_METHOD(Session, "asking for OpenGL 4.1") {
    REQUIRE(eglBindAPI(EGL_OPENGL_API));
    EGLContext context = makeContext({EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 1});
    CHECK(failure(context) == (std::getenv("LANEGL_GL_VERSION") ? 0 : EGL_BAD_MATCH));
}

TEST_CASE_METHOD(Session, "asking for a call that no API has") {
    REQUIRE(eglBindAPI(EGL_OPENGL_API));
    REQUIRE(makeCurrent(EGL_NO_SURFACE, makeContext({})));
    for (int attempt = 0; attempt < 2; ++attempt) {
        extension<void (*)(GLenum, GLfloat)>("glAccum")(0, 0);
        CHECK(glGetError() == GL_INVALID_OPERATION);
    }
}

TEST_CASE_METHOD(Session, "asking for OpenGL ES 3.1 alone") {
    CHECK(failure(makeContext({EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1})) == EGL_BAD_MATCH);
}

TEST_CASE_METHOD(Session, "asking for each version from the newest down") {
    EGLint minor = 2;
    while (minor >= 0 && !makeContext({EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, minor})) --minor;
    CHECK(minor == 0);
}

}  // namespace lanegl::test
