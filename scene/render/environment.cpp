#include "render/environment.hpp"

#include <algorithm>
#include <cmath>

#include "glsl.hpp"
#include "render/render_texture.hpp"
#include "render/textures.hpp"

namespace lanegl::scene {
namespace {

constexpr int side = 256;
constexpr int roughestLevel = 4;  // as in environment.glsl

// For each face of a cube map, where its s and t axes and its centre point (OpenGL ES 3.0, table 3.21).
const glm::mat3 faceAxes[] = {{0, 0, -1, 0, -1, 0, 1, 0, 0}, {0, 0, 1, 0, -1, 0, -1, 0, 0},
                              {1, 0, 0, 0, 0, 1, 0, 1, 0},   {1, 0, 0, 0, 0, -1, 0, -1, 0},
                              {1, 0, 0, 0, -1, 0, 0, 0, 1},  {-1, 0, 0, 0, -1, 0, 0, 0, -1}};

Uniforms use(Context& gl, Programs& programs, WebGLProgram program) {
    const Uniforms uniforms = beginFilter(gl, programs, program);
    uniforms.set("source", int(environmentUnit));
    return uniforms;
}

void drawLevel(const Uniforms& uniforms, WebGLTexture cube, int level) {
    Context& gl = uniforms.gl;
    gl.viewport(0, 0, side >> level, side >> level);
    for (GLenum face = 0; face < std::size(faceAxes); ++face) {
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_CUBE_MAP_POSITIVE_X + face, cube,
                                level);
        uniforms.set("faceAxes", faceAxes[face]);
        drawFilter(gl);
    }
}

}  // namespace

void Environments::bind(const std::shared_ptr<const Panorama>& panorama) {
    constexpr size_t mostKept = 8;
    gl.activeTexture(gl.TEXTURE0 + environmentUnit);
    if (const auto known = std::ranges::find(recent, panorama, &Filtered::panorama); known != recent.end())
        recent.splice(recent.begin(), recent, known);
    else
        recent.push_front({panorama, filter(*panorama)});
    gl.bindTexture(gl.TEXTURE_CUBE_MAP, recent.front().cube);
    if (recent.size() <= mostKept) return;
    gl.deleteTexture(recent.back().cube);
    recent.pop_back();
}

WebGLTexture Environments::filter(const Panorama& panorama) {
    const WebGLProgram project = programs.filter({glsl::panorama_frag}), blur = programs.filter({glsl::prefilter_frag});
    gl.getExtension("OES_texture_float_linear");
    const WebGLTexture flat = createTexture(gl, gl.TEXTURE_2D, gl.RGB32F, {panorama.width, panorama.height}, 1);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, panorama.width, panorama.height, gl.RGB, gl.FLOAT,
                     std::span(glm::value_ptr(panorama.radiance[0]), 3 * panorama.radiance.size()));
    const WebGLTexture blurred = createTexture(gl, gl.TEXTURE_CUBE_MAP, gl.RGBA32F, {side, side}, roughestLevel + 1);
    const WebGLTexture sharp = createTexture(gl, gl.TEXTURE_CUBE_MAP, gl.RGBA32F, {side, side});
    const WebGLFramebuffer framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);

    drawLevel(use(gl, programs, project), sharp, 0);
    gl.generateMipmap(gl.TEXTURE_CUBE_MAP);
    const Uniforms uniforms = use(gl, programs, blur);
    for (int level = 0; level <= roughestLevel; ++level) {
        uniforms.set("roughness", 1 - std::sqrt(1 - float(level) / roughestLevel));
        uniforms.set("samples", level == 0 ? 1 : 8 << 2 * level);  // the same work for each level
        drawLevel(uniforms, blurred, level);
    }

    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(sharp);
    gl.deleteTexture(flat);
    return blurred;
}

}  // namespace lanegl::scene
