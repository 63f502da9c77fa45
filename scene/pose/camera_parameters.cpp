#include "pose/camera_parameters.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "pose/conversions.hpp"

namespace lanegl::scene {

CameraParameters parametersOf(const ViewProjection& camera, double aspect) {
    const glm::dmat4& projection = camera.projection;
    const bool isOrthographic = !hasPerspective(projection);
    const glm::dvec2 halfPicture(0.5, 0.5 / aspect);
    return {.pose = rigid(glm::inverse(camera.view)),
            .focal = glm::dvec2(projection[0][0], projection[1][1]) * halfPicture / (isOrthographic ? camera.unit : 1),
            .principal = glm::dvec2(isOrthographic ? projection[3] : -projection[2]) * halfPicture,
            .orthographic = isOrthographic,
            .distortion = camera.distortion};
}

ViewProjection cameraFor(const CameraParameters& parameters, const BoundingBox& bounds, double aspect) {
    constexpr double deepestRatio = 1e8;  // of the far plane to the near one
    const double unit = bounds.size();
    const glm::dmat4 view = glm::scale(glm::dmat4(1), glm::dvec3(1 / unit)) * glm::inverse(parameters.pose);

    // The scene lies within half a unit of its centre. Without perspective, more depth would cost precision.
    const double radius = !bounds.hasStrays ? 0.51 : parameters.orthographic ? 16 : 1000;
    const double middle = -(view * glm::dvec4(bounds.centre(), 1)).z;
    const double back = std::max(middle, 0.0) + radius;
    const double front =
        std::max({middle - radius, parameters.nearest / unit, parameters.orthographic ? 0 : back / deepestRatio});
    const double end = std::max(std::min(back, parameters.farthest / unit), front * (1 + 1e-6) + 1e-12);

    const glm::dvec2 halfPicture(0.5, 0.5 / aspect);
    const glm::dvec2 scale = (parameters.orthographic ? 1 / unit : front) / parameters.focal;
    const glm::dvec2 low = (-halfPicture - parameters.principal) * scale;
    const glm::dvec2 high = (halfPicture - parameters.principal) * scale;
    return {.view = view,
            .projection = parameters.orthographic ? glm::ortho(low.x, high.x, low.y, high.y, front, end)
                                                  : glm::frustum(low.x, high.x, low.y, high.y, front, end),
            .unit = unit,
            .distortion = parameters.distortion};
}

CalibratedCamera CalibratedCamera::in(Convention other) const {
    CalibratedCamera result = *this;
    if (std::exchange(result.convention, other) == other) return result;
    const double shift = other == Convention::OpenCV ? -0.5 : 0.5;
    result.cx += shift;
    result.cy += shift;
    for (auto& row : std::span(result.pose).first(3)) row = {row[0], 0 - row[1], 0 - row[2], row[3]};
    return result;
}

CalibratedCamera calibrationOf(const CameraParameters& parameters, Size size) {
    return {.size = size,
            .fx = parameters.focal.x * size.width,
            .fy = parameters.focal.y * size.width,
            .cx = size.width * (0.5 + parameters.principal.x),
            .cy = size.height / 2.0 - size.width * parameters.principal.y,
            .pose = fromGlm(parameters.pose),
            .convention = Convention::OpenGL,
            .distortion = parameters.distortion,
            .orthographic = parameters.orthographic,
            .nearest = parameters.nearest,
            .farthest = parameters.farthest};
}

CameraParameters parametersOf(const CalibratedCamera& given) {
    const CalibratedCamera camera = given.in(Convention::OpenGL);
    const double width = camera.size.width;
    return {.pose = toGlm(camera.pose),
            .focal = glm::dvec2(camera.fx, camera.fy) / width,
            .principal = glm::dvec2(camera.cx - width / 2, camera.size.height / 2.0 - camera.cy) / width,
            .orthographic = camera.orthographic,
            .nearest = camera.nearest,
            .farthest = camera.farthest,
            .distortion = camera.distortion};
}

CameraParameters withFov(const glm::dmat4& pose, double degrees, bool orthographic, double distance, double aspect) {
    const double halfHeight = std::tan(glm::radians(degrees) / 2) * (orthographic ? distance : 1);
    return {.pose = pose, .focal = glm::dvec2(0.5 / aspect / halfHeight), .orthographic = orthographic};
}

glm::dmat4 rigid(const glm::dmat4& transform) {
    const glm::dvec3 z = glm::normalize(glm::dvec3(transform[2]));
    const glm::dvec3 x = glm::normalize(glm::cross(glm::dvec3(transform[1]), z));
    const glm::dvec3 position(transform[3]);
    if (!std::isfinite(glm::dot(x, position))) throw Error("the camera's transform is flat or not finite");
    return {glm::dvec4(x, 0), glm::dvec4(glm::cross(z, x), 0), glm::dvec4(z, 0), glm::dvec4(position, 1)};
}

}  // namespace lanegl::scene
