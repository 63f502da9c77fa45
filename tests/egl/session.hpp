#pragma once

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <GLES2/gl2ext.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace lanegl::test {

using Attributes = std::vector<EGLint>;  // without the closing EGL_NONE
using Pixel = std::array<uint8_t, 4>;

// An initialized display, as the fixture of a test. The calls that make something return null if EGL does.
struct Session {
    Session();
    ~Session();

    // Among the configs for OpenGL ES 3 and pbuffers.
    std::vector<EGLConfig> choose(Attributes attributes) const;
    EGLint attribute(EGLConfig of, EGLint name) const;
    EGLSurface makePbuffer(Attributes attributes = {EGL_WIDTH, 8, EGL_HEIGHT, 8}) const;
    EGLContext makeContext(Attributes attributes = {EGL_CONTEXT_MAJOR_VERSION, 3}, EGLContext sharer = nullptr) const;
    bool makeCurrent(EGLSurface surface, EGLContext context) const;

    EGLDisplay display;
    EGLConfig config;  // RGBA8 with no depth, stencil or multisampling, unless the test changes it
};

// A session with a current OpenGL ES 3.0 context and an 8x8 pbuffer.
struct CurrentSession : Session {
    CurrentSession();

    EGLSurface surface = makePbuffer();
    EGLContext context = makeContext();
};

// The error of an EGL call that has returned `result`, or 0 if the result does not say that it failed.
template <class Result>
EGLint failure(Result result) {
    const EGLint error = eglGetError();
    return result ? 0 : error;
}

template <class Function>
Function extension(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

std::string glString(GLenum name);
GLint glInteger(GLenum name);
void clearTo(Pixel color);
Pixel readPixel(int x = 0, int y = 0);

}  // namespace lanegl::test
