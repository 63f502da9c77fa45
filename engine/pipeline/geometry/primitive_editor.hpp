#pragma once

#include <span>
#include <vector>

#include "kernels/setup/clip.hpp"
#include "pipeline/geometry/staging_buffer.hpp"
#include "pipeline/record/chunk.hpp"

namespace lanegl {

// Enough for a chunk that no user plane cuts. Any other is clipped in two parts at most.
inline constexpr int maxClippedVertices = chunkPrimitives * (3 + fixedClipPlanes) + maxClippedCorners;
// A triangle that is not clipped may become three lines or points, on three vertices of their own.
inline constexpr int maxEditedPrimitives = maxClippedVertices + 3 * chunkPrimitives;
inline constexpr int maxEditedVertices = maxChunkVertices + maxEditedPrimitives;
static_assert(maxEditedVertices <= 1 << 16);

// Replaces the primitives of a shaded chunk by others. New vertices go after the chunk's own, in the staging buffer and
// in ChunkVertices::points. A chunk is valid until the same function's next call.
class PrimitiveEditor {
public:
    PrimitiveEditor(const SetupKernels& kernels, StagingBuffer& staging) : kernels(kernels), staging(staging) {}

    // Takes as many primitives off the front of `rest` as there is room for, and returns what the view volume and the
    // user planes leave of them. A triangle becomes a fan, on vertices of its own.
    Chunk clip(const SetupState& setup, ChunkVertices vertices, Chunk& rest);

    // Turns the polygons that face the right way into their edges or their corners. The vertices from `firstOfFans` on
    // are those that clip added.
    Chunk unfill(const SetupState& setup, const ChunkVertices& vertices, Chunk chunk, int firstOfFans);

    // Writes gl_PrimitiveID, the last flat varying, in the provoking vertex of each of the chosen primitives. One that
    // finds that vertex taken gets a copy.
    Chunk identify(const SetupState& setup, Chunk chunk, std::span<const uint32_t> chosen);

private:
    std::byte* record(const SetupState& setup, int vertex) {
        return staging.data() + size_t(vertex) * setup.vertexBytes;
    }
    void copyTriangle(const SetupState& setup, const uint16_t* corners, int first);
    void notePoints(const SetupState& setup, ScreenPoint* points, int first, int end);

    const SetupKernels& kernels;
    StagingBuffer& staging;
    std::vector<uint16_t> clippedCorners, unfilledCorners, identifiedCorners;
    std::vector<uint32_t> clippedIds, unfilledIds;
    std::vector<uint8_t> isTaken;  // by vertex
    std::vector<float> areas, offsets;
    std::vector<uint32_t> boundaries;  // the boundary edges of each clipped polygon, by its first vertex
};

}  // namespace lanegl
