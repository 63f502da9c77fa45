#include "render/splats/sorted_splats.hpp"

#include <cstring>
#include <glm/gtc/matrix_access.hpp>

#include "model/parallel.hpp"
#include "render/splats/depth_order.hpp"

namespace lanegl::scene {
namespace {

// Each region looks through all the splats, so they must be few, but enough for the threads and each fit in a cache.
CellGrid regionsOf(Size size) {
    constexpr int mostRegions = 160, longestSide = 256;
    int side = SplatTile::side;
    while (side < longestSide && divideRoundingUp(size.width, side) * divideRoundingUp(size.height, side) > mostRegions)
        side *= 2;
    while (divideRoundingUp(std::max(size.width, size.height), side) > CellGrid::mostAcross) side *= 2;
    return {.width = size.width, .height = size.height, .side = side};
}

SplatCamera cameraFor(const SortedSplats::Copy& copy, const glm::dmat4& projection, const CellGrid& regions) {
    const PixelMapping pixels(projection, {regions.width, regions.height});
    const auto plane = [&](int row, double scale) {
        return std::bit_cast<SplatCamera::Plane>(glm::vec4(glm::row(copy.modelView, row) * scale));
    };
    // Where the clip space's z over its w has this value.
    const auto depthAt = [&](double z) {
        return float((projection[3][2] - z * projection[3][3]) / (projection[2][2] - z * projection[2][3]));
    };
    const glm::dmat4 toModel = glm::inverse(copy.modelView);
    const glm::vec3 eye = pixels.hasPerspective ? toModel[3] : glm::normalize(toModel[2]);
    const Splats& splats = *copy.part->primitive.splats;
    return {.x = plane(0, pixels.focal.x),
            .y = plane(1, pixels.focal.y),
            .depth = plane(2, -1),
            .principal = {float(pixels.principal.x), float(pixels.principal.y)},
            .hasPerspective = pixels.hasPerspective,
            .nearest = depthAt(-1),
            .farthest = std::abs(depthAt(1)),
            .eye = {eye.x, eye.y, eye.z},
            .grid = regions,
            .degree = splats.degree,
            .isAntialiased = splats.isAntialiased};
}

// The centres of splats are always floats.
std::array<Row, 3> centresOf(const PosedScene& scene, const MeshPrimitive& primitive, size_t batch) {
    const Accessor& positions = primitive.attributes.at("POSITION");
    const size_t first = batch * batchLanes, count = std::min<size_t>(positions.count - first, batchLanes);
    const std::byte* centre = scene.buffers[positions.buffer].data() + positions.offset + first * positions.stride;
    std::array<Row, 3> rows{};
    for (size_t lane = 0; lane < count; ++lane, centre += positions.stride)
        for (size_t axis = 0; axis < 3; ++axis)
            std::memcpy(&rows[axis].lanes[lane], centre + axis * sizeof(float), sizeof(float));
    return rows;
}

}  // namespace

PixelMapping::PixelMapping(const glm::dmat4& projection, Size size)
    : hasPerspective(scene::hasPerspective(projection)) {
    const glm::dvec2 middle = glm::dvec2(size.width, size.height) / 2.0, scale(middle.x, -middle.y);
    focal = glm::dvec2(projection[0][0], projection[1][1]) * scale;
    principal = middle + glm::dvec2(hasPerspective ? -projection[2] : projection[3]) * scale;
}

SortedSplats::SortedSplats(const PosedScene& scene, const ViewProjection& camera, Size size, const Deadline& deadline)
    : regions(regionsOf(size)) {
    size_t total = 0;
    Budget budget = splatLimit;
    for (const Part& part : scene.parts) {
        for (size_t i = 0; part.primitive.splats && i < part.placements.size(); ++i) {
            budget.spend(part.primitive.vertexCount());
            copies.push_back({&part, camera.view * part.placements[i], part.nodes[i], total});
            total += roundUp(part.primitive.vertexCount(), batchLanes);
        }
    }

    splats.resize(total);
    Array<uint32_t> keys(total);
    Array<CellRange> rangesByNumber(total);
    constexpr size_t grain = size_t(1) << 17;  // the splats of a task span a few huge pages
    forRanges(total, std::min(grain, roundUp(total / 16 + 4096, batchLanes)), [&](size_t first, size_t end) {
        deadline.check();
        while (first < end) {
            const Copy& copy = copyOf(first);
            const MeshPrimitive& primitive = copy.part->primitive;
            const SplatCamera seen = cameraFor(copy, camera.projection, regions);
            for (const size_t last = std::min(end, copy.first + primitive.vertexCount()); first < last;
                 first += batchLanes) {
                const size_t batch = (first - copy.first) / batchLanes;
                kernel.project(seen, centresOf(scene, primitive, batch).data(), primitive.splats->batch(batch),
                               {&splats[first], &keys[first], &rangesByNumber[first]});
            }
        }
    });

    order = orderByKey(keys);
    ranges.resize(roundUp(order.size(), maxLanes));
    forRanges(order.size(), grain, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) ranges[i] = rangesByNumber[order[i]];
    });
}

const SortedSplats::Copy& SortedSplats::copyOf(size_t number) const {
    return *std::prev(std::ranges::upper_bound(copies, number, {}, &Copy::first));
}

}  // namespace lanegl::scene
