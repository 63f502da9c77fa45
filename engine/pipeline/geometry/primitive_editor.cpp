#include "pipeline/geometry/primitive_editor.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <span>
#include <utility>

namespace lanegl {
namespace {

template <class T>
T* roomFor(std::vector<T>& list, int count) {
    list.resize(std::max<size_t>(list.size(), count));
    return list.data();
}

enum class Fate { Kept, Dropped, Clipped };

Fate fateOf(const UserPlanes& planes, const ChunkVertices& vertices, std::span<const uint16_t> corners) {
    bool isClipped =
        std::ranges::any_of(corners, [&](int vertex) { return vertices.points[vertex].x == needsClipping; });
    if (planes.count > 0) {
        uint32_t outsideAll = ~0u, outsideAny = 0;
        for (const int vertex : corners) {
            outsideAll &= vertices.outside[vertex];
            outsideAny |= vertices.outside[vertex];
        }
        if (outsideAll != 0) return Fate::Dropped;
        isClipped |= (outsideAny & ((1u << planes.clipping) - 1)) != 0;
    }
    if (!isClipped) return Fate::Kept;
    return corners.size() == 1 ? Fate::Dropped : Fate::Clipped;
}

// Lists the edges or the corners of a polygon.
uint16_t* listOutline(const SetupState& setup, std::span<const uint16_t> polygon, uint16_t* out) {
    for (size_t i = 0; i < polygon.size() - setup.hidesLastSide; ++i) {
        *out++ = polygon[i];
        if (setup.kind == PrimitiveKind::Line) *out++ = polygon[i + 1 < polygon.size() ? i + 1 : 0];
    }
    return out;
}

}  // namespace

void PrimitiveEditor::notePoints(const SetupState& setup, ScreenPoint* points, int first, int end) {
    for (int vertex = first; vertex < end; ++vertex)
        std::memcpy(&points[vertex], record(setup, vertex), sizeof(ScreenPoint));
}

Chunk PrimitiveEditor::clip(const SetupState& setup, ChunkVertices vertices, Chunk& rest) {
    const int each = int(setup.assembledKind()), mostCorners = mostClippedCorners(setup);
    uint16_t* const start = roomFor(clippedCorners, 3 * (mostCorners - 2) * rest.primitives + cornerPadding);
    uint16_t* out = start;
    const int lastFirst = rest.vertices + maxClippedVertices - maxClippedCorners;
    int first = rest.vertices;
    for (; rest.primitives > 0 && first <= lastFirst; --rest.primitives, rest.corners += each) {
        const Fate fate = fateOf(setup.userPlanes, vertices, {rest.corners, size_t(each)});
        if (fate == Fate::Kept)
            for (int i = 0; i < each; ++i) *out++ = rest.corners[i];
        if (fate != Fate::Clipped) continue;

        staging.reserve(size_t(first + mostCorners) * setup.vertexBytes);
        vertices.records = staging.data();
        const int count = clipPrimitive(setup, vertices, rest.corners, record(setup, first));
        for (int last = each - 1; last < count; ++last) {
            *out++ = uint16_t(first);
            if (each == 3) *out++ = uint16_t(first + last - 1);
            *out++ = uint16_t(first + last);
        }
        first += count;
    }
    std::fill_n(out, cornerPadding, 0);
    notePoints(setup, vertices.points, rest.vertices, first);
    return {start, int(out - start) / each, first};
}

// Each copy has the flat varyings of the provoking vertex.
void PrimitiveEditor::copyTriangle(const SetupState& setup, const uint16_t* corners, int first) {
    const size_t flatStart = sizeof(ScreenVertex) + sizeof(float) * (setup.varyings.smooth + setup.varyings.centroid);
    for (int i = 0; i < 3; ++i) {
        std::byte* copy = record(setup, first + i);
        std::memcpy(copy, record(setup, corners[i]), setup.vertexBytes);
        std::memcpy(copy + flatStart, record(setup, corners[setup.provokingCorner]) + flatStart,
                    sizeof(float) * setup.varyings.flat);
    }
}

Chunk PrimitiveEditor::unfill(const SetupState& setup, const ChunkVertices& vertices, Chunk chunk, int firstOfFans) {
    const int count = chunk.primitives;
    kernels.measureTriangles(setup, staging.data(), chunk.corners, count, roomFor(areas, count + maxLanes),
                             roomFor(offsets, count + maxLanes));
    const bool marksVertices = setup.polygonOffset || setup.showsFacing || setup.varyings.flat > 0;
    // Culling reads a little past a point's record.
    staging.reserve(size_t(chunk.vertices + 3 * std::min(count, chunkPrimitives) + 1) * setup.vertexBytes);
    uint16_t* const start = roomFor(unfilledCorners, 6 * count + cornerPadding);
    uint16_t* out = start;
    int endVertex = chunk.vertices;

    for (int first = 0, end = 1; first < count; first = end++) {
        const uint16_t* corners = chunk.corners + ptrdiff_t(3) * first;
        const bool isFan = corners[0] >= firstOfFans;
        // Snapping can turn a sliver of a fan over, so its largest triangle speaks for the polygon.
        int largest = first;
        for (; isFan && end < count && chunk.corners[ptrdiff_t(3) * end] == corners[0]; ++end)
            if (std::abs(areas[end]) > std::abs(areas[largest])) largest = end;
        const bool isClockwise = areas[largest] == 0 ? !setup.frontIsClockwise : areas[largest] < 0;
        if (!(isClockwise ? setup.keepsClockwise : setup.keepsCounterclockwise)) continue;
        if (!isFan && !marksVertices) {
            out = listOutline(setup, {corners, 3}, out);
            continue;
        }

        std::array<uint16_t, maxClippedCorners> numbers;
        const std::span polygon(numbers.data(), end - first + 2);
        std::iota(polygon.begin(), polygon.end(), isFan ? corners[0] : uint16_t(endVertex));
        if (!isFan) copyTriangle(setup, corners, std::exchange(endVertex, endVertex + 3));
        for (const int number : polygon) {
            auto& vertex = *reinterpret_cast<ScreenVertex*>(record(setup, number));
            vertex.z += offsets[largest];
            if (isClockwise && setup.showsFacing) vertex.inverseW = -vertex.inverseW;
        }
        out = listOutline(setup, polygon, out);
    }
    std::fill_n(out, cornerPadding, 0);
    notePoints(setup, vertices.points, chunk.vertices, endVertex);
    return {start, int(out - start) / int(setup.kind), endVertex};
}

}  // namespace lanegl
