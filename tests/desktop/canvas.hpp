// A current context of desktop OpenGL, as the fixture of a test.
#pragma once

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/gl.h>
#include <GL/glext.h>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace lanegl::test {

using Pixel = std::array<uint8_t, 4>;

// With a pbuffer of RGBA8, 24 bits of depth and 8 of stencil. The test must leave no GL error behind.
class Canvas {
public:
    static constexpr int side = 16;

    explicit Canvas(EGLint profileBit);
    ~Canvas();

private:
    EGLDisplay display;
};

// With a vertex array bound.
struct CoreCanvas : Canvas {
    CoreCanvas();
};

struct LegacyCanvas : Canvas {
    LegacyCanvas() : Canvas(EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT) {}
};

struct ShaderSource {
    GLenum stage;
    std::string text;
};

// Compiled and attached, but not linked.
GLuint makeProgram(const std::vector<ShaderSource>& shaders);
// The link must succeed.
GLuint linkAndUse(GLuint program);
// With "#version 330 core" before each, and no geometry shader if that is empty.
GLuint useShaders(const std::string& vertex, const std::string& fragment, const std::string& geometry = {});

// Left bound.
GLuint makeBuffer(GLenum target, std::span<const std::byte> bytes);
template <class T>
GLuint makeBuffer(GLenum target, const std::vector<T>& values) {
    return makeBuffer(target, std::as_bytes(std::span(values)));
}

// A vertex shader for which glDrawArrays(GL_TRIANGLES, 0, 3) covers the viewport.
inline constexpr const char* coveringVertexShader =
    "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }";

Pixel readPixel(int x = 0, int y = 0);

}  // namespace lanegl::test
