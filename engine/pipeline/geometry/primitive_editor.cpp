#include "pipeline/geometry/primitive_editor.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <span>
#include <utility>

#include "pipeline/geometry/room.hpp"

namespace lanegl {
namespace {

// Gives the primitives that an edit lists the ids of those that they come from.
class IdFollower {
public:
    IdFollower(const Chunk& source, std::vector<uint32_t>& list, int most)
        : ids(source.primitiveIds ? roomFor(list, most) : nullptr) {}

    // All before `end` that have no id yet come from this one.
    void follow(const Chunk& source, int primitive, ptrdiff_t end) {
        for (; count < end; ++count) ids[count] = source.primitiveIds[primitive];
    }

    uint32_t* const ids;

private:
    ptrdiff_t count = 0;
};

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
uint16_t* listOutline(PrimitiveKind kind, std::span<const uint16_t> polygon, uint32_t boundary, uint16_t* out) {
    for (size_t i = 0; i < polygon.size(); ++i) {
        if ((boundary >> i & 1) == 0) continue;
        *out++ = polygon[i];
        if (kind == PrimitiveKind::Line) *out++ = polygon[i + 1 < polygon.size() ? i + 1 : 0];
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
    IdFollower follower(rest, clippedIds, (mostCorners - 2) * rest.primitives);
    for (; rest.primitives > 0 && first <= lastFirst; rest.dropFirst(1, each)) {
        const Fate fate = fateOf(setup.userPlanes, vertices, {rest.corners, size_t(each)});
        if (fate == Fate::Kept) {
            for (int i = 0; i < each; ++i) *out++ = rest.corners[i];
        } else if (fate == Fate::Clipped) {
            staging.reserve(size_t(first + mostCorners) * setup.vertexBytes);
            vertices.records = staging.data();
            const auto [count, boundary] = clipPrimitive(setup, vertices, rest.corners, record(setup, first));
            if (setup.isUnfilled) roomFor(boundaries, first + 1)[first] = boundary;
            for (int last = each - 1; last < count; ++last) {
                *out++ = uint16_t(first);
                if (each == 3) *out++ = uint16_t(first + last - 1);
                *out++ = uint16_t(first + last);
            }
            first += count;
        }
        if (follower.ids) follower.follow(rest, 0, (out - start) / each);
    }
    std::fill_n(out, cornerPadding, 0);
    notePoints(setup, vertices.points, rest.vertices, first);
    return {start, int(out - start) / each, first, 0, nullptr, follower.ids};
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
    IdFollower follower(chunk, unfilledIds, 3 * count);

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
            out = listOutline(setup.kind, {corners, 3}, setup.boundaryEdges, out);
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
        out = listOutline(setup.kind, polygon, isFan ? boundaries[corners[0]] : setup.boundaryEdges, out);
        if (follower.ids) follower.follow(chunk, first, (out - start) / int(setup.kind));
    }
    std::fill_n(out, cornerPadding, 0);
    notePoints(setup, vertices.points, chunk.vertices, endVertex);
    return {start, int(out - start) / int(setup.kind), endVertex, 0, nullptr, follower.ids};
}

Chunk PrimitiveEditor::identify(const SetupState& setup, Chunk chunk, std::span<const uint32_t> chosen) {
    const int each = int(setup.kind), provoking = std::min(setup.provokingCorner, each - 1);
    const size_t bytes = setup.vertexBytes,
                 idOffset = sizeof(ScreenVertex) + sizeof(uint32_t) * (setup.varyings.total() - 1);
    // Those of a clipped or unfilled polygon share their vertices with no other, so they need no copies.
    staging.reserve((chunk.vertices + std::min<size_t>(chosen.size(), chunkPrimitives) + 1) * bytes);
    std::byte* const records = staging.data();
    const int cornerCount = chunk.primitives * each + cornerPadding;
    uint16_t* const corners = roomFor(identifiedCorners, cornerCount);
    std::copy_n(chunk.corners, cornerCount, corners);
    isTaken.assign(chunk.vertices, false);
    uint8_t* const taken = isTaken.data();

    // Whether a copy is needed cannot be predicted, so one is always made, and then perhaps overwritten.
    size_t end = chunk.vertices;
    for (const uint32_t primitive : chosen) {
        uint16_t& vertex = corners[primitive * each + provoking];
        const std::byte* original = records + vertex * bytes;
        for (size_t part = 0; part < bytes; part += sizeof(ScreenVertex))
            std::memcpy(records + end * bytes + part, original + part, sizeof(ScreenVertex));
        const uint32_t id = chunk.primitiveIds[primitive];
        const bool needsCopy =
            std::exchange(taken[vertex], true) & (std::memcmp(original + idOffset, &id, sizeof id) != 0);
        vertex = needsCopy ? uint16_t(end) : vertex;
        end += needsCopy;
        std::memcpy(records + vertex * bytes + idOffset, &id, sizeof id);
    }
    return {corners, chunk.primitives, int(end)};
}

}  // namespace lanegl
