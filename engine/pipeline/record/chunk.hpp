#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/batch.hpp"

namespace lanegl {

// The primitives in one geometry task: enough that few vertices are shaded twice, few enough to stay in L2.
inline constexpr int fullChunkBits = 12, chunkPrimitives = 1 << fullChunkBits;
inline constexpr int maxChunkVertices = 3 * chunkPrimitives;
// The culling kernel reads the corners of a whole last vector.
inline constexpr int cornerPadding = 3 * maxLanes;

// A range of vertices is quicker to fetch than a list, and needs no search, so a few unused ones are worth shading.
// But they may hold anything, and a shader with a divergent loop might never finish them.
enum class UnusedVertices { Allowed, Excluded };

// A stretch of a draw's primitives, with the vertices to shade for it.
struct Chunk {
    const uint16_t* corners;  // numbers of vertices within the chunk
    int primitives;
    int vertices;
    uint32_t firstVertex = 0;
    const uint32_t* vertexIds = nullptr;     // null if they count up from firstVertex
    const uint32_t* primitiveIds = nullptr;  // gl_PrimitiveID of each, if a shader may read it

    void dropFirst(int count, int cornersEach) {
        corners += ptrdiff_t(count) * cornersEach;
        primitives -= count;
        if (primitiveIds) primitiveIds += count;
    }
};

// A chunk that owns its lists.
class KeptChunk {
public:
    KeptChunk(const Chunk& original, int cornersEach) : view(original) {
        corners.reserve(original.primitives * cornersEach + cornerPadding);
        corners.assign(original.corners, original.corners + original.primitives * cornersEach);
        corners.resize(corners.size() + cornerPadding);
        view.corners = corners.data();
        if (!original.vertexIds) return;
        vertexIds.assign(original.vertexIds, original.vertexIds + original.vertices);
        view.vertexIds = vertexIds.data();
    }

    const Chunk& chunk() const { return view; }
    size_t bytes() const { return sizeof *this + std::span(corners).size_bytes() + std::span(vertexIds).size_bytes(); }

private:
    Chunk view;
    std::vector<uint16_t> corners;
    std::vector<uint32_t> vertexIds;
};

}  // namespace lanegl
