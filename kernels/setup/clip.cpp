// Sutherland and Hodgman's method, in doubles so that a triangle millions of viewports wide keeps its edges.
#include "kernels/setup/clip.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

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

    // Rounding can make a sliver cross a plane more than twice. The corners that do not fit enclose nothing.
    void add(const Corner& corner) {
        if (count < maxClippedCorners) corners[count++] = corner;
    }
};

double distance(const Vector4& plane, const Vector4& position) {
    return plane[0] * position[0] + plane[1] * position[1] + plane[2] * position[2] + plane[3] * position[3];
}

std::array<Vector4, 6> clipPlanes(const SetupState& state) {
    constexpr double low = guardBandLow * subpixels, high = guardBandHigh * subpixels;
    const auto [scaleX, scaleY, scaleZ] = state.scale;
    const auto [centerX, centerY, centerZ] = state.center;
    return {{{0, 0, 1, -state.nearPlane},
             {0, 0, -1, state.farPlane},
             {scaleX, 0, 0, centerX - low},
             {-scaleX, 0, 0, high - centerX},
             {0, scaleY, 0, centerY - low},
             {0, -scaleY, 0, high - centerY}}};
}

// Always from the inside end, so that two triangles with a shared edge cut it at the same point.
Corner crossing(const Vector4& plane, const Corner& inside, const Corner& outside) {
    const double above = distance(plane, inside.position), below = -distance(plane, outside.position);
    const double ofInside = below / (above + below), ofOutside = above / (above + below);
    Corner corner = {.original = -1};
    for (int i = 0; i < 4; ++i) corner.position[i] = inside.position[i] * ofInside + outside.position[i] * ofOutside;
    for (int i = 0; i < 3; ++i) corner.weights[i] = inside.weights[i] * ofInside + outside.weights[i] * ofOutside;
    return corner;
}

void cut(Polygon& polygon, const Vector4& plane, bool isClosed) {
    unsigned inside = 0;
    for (int i = 0; i < polygon.count; ++i) inside |= unsigned(distance(plane, polygon.corners[i].position) >= 0) << i;
    if (inside + 1 == 1u << polygon.count) return;

    Polygon rest;
    for (int i = 0; i < polygon.count; ++i) {
        const int next = i + 1 < polygon.count ? i + 1 : 0;
        const Corner &from = polygon.corners[i], &to = polygon.corners[next];
        const bool fromIsInside = inside >> i & 1, toIsInside = inside >> next & 1;
        if (fromIsInside) rest.add(from);
        if (fromIsInside != toIsInside && (isClosed || i == 0))
            rest.add(fromIsInside ? crossing(plane, from, to) : crossing(plane, to, from));
    }
    polygon.count = rest.count;
    std::copy_n(rest.corners.begin(), rest.count, polygon.corners.begin());
}

// Empty if the primitive is not finite, or lies wholly beyond one side of the view volume.
Polygon polygonOf(const SetupState& state, const ChunkVertices& vertices, const uint16_t* corners, int count) {
    Polygon polygon;
    unsigned sharedOutside = ~0u;
    for (int i = 0; i < count; ++i) {
        const Row* rows = vertices.clipPositions + 4 * (corners[i] / batchLanes);
        Corner corner = {.original = i};
        corner.weights[i] = 1;
        Vector4& position = corner.position;
        for (int axis = 0; axis < 4; ++axis)
            position[axis] = std::bit_cast<float>(rows[axis].lanes[corners[i] % batchLanes]);
        if (!std::isfinite(position[0] + position[1] + position[2] + position[3])) break;

        unsigned outside = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const auto [low, high] = state.viewVolume(axis);
            outside = outside << 2 | unsigned(position[axis] < position[3] * low) << 1 |
                      unsigned(position[axis] > position[3] * high);
        }
        sharedOutside &= outside;
        polygon.add(corner);
    }
    if (sharedOutside || polygon.count < count) polygon.count = 0;
    return polygon;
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

    for (int word = 0; word < state.varyings.smooth + state.varyings.centroid; ++word) {
        const size_t offset = sizeof(ScreenVertex) + 4 * word;
        const auto of = [&](int vertex) { return double(*reinterpret_cast<const float*>(originals[vertex] + offset)); };
        const double blended = of(0) * corner.weights[0] + of(1) * corner.weights[1] + of(2) * corner.weights[2];
        *reinterpret_cast<float*>(record + offset) = float(blended);
    }
}

}  // namespace

int clipPrimitive(const SetupState& state, const ChunkVertices& vertices, const uint16_t* corners, std::byte* records) {
    const int count = int(state.kind);
    Polygon polygon = polygonOf(state, vertices, corners, count);
    for (const Vector4& plane : clipPlanes(state)) {
        if (polygon.count < count) return 0;
        cut(polygon, plane, state.kind == PrimitiveKind::Triangle);
    }
    // Only the eye itself is inside every plane with w = 0, and a primitive through it is seen edge on.
    const auto isInFront = [](const Corner& corner) { return corner.position[3] > 0; };
    if (polygon.count < count ||
        !std::all_of(polygon.corners.begin(), polygon.corners.begin() + polygon.count, isInFront))
        return 0;

    std::array<const std::byte*, 3> originals;
    for (int i = 0; i < 3; ++i) originals[i] = vertices.records + corners[std::min(i, count - 1)] * state.vertexBytes;
    for (int i = 0; i < polygon.count; ++i)
        writeRecord(state, polygon.corners[i], originals, records + i * state.vertexBytes);
    return polygon.count;
}

}  // namespace lanegl
