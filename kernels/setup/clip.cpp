// Sutherland and Hodgman's method, in doubles so that a triangle millions of viewports wide keeps its edges.
#include "kernels/setup/clip.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <functional>

#include "kernels/setup/side_planes.hpp"

namespace lanegl {
namespace {

using Vector4 = std::array<double, 4>;

struct Corner {
    Vector4 position;
    std::array<double, 3> weights;  // of the primitive's own vertices
    int original;                   // which of those it is, or -1
};

struct Polygon {
    std::array<Corner, maxClippedCorners> corners;
    int count = 0;
};

double distance(const Vector4& plane, const Vector4& position) {
    return plane[0] * position[0] + plane[1] * position[1] + plane[2] * position[2] + plane[3] * position[3];
}

double blend(const std::array<double, 3>& values, const Corner& corner) {
    return values[0] * corner.weights[0] + values[1] * corner.weights[1] + values[2] * corner.weights[2];
}

// From rows that come `rowsPerBatch` to each batch of a chunk.
double valueOf(const Row* rows, int rowsPerBatch, int row, int vertex) {
    return std::bit_cast<float>(rows[rowsPerBatch * (vertex / batchLanes) + row].lanes[vertex % batchLanes]);
}

std::array<Vector4, fixedClipPlanes> clipPlanes(const SetupState& state) {
    const Interval x = sidePlanes(state, 0), y = sidePlanes(state, 1);
    const auto [scaleX, scaleY, scaleZ] = state.scale;
    const auto [centerX, centerY, centerZ] = state.center;
    return {{{0, 0, 1, -state.nearPlane},
             {0, 0, -1, state.farPlane},
             {scaleX, 0, 0, double(centerX) - x.low},
             {-scaleX, 0, 0, double(x.high) - centerX},
             {0, scaleY, 0, double(centerY) - y.low},
             {0, -scaleY, 0, double(y.high) - centerY}}};
}

// Always from the inside end, so that two triangles with a shared edge cut it at the same point.
void findCrossing(double above, const Corner& inside, double below, const Corner& outside, Corner& crossing) {
    const double ofInside = below / (above + below), ofOutside = above / (above + below);
    for (int i = 0; i < 4; ++i) crossing.position[i] = inside.position[i] * ofInside + outside.position[i] * ofOutside;
    for (int i = 0; i < 3; ++i) crossing.weights[i] = inside.weights[i] * ofInside + outside.weights[i] * ofOutside;
    crossing.original = -1;
}

// Returns false, and leaves `rest` alone, if the plane cuts nothing off.
bool cut(const Polygon& polygon, const auto& heightOf, bool isClosed, int most, Polygon& rest) {
    std::array<double, maxClippedCorners> heights;
    bool isWhole = true;
    for (int i = 0; i < polygon.count; ++i) isWhole &= (heights[i] = heightOf(polygon.corners[i])) >= 0;
    if (isWhole) return false;

    // Rounding can make a sliver cross a plane more than twice. The corners that do not fit enclose nothing.
    rest.count = 0;
    for (int i = 0; i < polygon.count; ++i) {
        const int next = i + 1 < polygon.count ? i + 1 : 0;
        const bool isInside = heights[i] >= 0;
        if (isInside && rest.count < most) rest.corners[rest.count++] = polygon.corners[i];
        if (isInside == (heights[next] >= 0) || (!isClosed && i > 0) || rest.count == most) continue;
        const int in = isInside ? i : next, out = isInside ? next : i;
        findCrossing(heights[in], polygon.corners[in], -heights[out], polygon.corners[out], rest.corners[rest.count++]);
    }
    return true;
}

// False if the primitive is not finite, or lies wholly beyond one side of the view volume.
bool readPolygon(const SetupState& state, const ChunkVertices& vertices, const uint16_t* corners, Polygon& polygon) {
    polygon.count = int(state.assembledKind());
    unsigned sharedOutside = ~0u;
    for (int i = 0; i < polygon.count; ++i) {
        const auto at = [&](int axis) { return valueOf(vertices.clipPositions, 4, axis, corners[i]); };
        const double x = at(0), y = at(1), z = at(2), w = at(3);
        if (!std::isfinite(x + y + z + w)) return false;

        sharedOutside &= state.outcode(Vector4{x, y, z, w}, std::identity());
        polygon.corners[i] = {{x, y, z, w}, {double(i == 0), double(i == 1), double(i == 2)}, i};
    }
    return sharedOutside == 0;
}

// All but what is left of the triangle's inner edges, on each of which the opposite corner has no weight.
uint32_t boundaryOf(const Polygon& polygon, uint32_t ofTriangle) {
    uint32_t edges = ~0u;
    for (int edge = 0; edge < 3; ++edge) {
        if (ofTriangle >> edge & 1) continue;
        const auto isOnIt = [&](int i) { return polygon.corners[i % polygon.count].weights[(edge + 2) % 3] == 0; };
        for (int i = 0; i < polygon.count; ++i)
            if (isOnIt(i) && isOnIt(i + 1)) edges &= ~(1u << i);
    }
    return edges;
}

ScreenVertex placeOnScreen(const SetupState& state, const Vector4& position) {
    const auto window = [&](int axis) { return position[axis] / position[3] * state.scale[axis] + state.center[axis]; };
    const auto snapped = [&](int axis) {
        return int32_t(
            std::rint(std::clamp<double>(window(axis), guardBandLow * subpixels, guardBandHigh * subpixels)));
    };
    return {{snapped(0), snapped(1)}, float(window(2)), float(1 / position[3])};
}

void writeRecord(const SetupState& state, const Corner& corner, const std::array<const std::byte*, 3>& originals,
                 std::byte* record) {
    // The copy brings the provoking vertex's flat varyings.
    std::memcpy(record, originals[state.provokingCorner], state.vertexBytes);
    const auto* placed =
        corner.original < 0 ? nullptr : reinterpret_cast<const ScreenVertex*>(originals[corner.original]);
    *reinterpret_cast<ScreenVertex*>(record) =
        placed && placed->at.x != needsClipping ? *placed : placeOnScreen(state, corner.position);

    const auto interpolate = [&](size_t offset) {
        const auto of = [&](int vertex) { return double(*reinterpret_cast<const float*>(originals[vertex] + offset)); };
        *reinterpret_cast<float*>(record + offset) = float(blend({of(0), of(1), of(2)}, corner));
    };
    for (int word = 0; word < state.varyings.smooth + state.varyings.centroid; ++word)
        interpolate(sizeof(ScreenVertex) + 4 * word);
    if (state.kind != PrimitiveKind::Point) return;
    interpolate(offsetof(ScreenVertex, inverseW));  // the size
    if (state.vertexBytes > state.varyingsEnd())
        reinterpret_cast<float*>(record + state.vertexBytes)[-1] = float(1 / corner.position[3]);
}

}  // namespace

Clipped clipPrimitive(const SetupState& state, const ChunkVertices& vertices, const uint16_t* corners,
                      std::byte* records) {
    const int count = int(state.assembledKind());
    std::array<Polygon, 2> turns;
    if (!readPolygon(state, vertices, corners, turns[0])) return {};
    int latest = 0;
    const auto survives = [&](const auto& heightOf) {
        latest ^= cut(turns[latest], heightOf, count == 3, mostClippedCorners(state), turns[latest ^ 1]);
        return turns[latest].count >= count;
    };
    for (const Vector4& plane : clipPlanes(state))
        if (!survives([&](const Corner& corner) { return distance(plane, corner.position); })) return {};
    for (int plane = 0; plane < state.userPlanes.clipping; ++plane) {
        std::array<double, 3> heights{};
        for (int i = 0; i < count; ++i)
            heights[i] = valueOf(vertices.distances, state.userPlanes.count, plane, corners[i]);
        if (!survives([&](const Corner& corner) { return blend(heights, corner); })) return {};
    }
    const Polygon& polygon = turns[latest];
    // Only the eye itself is inside every plane with w = 0, and a primitive through it is seen edge on.
    const auto isInFront = [](const Corner& corner) { return corner.position[3] > 0; };
    if (!std::all_of(polygon.corners.begin(), polygon.corners.begin() + polygon.count, isInFront)) return {};

    std::array<const std::byte*, 3> originals;
    for (int i = 0; i < 3; ++i) originals[i] = vertices.records + corners[std::min(i, count - 1)] * state.vertexBytes;
    for (int i = 0; i < polygon.count; ++i)
        writeRecord(state, polygon.corners[i], originals, records + i * state.vertexBytes);
    return {polygon.count, boundaryOf(polygon, state.boundaryEdges)};
}

}  // namespace lanegl
