#include "render/render_texture.hpp"

#include "render/textures.hpp"

namespace lanegl::scene {

void RenderTexture::release() {
    gl.deleteFramebuffer(framebuffer);
    gl.deleteRenderbuffer(std::exchange(depths, {}));
    gl.deleteTexture(texture);
}

void RenderTexture::drawInto(Size wanted) {
    gl.viewport(0, 0, wanted.width, wanted.height);
    if (wanted == size) return gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    release();
    size = wanted;
    gl.activeTexture(gl.TEXTURE0 + spareUnit);
    texture = createTexture(gl, gl.TEXTURE_2D, format, size, kind == Mipmapped ? std::nullopt : std::optional(1));
    const GLint filter = kind == Filtered || kind == Mipmapped ? gl.LINEAR : gl.NEAREST;
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, kind == Mipmapped ? gl.LINEAR_MIPMAP_NEAREST : filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    if (kind != WithDepth) return;
    depths = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, depths);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT32F, size.width, size.height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, depths);
}

void RenderTexture::drawInto(const RenderTexture& other) {
    drawInto(other.size);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, other.depths);
}

void RenderTexture::bind(const Uniforms& uniforms, std::string_view sampler, GLenum unit) const {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    uniforms.set(sampler, int(unit));
}

Uniforms beginFilter(Context& gl, Programs& programs, WebGLProgram program) {
    programs.use(program);
    gl.bindVertexArray({});
    for (const GLenum test : {gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST}) gl.disable(test);
    return {gl, program};
}

}  // namespace lanegl::scene
