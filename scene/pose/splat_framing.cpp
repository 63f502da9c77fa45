#include "pose/splat_framing.hpp"

#include <numbers>

#include "model/accessors.hpp"
#include "model/splats.hpp"

namespace lanegl::scene {
namespace {

constexpr size_t outlineSample = 1 << 14, subjectSample = 1 << 12;
constexpr size_t outlinedSplats = 256;
constexpr float faintest = 0.02f;  // the alpha that is worth framing

constexpr size_t strayOneIn = 25;     // at most, unless they surround the rest
constexpr double widestGap = 1.5;     // within a subject, as a ratio of distances from its centre
constexpr double longestObject = 5;   // in median distances; a capture that goes on further is of a place
constexpr double heartOfPlace = 1.5;  // likewise

struct Sample {
    uint32_t splat;
    glm::vec3 centre;
};

// One from each of equal runs, at a place in the run that no period of the file can follow.
std::vector<Sample> sampleOf(std::span<const SharedBytes> buffers, const MeshPrimitive& primitive, size_t most) {
    const size_t count = primitive.elementCount(), run = (count + most - 1) / most;
    std::vector<uint32_t> splats(count / run);
    for (size_t i = 0; i < splats.size(); ++i)
        splats[i] = uint32_t(i * run + size_t(glm::fract(double(i) * std::numbers::phi) * double(run)));
    if (primitive.indices) {
        const std::vector<uint32_t> drawn = decodeIndices(buffers, *primitive.indices);
        for (uint32_t& splat : splats) splat = drawn[splat];
    }
    const auto isFaint = [&](uint32_t splat) { return primitive.splats->opacity(splat) < faintest; };
    if (!std::ranges::all_of(splats, isFaint)) std::erase_if(splats, isFaint);

    const std::vector<glm::vec4> centres = decodeVectors(buffers, primitive.attributes.at("POSITION"), splats);
    std::vector<Sample> sample(splats.size());
    for (size_t i = 0; i < splats.size(); ++i) sample[i] = {splats[i], centres[i]};
    return sample;
}

// Along each of its axes, to where it becomes too faint.
glm::vec3 radiiOf(const Splats& splats, size_t splat) {
    const float strength = std::max(splats.opacity(splat) / faintest, std::numbers::e_v<float>);
    return splats.scale(splat) * std::sqrt(2 * std::log(strength));
}

// Points towards the faces, edges and corners of a cube, far enough out for their hull to hold the ellipsoid.
void addOutline(const Splats& splats, const Sample& sample, std::vector<glm::vec3>& points) {
    const glm::mat3 axes = splats.axes(sample.splat);
    constexpr float inradius = 0.886f;  // of such a hull on a unit sphere
    const glm::vec3 radii = radiiOf(splats, sample.splat) / inradius;
    for (int i = 0; i < 27; ++i) {
        const glm::vec3 direction(glm::ivec3(i % 3, i / 3 % 3, i / 9) - 1);
        const glm::vec3 point = sample.centre + axes * (radii * glm::normalize(direction));
        if (std::isfinite(point.x + point.y + point.z)) points.push_back(point);
    }
}

glm::dvec3 medianOf(std::vector<glm::dvec3> points) {
    glm::dvec3 median;
    const auto middle = points.begin() + std::ssize(points) / 2;
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::nth_element(points, middle, {}, [&](glm::dvec3 point) { return point[axis]; });
        median[axis] = (*middle)[axis];
    }
    return median;
}

// As a sky does, and a second object does not.
bool surround(std::span<const glm::dvec3> offsets) {
    glm::dvec3 sum(0);
    for (const glm::dvec3 offset : offsets) sum += glm::normalize(offset);
    return glm::length(sum) < 0.75 * double(offsets.size());
}

// The offsets from the centre are in order of their length.
double radiusOfSubject(std::span<const glm::dvec3> offsets) {
    const auto distance = [&](size_t rank) { return glm::length(offsets[rank]); };
    const size_t middle = offsets.size() / 2;
    size_t end = middle + 1;
    while (end < offsets.size() && distance(end) <= widestGap * distance(end - 1)) ++end;
    const size_t allButFew = offsets.size() - offsets.size() / strayOneIn;
    if (end < allButFew && !surround(offsets.subspan(end)))
        end = allButFew;
    else if (distance(end - 1 - end / strayOneIn) > longestObject * distance(middle))
        return heartOfPlace * distance(middle);
    return std::sqrt(widestGap) * distance(end - 1 - end / 500);
}

}  // namespace

std::shared_ptr<const VertexClusters> outlineOfSplats(std::span<const SharedBytes> buffers,
                                                      const MeshPrimitive& primitive) {
    const Splats& splats = *primitive.splats;
    const std::vector<Sample> sample = sampleOf(buffers, primitive, outlineSample);
    std::vector<glm::vec3> points;
    std::vector<std::pair<float, size_t>> bySize;
    for (size_t i = 0; i < sample.size(); ++i) {
        points.push_back(sample[i].centre);
        if (const float size = glm::length(splats.scale(sample[i].splat)); size > 0) bySize.emplace_back(-size, i);
    }
    const size_t outlined = std::min(outlinedSplats, bySize.size());
    std::ranges::partial_sort(bySize, bySize.begin() + ptrdiff_t(outlined));
    for (size_t i = 0; i < outlined; ++i) addOutline(splats, sample[bySize[i].second], points);

    const Accessor positions{.size = 3, .stride = sizeof(glm::vec3), .count = points.size()};
    return std::make_shared<VertexClusters>(std::array{SharedBytes(std::move(points))},
                                            MeshPrimitive{.mode = GL_POINTS, .attributes = {{"POSITION", positions}}});
}

std::optional<BoundingSphere> subjectOfSplats(const PosedScene& scene, const Part& part) {
    const std::vector<Sample> sample = sampleOf(scene.buffers, part.primitive, subjectSample);
    if (sample.size() < strayOneIn) return std::nullopt;
    std::vector<glm::dvec3> offsets(sample.size());
    for (size_t i = 0; i < sample.size(); ++i)
        offsets[i] = part.placements[i % part.placements.size()] * glm::dvec4(sample[i].centre, 1);
    const glm::dvec3 centre = medianOf(offsets);
    for (glm::dvec3& offset : offsets) offset -= centre;
    std::ranges::sort(offsets, {}, [](glm::dvec3 offset) { return glm::dot(offset, offset); });
    const double radius = radiusOfSubject(offsets);
    // What a sample has missed may lie anywhere.
    const bool hasStrays = radius < glm::length(offsets.back()) || part.primitive.elementCount() > subjectSample;
    return radius > 0 && hasStrays ? std::optional(BoundingSphere{centre, radius}) : std::nullopt;
}

double nearPlaneForSplats(const PosedScene& scene, const glm::dmat4& cameraPose) {
    const auto frontOf = [&](const Part& part) {
        if (!part.primitive.splats || !part.cloud) return 0.0;
        const double depth = glm::dot(glm::dvec3(cameraPose[3]) - part.cloud->centre, glm::dvec3(cameraPose[2]));
        return std::max(depth - part.cloud->radius, 0.0);
    };
    double nearest = scene.parts.empty() ? 0 : std::numeric_limits<double>::infinity();
    for (const Part& part : scene.parts) nearest = std::min(nearest, frontOf(part));
    return nearest;
}

}  // namespace lanegl::scene
