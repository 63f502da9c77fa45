// The forms that a camera takes on its way to the shaders.
#pragma once

#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <lanegl/scene/camera.hpp>

#include "pose/bounding_box.hpp"

namespace lanegl::scene {

struct ViewProjection {
    // The camera looks along -z. Its space is scaled to the scene, so that floats hold it whatever the model's units.
    glm::dmat4 view;
    glm::dmat4 projection;  // perspective or orthographic, and perhaps off centre
    double unit = 1;        // one unit of the camera's space, in the model's units
    Distortion distortion;  // only with perspective
};

inline bool hasPerspective(const glm::dmat4& projection) { return projection[2][3] != 0; }

// Where the camera is, in the space that `modelView` starts from. Without perspective, it is the direction to it.
inline glm::dvec4 eyeOf(const glm::dmat4& modelView, const glm::dmat4& projection) {
    return glm::inverse(modelView)[hasPerspective(projection) ? 3 : 2];
}

// Lengths in the picture are in widths of the picture, and its pixels need not be square.
struct CameraParameters {
    glm::dmat4 pose{1};       // from the camera to the model, without scale. The camera looks along -z, with +y up.
    glm::dvec2 focal{1};      // without perspective, the length in the picture of one unit of the model
    glm::dvec2 principal{0};  // where the camera's axis meets the picture, to the right of its middle and above it
    bool orthographic = false;
    double nearest = 0;  // what lies outside these depths is cut away
    double farthest = std::numeric_limits<double>::infinity();
    Distortion distortion;
};

// `aspect` is the picture's width over its height.
CameraParameters parametersOf(const ViewProjection& camera, double aspect);
ViewProjection cameraFor(const CameraParameters& parameters, const BoundingBox& bounds, double aspect);

// In OpenGL's convention.
CalibratedCamera calibrationOf(const CameraParameters& parameters, Size size);
CameraParameters parametersOf(const CalibratedCamera& camera);

// Without perspective, it sees what the vertical field of view holds at that distance.
CameraParameters withFov(const glm::dmat4& pose, double degrees, bool orthographic, double distance, double aspect);

// Takes the scale and the shear out of a transform, keeping the direction of -z. Throws if it is flat.
glm::dmat4 rigid(const glm::dmat4& transform);

}  // namespace lanegl::scene
