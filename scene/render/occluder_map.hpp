// The depth and the face's normal of the nearest solid surface, at each texel of a view.
#pragma once

#include "render/batches.hpp"
#include "render/render_texture.hpp"

namespace lanegl::scene {

class OccluderMap {
public:
    explicit OccluderMap(Context& gl) : gl(gl) {}

    // The batches must have been prepared for Stage::Occluders.
    void draw(Batches& batches, Shot shot, Size size);
    // Sets the uniforms of occluder_map.glsl.
    void bind(const Uniforms& uniforms) const;
    // Draws the current filter into a target of unsigned numbers, but leaves 0 where there is no surface.
    void filterInto(RenderTexture& target) const;
    // At a depth of 0, and its growth with depth.
    glm::vec2 texelWidth() const { return isPerspective ? glm::vec2(0, toRay.y) : glm::vec2(toRay.y, 0); }

private:
    Context& gl;
    RenderTexture texture{gl, Context::RG32UI, RenderTexture::WithDepth};
    glm::vec4 toRay{0};
    bool isPerspective = false;
    bool isReversed = false;
};

}  // namespace lanegl::scene
