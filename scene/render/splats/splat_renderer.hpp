// Draws a scene's Gaussian splats into what the context has drawn of the rest.
#pragma once

#include "render/shot.hpp"
#include "render/splats/sorted_splats.hpp"

namespace lanegl::scene {

class SplatRenderer {
public:
    SplatRenderer(const PosedScene& scene, const Shot& shot, Size size, const Deadline& deadline)
        : shot(shot), size(size), deadline(deadline), sorted(scene, shot.camera, size, deadline) {}

    // Colours are multiplied by their alpha. If there are no meshes, `drawn` is empty and `depths` is not read.
    void drawColor(image::Bitmap& drawn, const Image<float>& depths) const;
    // Into a GBuffer's passes, which are empty if there are no meshes.
    void drawSurfaces(Passes stored, Frame& frame) const;

private:
    const Shot& shot;
    Size size;
    const Deadline& deadline;
    SortedSplats sorted;
};

}  // namespace lanegl::scene
