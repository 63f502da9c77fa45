#pragma once

#include <lanegl/scene/options.hpp>

#include "pose/camera_parameters.hpp"
#include "pose/scene.hpp"

namespace lanegl::scene {

// What a frame is drawn with.
struct View {
    ViewProjection camera;
    CalibratedCamera calibration;  // the same camera, as the frame reports it
    UpAxis up;
    BoundingBox bounds;
};

// Of the vertices that are drawn, or of the origin if there are none. Here and below, stray points do not count.
BoundingBox boundsOf(const PosedScene& scene);

// What cameras are pointed at.
struct Subject {
    const PosedScene& scene;
    UpAxis up = customaryUp(scene);
    BoundingBox bounds = boundsOf(scene);
    std::span<const glm::dvec3> envelope{};  // points that are framed too: those around the scene's other poses
};

// Turns the scene so that its up axis is +y, and its front +z.
glm::dmat3 uprightOf(UpAxis up);

// The nearest camera that shows every vertex, with a small margin. `aspect` is the picture's width over its height.
ViewProjection frameScene(const Subject& subject, const Orbit& orbit, double aspect);

CameraParameters aroundTarget(const Subject& subject, const Orbit& orbit, double aspect);

// As Scene's functions of these names.
std::vector<CameraParameters> turntable(const Subject& subject, const Orbit& orbit, double aspect, int count);
std::vector<CameraParameters> sphereOfViews(const Subject& subject, const Orbit& orbit, double aspect, int count,
                                            uint64_t seed);

}  // namespace lanegl::scene
