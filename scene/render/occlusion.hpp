// Ambient occlusion, found from a small drawing of the view's depths. The colour pass looks it up, so that it dims only
// the environment's light, and each sample of an edge gets that of its own surface.
#pragma once

#include "render/batches.hpp"
#include "render/render_texture.hpp"

namespace lanegl::scene {

class Occlusion {
public:
    Occlusion(Context& gl, Programs& programs) : gl(gl), programs(programs) {}

    // Starts to compile the programs.
    void prepare();
    // `ground` is a plane in the scene's space.
    void find(Batches& batches, const Shot& shot, std::optional<glm::dvec4> ground);
    // Has a program of the colour pass read what was found.
    void bind(const Uniforms& uniforms) const;

private:
    void drawOccluders(Batches& batches, Shot shot);
    void blur(const RenderTexture& from, RenderTexture& to, glm::vec2 along);

    Context& gl;
    Programs& programs;
    WebGLProgram search, smoothing;
    RenderTexture occluders{gl, Context::RG32UI, RenderTexture::WithDepth};
    RenderTexture map{gl, Context::R32UI}, halfBlurred{gl, Context::R32UI};
    Size size;
    glm::vec2 texelWidth{0};
};

}  // namespace lanegl::scene
