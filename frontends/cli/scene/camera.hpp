#pragma once

#include "cli/scene/scene.hpp"
#include "cli/scene/viewpoint.hpp"

namespace lanegl::cli {

struct Camera {
    // The camera looks along -z. Its space is scaled to the scene, so that floats hold it whatever the model's units.
    glm::dmat4 view;
    glm::dmat4 projection;  // perspective or orthographic, and perhaps off centre
    double unit = 1;        // one unit of the camera's space, in the model's units
};

// The nearest camera that shows every vertex, with a small margin. `aspect` is the picture's width over its height.
Camera frameScene(const Scene& scene, const Viewpoint& viewpoint, double aspect);

}  // namespace lanegl::cli
