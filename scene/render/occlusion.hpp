// Ambient occlusion, found from a small drawing of the view's depths. The colour pass looks it up, so that it dims only
// the environment's light, and each sample of an edge gets that of its own surface.
#pragma once

#include "render/occluder_map.hpp"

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
    void blur(const RenderTexture& from, RenderTexture& to, glm::vec2 along);

    Context& gl;
    Programs& programs;
    WebGLProgram search, smoothing;
    OccluderMap occluders{gl};
    RenderTexture map{gl, Context::R32UI}, halfBlurred{gl, Context::R32UI};
    Size size;
};

}  // namespace lanegl::scene
