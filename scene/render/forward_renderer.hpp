#pragma once

#include "render/edge_lines.hpp"
#include "render/gbuffer.hpp"
#include "render/ground.hpp"
#include "render/occlusion.hpp"

namespace lanegl::scene {

// Holds a scene in a context, and draws it from any camera, with the look that `programs` has selected.
class ForwardRenderer {
public:
    ForwardRenderer(Context& gl, Programs& programs);

    // Comes before each shot. Keeps the buffers and textures that the scene shares with the last one.
    void show(const std::shared_ptr<const PosedScene>& next);
    // Loads what a shot of the colour alone, or of a GBuffer's passes, needs. Adds a message to `missing` for each
    // texture that it has to do without, and returns the seconds that it spent on textures.
    double prepare(Passes passes, const Shot& shot, std::vector<std::string>& missing);

    // sRGB colours, multiplied by their alpha. Where there is nothing, it is transparent.
    image::Bitmap drawColor(const Shot& shot);
    // Whether all that drawColor last gave was the ground's shadow.
    bool drewShadowAlone() const { return isShadowAlone; }
    // Returns while the context still draws.
    void drawGBuffer(const Shot& shot, const GBuffer& target);

private:
    Stage colorStage(const Shot& shot) const;
    bool hasShadow(const Shot& shot) const;
    bool hasSolidDepths(const Batch& batch) const;
    image::Bitmap drawPicture(Drawing& drawing, bool withShadow);
    void beginDepths(const Drawing& drawing);
    void drawSolids(Drawing& drawing);
    void drawDepthsWhereSolid(const Drawing& colors);

    Context& gl;
    Programs& programs;
    std::shared_ptr<const PosedScene> scene;
    Batches batches{gl, programs};
    Ground ground{gl, programs};
    Occlusion occlusion{gl, programs};
    EdgeLines edgeLines{gl, programs};
    bool isShadowAlone = false;
};

}  // namespace lanegl::scene
