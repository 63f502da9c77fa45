// Short ways to make OpenGL ES objects. Each function leaves what it makes bound.
#pragma once

#include <GLES3/gl3.h>

#include <span>
#include <string>

#include "frames/assets.hpp"

namespace lanegl::frames {

inline constexpr Size fullHd = {1920, 1080};

// A source with no #version is GLSL ES 3.00 at high precision. The attributes `position`, `normal`, `uv` and `place`
// get locations 0 to 3. Throws std::runtime_error with the driver's log.
GLuint makeProgram(const std::string& vertexSource, const std::string& fragmentSource);

// Of the program in use.
GLint uniform(const char* name);

// A vertex shader for drawCover(). Its output `at` runs from 0 to 1 over the viewport.
extern const char* const coverShader;
// A fragment shader to go with it, which stretches texture unit 0 over the viewport.
extern const char* const copyingShader;
void drawCover();

template <class Items>
GLuint makeBuffer(GLenum target, const Items& items) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, GLsizeiptr(std::span(items).size_bytes()), items.data(), GL_STATIC_DRAW);
    return buffer;
}

// Clamped, and filtered without mipmaps.
GLuint makeTexture(GLenum filter = GL_NEAREST);
GLuint makeTexture(Size size, GLenum format, int levels = 1);

// Repeating and trilinear.
GLuint makeMipmapped(const Picture& picture);

void bindToUnit(int unit, GLuint texture);

struct Target {
    Size size;
    GLuint framebuffer;
    std::vector<GLuint> textures;

    void bind() const;
    void clear() const;  // binds it first
    void readInto(Picture& picture) const;
    Picture read() const;
};

// A texture for each colour format, and a depth and stencil buffer.
Target makeTarget(Size size, const std::vector<GLenum>& formats = {GL_RGBA8});

// RGBA8, depth and stencil, with four samples and no texture.
Target makeMultisampledTarget(Size size);

void blit(const Target& from, const Target& to, GLenum filter = GL_NEAREST);

// What a shader sees in one level of a texture of any format but an integer one. It leaves that texture bound.
Picture show(GLuint texture, Size size, int level = 0);

}  // namespace lanegl::frames
