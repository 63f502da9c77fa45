#include "cli/scene/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <limits>

#include "cli/support/error.hpp"

namespace lanegl::cli {
namespace {

constexpr double fill = 0.9;        // of the picture's width or height
constexpr double clearance = 0.05;  // between the scene and the camera, in sizes of the scene

glm::dmat4 orientation(const Viewpoint& viewpoint) {
    // Indexed by Axis. Each turns that axis to +y; the front is +z, or -y where z is up.
    static const glm::dmat3 upright[] = {{0, 1, 0, -1, 0, 0, 0, 0, 1}, glm::dmat3(1), {1, 0, 0, 0, 0, -1, 0, 1, 0}};
    const glm::dmat4 tilted = glm::rotate(glm::dmat4(1), glm::radians(viewpoint.elevation), {1, 0, 0});
    return glm::rotate(tilted, glm::radians(-viewpoint.azimuth), {0, 1, 0}) * glm::dmat4(upright[int(viewpoint.up)]);
}

// The planes that touch the scene and lean like the sides of a view frustum: the least of x - slope.x * z and the
// greatest of x + slope.x * z, likewise for y, and the bounds of z. With no slope, it is the bounding box.
struct Hull {
    glm::dvec3 low{std::numeric_limits<double>::infinity()};
    glm::dvec3 high{-std::numeric_limits<double>::infinity()};

    void add(glm::dvec3 point, glm::dvec2 slope) {
        const glm::dvec3 lean(slope * point.z, 0);
        low = glm::min(low, point - lean);
        high = glm::max(high, point + lean);
    }
    glm::dvec3 centre() const { return (low + high) / 2.0; }
    glm::dvec3 extent() const { return high - low; }
};

template <class Visit>
void forEachPoint(const Scene& scene, const glm::dmat4& rotation, Visit visit) {
    for (const Part& part : scene.parts) {
        const std::vector<glm::vec4> positions = drawnPositions(scene, part);
        for (const glm::dmat4& placement : part.placements) {
            const glm::dmat4 matrix = rotation * placement;
            for (const glm::vec4& position : positions) {
                const glm::dvec3 point = matrix * glm::dvec4(glm::dvec3(position), 1);
                if (!std::isfinite(point.x + point.y + point.z))
                    throw Error("a vertex's position is not a finite number");
                visit(point);
            }
        }
    }
}

}  // namespace

Camera frameScene(const Scene& scene, const Viewpoint& viewpoint, double aspect) {
    const glm::dmat4 rotation = orientation(viewpoint);
    const double fov = glm::radians(viewpoint.fov);
    const glm::dvec2 slope = glm::dvec2(aspect, 1) * std::tan(fov / 2) * fill;
    Hull box;
    Hull frustum;
    forEachPoint(scene, rotation, [&](glm::dvec3 point) {
        box.add(point, {0, 0});
        frustum.add(point, slope);
    });
    const double diagonal = glm::length(box.extent());
    if (!std::isfinite(diagonal)) throw Error("the scene is too large to frame");
    const double size = diagonal > 0 ? diagonal : 1;

    // Each pair of opposite planes meets where a camera would just see the scene; the farther of the two sees it all.
    glm::dvec3 eye(glm::dvec2((viewpoint.orthographic ? box : frustum).centre()), box.high.z + clearance * size);
    if (!viewpoint.orthographic) {
        const glm::dvec2 apex = glm::dvec2(frustum.extent()) / (2.0 * slope);
        eye.z = std::max({eye.z, apex.x, apex.y});
    }

    const double nearest = (eye.z - box.high.z) / size - clearance / 2;
    const double farthest = (eye.z - box.low.z) / size + clearance / 2;
    const double height = std::max(std::max(box.extent().x / aspect, box.extent().y) / size / fill, 1e-6);
    return {.view = glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(1 / size)), -eye) * rotation,
            .projection = viewpoint.orthographic ? glm::ortho(-height * aspect / 2, height * aspect / 2, -height / 2,
                                                              height / 2, nearest, farthest)
                                                 : glm::perspective(fov, aspect, nearest, farthest),
            .unit = size};
}

}  // namespace lanegl::cli
