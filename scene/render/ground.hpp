// The soft shadow that a scene casts on a ground below it. It comes from a map of the scene's heights, and is the same
// from every side.
#pragma once

#include "pose/bounding_box.hpp"
#include "render/batches.hpp"
#include "render/render_texture.hpp"

namespace lanegl::scene {

class Ground {
public:
    Ground(Context& gl, Programs& programs) : gl(gl), programs(programs) {}

    // Starts to compile the programs.
    void prepare();
    void forgetShadow() { cast.reset(); }
    // Does nothing if the shadow of an earlier shot will do. Returns the ground's plane in the scene's space, unless
    // the camera is below it.
    std::optional<glm::dvec4> castShadow(Batches& batches, const Shot& shot);
    // Into a target that is still empty.
    void draw(const Shot& shot);

private:
    // What a shadow depends on, besides the scene.
    struct Cast {
        glm::dmat3 upright;
        glm::dvec3 low, high;
        int side;  // of a square with about as many texels as the map
        size_t lookNumber;

        bool operator==(const Cast&) const = default;
    };

    bool drawHeights(Batches& batches, Shot shot, const BoundingBox& box, Size size);

    Context& gl;
    Programs& programs;
    WebGLProgram casting, shading;
    RenderTexture heights{gl, Context::RGBA8, RenderTexture::Mipmapped},
        shadow{gl, Context::RG8, RenderTexture::Filtered};
    std::optional<Cast> cast;
    glm::dmat4 toScene{1};  // from the shadow map's coordinates
};

}  // namespace lanegl::scene
