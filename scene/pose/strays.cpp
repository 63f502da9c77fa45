#include "pose/strays.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>
#include <tuple>

#include "model/accessors.hpp"
#include "model/error.hpp"
#include "pose/splat_framing.hpp"

namespace lanegl::scene {
namespace {

constexpr size_t sampleSize = 4096;
constexpr size_t strayOneIn = 25;   // at most, of the cloud's distinct points
constexpr double widestGap = 2.5;   // within a cloud, as a ratio of distances from its centre
constexpr double longestTail = 16;  // likewise, for points that thin out without a gap

bool isPoints(const Part& part) { return part.primitive.mode == GL_POINTS; }

glm::dvec3 placed(const glm::dmat4& placement, const glm::vec4& position) {
    return placement * glm::dvec4(glm::dvec3(position), 1);
}

// One from each of equal runs of the scene's points, at a place in the run that no period of the file can follow.
std::vector<glm::dvec3> samplePoints(const PosedScene& scene) {
    size_t total = 0;
    for (const Part& part : scene.parts)
        if (isPoints(part)) total += part.primitive.elementCount() * part.placements.size();
    const size_t run = total / sampleSize + 1;
    std::vector<glm::dvec3> sample;
    const auto next = [&] {
        return sample.size() * run + size_t(glm::fract(double(sample.size()) * std::numbers::phi) * double(run));
    };
    size_t first = 0;
    for (const Part& part : scene.parts) {
        if (!isPoints(part)) continue;
        const MeshPrimitive& primitive = part.primitive;
        const size_t count = primitive.elementCount();
        const size_t end = first + count * part.placements.size();
        for (size_t chosen = next(); chosen < end; chosen = next()) {
            size_t vertex = (chosen - first) % count;
            if (primitive.indices) vertex = decodeIndices(scene.buffers, slice(*primitive.indices, vertex, 1))[0];
            const glm::vec4 position =
                decodeVectors(scene.buffers, slice(primitive.attributes.at("POSITION"), vertex, 1))[0];
            sample.push_back(placed(part.placements[(chosen - first) / count], position));
        }
        first = end;
    }
    return sample;
}

// A scanner may write every missed return at the origin, which is still one stray point.
std::vector<glm::dvec3> distinct(std::vector<glm::dvec3> points) {
    std::erase_if(points, [](glm::dvec3 point) { return !std::isfinite(point.x + point.y + point.z); });
    std::ranges::sort(points, {}, [](glm::dvec3 point) { return std::tuple(point.x, point.y, point.z); });
    points.erase(std::ranges::unique(points).begin(), points.end());
    return points;
}

// Around the median, and just large enough for all but those that may be stray.
BoundingSphere coreOf(std::vector<glm::dvec3> points) {
    const auto ranked = [&](size_t rank, auto key) {
        std::ranges::nth_element(points, points.begin() + ptrdiff_t(rank), {}, key);
        return key(points[rank]);
    };
    BoundingSphere core;
    for (int axis = 0; axis < 3; ++axis)
        core.centre[axis] = ranked(points.size() / 2, [&](glm::dvec3 point) { return point[axis]; });
    core.radius = ranked(points.size() - 1 - points.size() / strayOneIn,
                         [&](glm::dvec3 point) { return glm::distance(point, core.centre); });
    return core;
}

// The distances of the points outside the core. It first grows to hold the faces and lines.
std::vector<double> outliersOf(const PosedScene& scene, BoundingSphere& core) {
    std::vector<double> distances;
    for (const bool arePoints : {false, true}) {
        for (const Part& part : scene.parts) {
            if (isPoints(part) != arePoints) continue;
            visitDrawnPositions(part, [&](std::span<const glm::vec4> positions) {
                for (const glm::dmat4& placement : part.placements) {
                    for (const glm::vec4& position : positions) {
                        const glm::dvec3 point = placed(placement, position);
                        if (!core.excludes(point)) continue;
                        (arePoints ? distances.emplace_back() : core.radius) = glm::distance(point, core.centre);
                    }
                }
            });
        }
    }
    return distances;
}

}  // namespace

void findStrayPoints(PosedScene& scene) {
    // Nearly every capture has floaters, so they get no warning.
    if (scene.parts.size() == 1 && scene.parts[0].primitive.splats) {
        scene.parts[0].cloud = subjectOfSplats(scene, scene.parts[0]);
        return;
    }
    std::vector<glm::dvec3> sample = distinct(samplePoints(scene));
    if (sample.size() < strayOneIn) return;
    BoundingSphere core = coreOf(std::move(sample));
    std::vector<double> distances = outliersOf(scene, core);
    if (distances.empty() || std::ranges::max(distances) <= widestGap * core.radius) return;

    std::ranges::sort(distances);
    double edge = core.radius;
    for (const double distance : distances)
        if (distance <= widestGap * edge) edge = distance;
    if (edge > longestTail * core.radius) edge = core.radius;
    // Short of the gap's end, and clear of rounding at its start.
    const BoundingSphere cloud{core.centre, edge * std::sqrt(widestGap)};
    const auto count = distances.end() - std::ranges::upper_bound(distances, cloud.radius);
    if (count == 0) return;
    for (Part& part : scene.parts) part.cloud = cloud;
    warn(scene.warnings,
         fmt::format("the framing ignores {} stray point{} far from the cloud", count, count > 1 ? "s" : ""));
}

}  // namespace lanegl::scene
