#pragma once

#include "kernels/splat/splat.hpp"
#include "model/splats.hpp"
#include "pose/camera_parameters.hpp"
#include "pose/scene.hpp"
#include "render/splats/deadline.hpp"

namespace lanegl::scene {

// From a camera's space to a picture's pixels: principal + focal * (x, y), over the depth if there is perspective.
struct PixelMapping {
    PixelMapping(const glm::dmat4& projection, Size size);

    glm::dvec3 pointAt(glm::dvec2 pixel, double depth) const {
        return {(pixel - principal) / focal * (hasPerspective ? depth : 1), -depth};
    }

    bool hasPerspective;
    glm::dvec2 focal, principal;
};

// All of a scene's splats, projected for one view and sorted together. They are numbered copy after copy.
class SortedSplats {
public:
    struct Copy {
        const Part* part;
        glm::dmat4 modelView;
        NodeId node;
        size_t first;  // the number of its first splat, which starts a batch
    };

    SortedSplats(const PosedScene& scene, const ViewProjection& camera, Size size, const Deadline& deadline);

    const Copy& copyOf(size_t number) const;

    const SplatKernels& kernel = kernels<SplatKernels>(selectedIsa());
    CellGrid regions;              // which are drawn each by itself
    Array<ProjectedSplat> splats;  // by number; only those that are seen are set
    Array<uint32_t> order;         // the numbers of those, nearest first
    Array<CellRange> ranges;       // of regions, in that order

private:
    std::vector<Copy> copies;
};

}  // namespace lanegl::scene
