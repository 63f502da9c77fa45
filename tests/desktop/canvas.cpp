#include "canvas.hpp"

#include <EGL/eglext.h>

#include <cstdlib>

#include "support/catch.hpp"

namespace lanegl::test {
namespace {

// libglvnd reads this at its first call. The caller may have chosen another driver.
const int driverChoice = setenv("__EGL_VENDOR_LIBRARY_FILENAMES", LANEGL_VENDOR_FILE, 0);

template <class GetLog>
std::string logOf(GLuint object, GetLog getLog) {
    std::array<char, 4096> log{};
    getLog(object, log.size(), nullptr, log.data());
    return log.data();
}

}  // namespace

Canvas::Canvas(EGLint profileBit) : display(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)) {
    REQUIRE(driverChoice == 0);
    REQUIRE(eglInitialize(display, nullptr, nullptr));
    REQUIRE(eglBindAPI(EGL_OPENGL_API));
    const EGLint wanted[] = {EGL_SURFACE_TYPE,
                             EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE,
                             EGL_OPENGL_BIT,
                             EGL_ALPHA_SIZE,
                             8,
                             EGL_DEPTH_SIZE,
                             24,
                             EGL_STENCIL_SIZE,
                             8,
                             EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    REQUIRE(eglChooseConfig(display, wanted, &config, 1, &count));
    const EGLint size[] = {EGL_WIDTH, side, EGL_HEIGHT, side, EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION,
                              3,
                              EGL_CONTEXT_MINOR_VERSION,
                              3,
                              EGL_CONTEXT_OPENGL_PROFILE_MASK,
                              profileBit,
                              EGL_NONE};
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    REQUIRE(context != EGL_NO_CONTEXT);
    REQUIRE(eglMakeCurrent(display, surface, surface, context));
}

Canvas::~Canvas() {
    CHECK(glGetError() == GL_NO_ERROR);
    eglReleaseThread();
    eglTerminate(display);
}

CoreCanvas::CoreCanvas() : Canvas(EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT) {
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
}

GLuint makeProgram(const std::vector<ShaderSource>& shaders) {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, text] : shaders) {
        const GLuint shader = glCreateShader(stage);
        const char* source = text.c_str();
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        GLint isCompiled = 0;
        glGetShaderiv(shader, GL_COMPILE_STATUS, &isCompiled);
        INFO(logOf(shader, glGetShaderInfoLog));
        REQUIRE(isCompiled);
        glAttachShader(program, shader);
    }
    return program;
}

GLuint linkAndUse(GLuint program) {
    glLinkProgram(program);
    GLint isLinked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &isLinked);
    INFO(logOf(program, glGetProgramInfoLog));
    REQUIRE(isLinked);
    glUseProgram(program);
    return program;
}

GLuint useShaders(const std::string& vertex, const std::string& fragment, const std::string& geometry) {
    const std::string version = "#version 330 core\n";
    std::vector<ShaderSource> shaders = {{GL_VERTEX_SHADER, version + vertex},
                                         {GL_FRAGMENT_SHADER, version + fragment}};
    if (!geometry.empty()) shaders.push_back({GL_GEOMETRY_SHADER, version + geometry});
    return linkAndUse(makeProgram(shaders));
}

GLuint makeBuffer(GLenum target, std::span<const std::byte> bytes) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, GLsizeiptr(bytes.size()), bytes.data(), GL_STATIC_DRAW);
    return buffer;
}

Pixel readPixel(int x, int y) {
    Pixel pixel{};
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
    return pixel;
}

}  // namespace lanegl::test
