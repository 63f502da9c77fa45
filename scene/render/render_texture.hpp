#pragma once

#include "render/programs.hpp"
#include "render/uniforms.hpp"

namespace lanegl::scene {

// A texture to draw into. It is made when it is first needed, and again when another size is.
class RenderTexture {
public:
    enum Kind { Plain, WithDepth, Filtered, Mipmapped };

    RenderTexture(Context& gl, GLenum format, Kind kind = Plain) : gl(gl), format(format), kind(kind) {}
    RenderTexture(const RenderTexture&) = delete;
    RenderTexture& operator=(const RenderTexture&) = delete;
    ~RenderTexture() { release(); }

    // Makes it the target of what is drawn next.
    void drawInto(Size wanted);
    // The same, with the size and the depth buffer of another, which has been drawn into.
    void drawInto(const RenderTexture& other);
    // Has a sampler of the current program read it.
    void bind(const Uniforms& uniforms, std::string_view sampler, GLenum unit = filterUnit) const;

private:
    void release();

    Context& gl;
    GLenum format;
    Kind kind;
    Size size;
    WebGLTexture texture;
    WebGLRenderbuffer depths;
    WebGLFramebuffer framebuffer;
};

// Makes current a program that needs no vertex data, and turns off all that could keep its pixels from the target.
Uniforms beginFilter(Context& gl, Programs& programs, WebGLProgram program);
// Draws such a program's one triangle, if its vertex shader is cover.vert.
inline void drawFilter(Context& gl) { gl.drawArrays(gl.TRIANGLES, 0, 3); }

}  // namespace lanegl::scene
