#include "session.hpp"

#include <cstdlib>

#include "support/catch.hpp"

namespace lanegl::test {
namespace {

// libglvnd reads this at its first call. `lanegl exec` may have chosen an installed copy of the driver instead.
const int driverChoice = setenv("__EGL_VENDOR_LIBRARY_FILENAMES", LANEGL_VENDOR_FILE, 0);

}  // namespace

Session::Session() : display(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)) {
    REQUIRE(driverChoice == 0);
    REQUIRE(eglInitialize(display, nullptr, nullptr));
    config = choose({EGL_RED_SIZE, 8, EGL_ALPHA_SIZE, 8}).at(0);
}

Session::~Session() {
    eglReleaseThread();
    eglTerminate(display);
}

std::vector<EGLConfig> Session::choose(Attributes attributes) const {
    attributes.insert(attributes.end(),
                      {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_NONE});
    EGLint count = 0;
    REQUIRE(eglChooseConfig(display, attributes.data(), nullptr, 0, &count));
    std::vector<EGLConfig> configs(count);
    REQUIRE(eglChooseConfig(display, attributes.data(), configs.data(), count, &count));
    return configs;
}

EGLint Session::attribute(EGLConfig of, EGLint name) const {
    EGLint value = 0;
    REQUIRE(eglGetConfigAttrib(display, of, name, &value));
    return value;
}

EGLSurface Session::makePbuffer(Attributes attributes) const {
    attributes.push_back(EGL_NONE);
    return eglCreatePbufferSurface(display, config, attributes.data());
}

EGLContext Session::makeContext(Attributes attributes, EGLContext sharer) const {
    attributes.push_back(EGL_NONE);
    return eglCreateContext(display, config, sharer, attributes.data());
}

bool Session::makeCurrent(EGLSurface surface, EGLContext context) const {
    return eglMakeCurrent(display, surface, surface, context);
}

CurrentSession::CurrentSession() { REQUIRE(makeCurrent(surface, context)); }

std::string glString(GLenum name) {
    const GLubyte* text = glGetString(name);
    return text ? reinterpret_cast<const char*>(text) : "";
}

GLint glInteger(GLenum name) {
    GLint value = -1;
    glGetIntegerv(name, &value);
    return value;
}

void clearTo(Pixel color) {
    glClearColor(color[0] / 255.0f, color[1] / 255.0f, color[2] / 255.0f, color[3] / 255.0f);
    glClear(GL_COLOR_BUFFER_BIT);
}

Pixel readPixel(int x, int y) {
    Pixel pixel{};
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
    return pixel;
}

}  // namespace lanegl::test
