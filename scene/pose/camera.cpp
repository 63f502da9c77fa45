#include "pose/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>
#include <random>

#include "pose/conversions.hpp"
#include "pose/extremes.hpp"
#include "pose/splat_framing.hpp"

namespace lanegl::scene {
namespace {

constexpr double fill = 0.9;        // of the picture's width or height
constexpr double clearance = 0.05;  // between the scene and the camera, in sizes of the scene

glm::dmat4 orientation(UpAxis up, const Orbit& orbit) {
    const glm::dmat4 tilted = glm::rotate(glm::dmat4(1), glm::radians(orbit.elevation), {1, 0, 0});
    return glm::rotate(tilted, glm::radians(-orbit.azimuth), {0, 1, 0}) * glm::dmat4(uprightOf(up));
}

// The planes that touch the scene and lean like the sides of a view frustum: the least of x - slope.x * z and the
// greatest of x + slope.x * z, likewise for y, and the bounds of z.
struct Hull : BoundingBox {
    void add(glm::dvec3 point, glm::dvec2 slope) {
        const glm::dvec3 lean(slope * point.z, 0);
        low = glm::min(low, point - lean);
        high = glm::max(high, point + lean);
    }
};

template <class Visit>
void forEachEnvelopePoint(const Subject& subject, const glm::dmat4& transform, Visit visit) {
    for (const glm::dvec3 point : subject.envelope) visit(glm::dvec3(transform * glm::dvec4(point, 1)));
}

template <class Visit>
void forEachFramedPoint(const Subject& subject, const glm::dmat4& transform, Visit visit) {
    forEachPoint(subject.scene, transform, visit);
    forEachEnvelopePoint(subject, transform, visit);
}

// Of the sides of the part of the frustum that the scene may fill.
glm::dvec2 slopeOf(const Orbit& orbit, double aspect) {
    return glm::dvec2(aspect, 1) * std::tan(glm::radians(orbit.fov) / 2) * fill;
}

// From the camera's space to the scene's.
glm::dmat4 poseOn(const Orbit& orbit, UpAxis up, glm::dvec3 target, double distance) {
    const glm::dmat4 turned = glm::translate(glm::dmat4(1), target) * glm::transpose(orientation(up, orbit));
    return glm::translate(turned, {0, 0, distance});
}

// How far the scene reaches from its centre, however it is turned: a camera must stand back by the first, and without
// perspective it must see the second to each side.
struct Reach {
    double distance = 0;
    glm::dvec2 halfSize{0};
};

std::vector<CameraParameters> lookAtCentre(const Subject& subject, Reach reach, const std::vector<Orbit>& orbits,
                                           double aspect) {
    const double halfWidth = std::max({reach.halfSize.x, reach.halfSize.y * aspect, 1e-6 * subject.bounds.size()});
    std::vector<CameraParameters> cameras(orbits.size());
    std::ranges::transform(orbits, cameras.begin(), [&](const Orbit& orbit) -> CameraParameters {
        if (orbit.distance || orbit.target) return aroundTarget(subject, orbit, aspect);
        const glm::dmat4 pose = poseOn(orbit, subject.up, subject.bounds.centre(), reach.distance);
        return {
            .pose = pose,
            .focal = glm::dvec2(orbit.zoom * fill / 2 / (orbit.orthographic ? halfWidth : slopeOf(orbit, aspect).x)),
            .orthographic = orbit.orthographic,
            .nearest = nearPlaneForSplats(subject.scene, pose)};
    });
    return cameras;
}

// How far a camera must be from the centre of a sphere of radius 1 to see all of it.
double distanceForSphere(const Orbit& orbit, double aspect) {
    const glm::dvec2 slope = slopeOf(orbit, aspect);
    return 1 / std::sin(std::atan(std::min(slope.x, slope.y)));
}

}  // namespace

glm::dmat3 uprightOf(UpAxis up) {
    // Indexed by UpAxis. Unless it is the up axis, +x stays on the right.
    static const glm::dmat3 upright[] = {
        {0, 1, 0, -1, 0, 0, 0, 0, 1},   // the front is +z
        {1, 0, 0, 0, 1, 0, 0, 0, 1},    // +z
        {1, 0, 0, 0, 0, -1, 0, 1, 0},   // -y
        {0, -1, 0, 1, 0, 0, 0, 0, 1},   // +z
        {1, 0, 0, 0, -1, 0, 0, 0, -1},  // -z, where a camera with OpenCV's axes stands
        {1, 0, 0, 0, 0, 1, 0, -1, 0},   // +y
    };
    return upright[int(up)];
}

BoundingBox boundsOf(const PosedScene& scene) {
    BoundingBox box{.hasStrays = std::ranges::any_of(scene.parts, [](const Part& part) { return bool(part.cloud); })};
    const glm::dvec3 axes[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    visitExtremePoints(scene, glm::dmat4(1), axes, [&](std::span<const glm::dvec3> points) {
        for (const glm::dvec3 point : points) box.add(point);
    });
    if (scene.parts.empty()) box.add(glm::dvec3(0));
    return box;
}

CameraParameters aroundTarget(const Subject& subject, const Orbit& orbit, double aspect) {
    const glm::dvec3 target = orbit.target ? toGlm(*orbit.target) : subject.bounds.centre();
    const double radius = subject.bounds.size() / 2 + glm::distance(target, subject.bounds.centre());
    const double distance = orbit.distance.value_or(radius * distanceForSphere(orbit, aspect));
    CameraParameters camera =
        withFov(poseOn(orbit, subject.up, target, distance), orbit.fov, orbit.orthographic, distance, aspect);
    camera.focal *= orbit.zoom;
    camera.nearest = nearPlaneForSplats(subject.scene, camera.pose);
    return camera;
}

ViewProjection frameScene(const Subject& subject, const Orbit& orbit, double aspect) {
    const glm::dmat4 rotation = orientation(subject.up, orbit);
    const double fov = glm::radians(orbit.fov);
    const glm::dvec2 slope = slopeOf(orbit, aspect);
    BoundingBox box;
    Hull frustum;
    const glm::dvec3 sides[] = {{1, 0, 0},  {-1, 0, 0},      {0, 1, 0},        {0, -1, 0},      {0, 0, 1},
                                {0, 0, -1}, {1, 0, slope.x}, {-1, 0, slope.x}, {0, 1, slope.y}, {0, -1, slope.y}};
    const auto add = [&](glm::dvec3 point) {
        box.add(point);
        frustum.add(point, slope);
    };
    visitExtremePoints(subject.scene, rotation, sides,
                       [&](std::span<const glm::dvec3> points) { std::ranges::for_each(points, add); });
    forEachEnvelopePoint(subject, rotation, add);
    const double size = box.size();

    // Each pair of opposite planes meets where a camera would just see the scene; the farther of the two sees it all.
    glm::dvec3 eye(glm::dvec2((orbit.orthographic ? box : BoundingBox(frustum)).centre()),
                   box.high.z + clearance * size);
    if (!orbit.orthographic) {
        const glm::dvec2 apex = glm::dvec2(frustum.extent()) / (2.0 * slope);
        eye.z = std::max({eye.z, apex.x, apex.y});
    }

    const double nearest = (eye.z - box.high.z) / size - clearance / 2;
    const double farthest = (eye.z - box.low.z) / size + clearance / 2;
    const double height = std::max(std::max(box.extent().x / aspect, box.extent().y) / size / fill, 1e-6);
    const glm::dmat4 projection = orbit.orthographic ? glm::ortho(-height * aspect / 2, height * aspect / 2,
                                                                  -height / 2, height / 2, nearest, farthest)
                                                     : glm::perspective(fov, aspect, nearest, farthest);
    return {.view = glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(1 / size)), -eye) * rotation,
            .projection = glm::scale(glm::dmat4(1), {orbit.zoom, orbit.zoom, 1}) * projection,
            .unit = size};
}

std::vector<CameraParameters> turntable(const Subject& subject, const Orbit& orbit, double aspect, int count) {
    const BoundingBox& bounds = subject.bounds;
    Orbit level = orbit;
    level.elevation = 0;
    const double sine = std::sin(glm::radians(orbit.elevation));
    const double cosine = std::cos(glm::radians(orbit.elevation));
    const glm::dvec2 slope = slopeOf(orbit, aspect);
    const double margin = clearance * bounds.size();
    Reach reach;
    forEachFramedPoint(
        subject, glm::translate(orientation(subject.up, level), -bounds.centre()), [&](glm::dvec3 point) {
            // The point turns on a circle, and this is how far the circle reaches along a vector of the camera's space.
            const double radius = glm::length(glm::dvec2(point.x, point.z));
            const auto along = [&](double x, double y, double z) {
                return radius * glm::length(glm::dvec2(x, z * cosine - y * sine)) + point.y * (y * cosine + z * sine);
            };
            reach.halfSize = glm::max(reach.halfSize, {radius, std::max(along(0, 1, 0), along(0, -1, 0))});
            reach.distance = std::max(reach.distance, along(0, 0, 1) + margin);
            if (!orbit.orthographic)
                reach.distance = std::max(
                    {reach.distance, along(1 / slope.x, 0, 1), along(0, 1 / slope.y, 1), along(0, -1 / slope.y, 1)});
        });

    std::vector<Orbit> orbits(count, orbit);
    for (int i = 0; i < count; ++i) orbits[i].azimuth += 360.0 * i / count;
    return lookAtCentre(subject, reach, orbits, aspect);
}

std::vector<CameraParameters> sphereOfViews(const Subject& subject, const Orbit& orbit, double aspect, int count,
                                            uint64_t seed) {
    const BoundingBox& bounds = subject.bounds;
    double squaredRadius = 0;
    forEachFramedPoint(subject, glm::translate(glm::dmat4(1), -bounds.centre()),
                       [&](glm::dvec3 point) { squaredRadius = std::max(squaredRadius, glm::dot(point, point)); });
    const double radius = std::sqrt(squaredRadius);
    const double touching = orbit.orthographic ? 0 : radius * distanceForSphere(orbit, aspect);
    const Reach reach{std::max(touching, radius + clearance * bounds.size()), glm::dvec2(radius)};

    // A Fibonacci lattice, shifted by the seed. The standard fixes the generator's numbers, but no distribution's.
    std::mt19937_64 random(seed);
    const double rise = double(random() >> 11) * 0x1p-53;
    const double turn = double(random() >> 11) * 0x1p-53;
    std::vector<Orbit> orbits(count, orbit);
    for (int i = 0; i < count; ++i) {
        orbits[i].elevation = glm::degrees(std::asin(1 - 2 * (i + rise) / count));
        orbits[i].azimuth = 360 * glm::fract(turn + i * std::numbers::phi);
    }
    return lookAtCentre(subject, reach, orbits, aspect);
}

}  // namespace lanegl::scene
