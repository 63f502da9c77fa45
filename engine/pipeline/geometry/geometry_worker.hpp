#pragma once

#include <array>
#include <vector>

#include "kernels/setup/clip.hpp"
#include "pipeline/geometry/assembler.hpp"
#include "pipeline/geometry/bins.hpp"
#include "pipeline/geometry/vertex_shading.hpp"

namespace lanegl {

// A triangle that is clipped becomes a fan.
inline constexpr int maxTaskPrimitives = chunkPrimitives * (maxClippedCorners - 2);

// One thread's part of the geometry stage: it shades, clips and culls the pieces of a task, then bins what is left.
class GeometryWorker {
public:
    GeometryWorker(Heap& heap, Watchdog& watchdog, Isa isa);

    // The pieces of one task have chunkPrimitives primitives at most.
    void addPiece(const DrawRecord& draw, uint32_t drawNumber, uint64_t piece);
    void finishTask(uint32_t task);

    // For when the heap has been cleared.
    void forgetHeap();

    Bins& bins() { return ownBins; }

private:
    bool shadeVertices(const DrawRecord& draw, const Chunk& chunk, const VertexSequence& sequence, uint32_t records,
                       Projection& projection);
    void clip(const SetupState& setup, Chunk& chunk, uint32_t& records);
    ChunkVertices verticesAt(uint32_t records) { return {heap.at(records), points.data(), clipPositions.data()}; }

    Heap& heap;
    const SetupKernels& setupKernels;
    HeapCursor cursor;
    Bins ownBins;
    Assembler assembler;
    VertexShading shading;

    std::array<ScreenPoint, maxChunkVertices + chunkPrimitives * maxClippedCorners + cornerPadding> points;
    std::array<Row, 4 * maxChunkVertices / batchLanes> clipPositions;
    std::vector<uint16_t> clippedCorners;
    std::vector<std::byte> clippedRecords;

    std::array<Primitive, maxTaskPrimitives> primitives;
    std::array<TileRange, maxTaskPrimitives + maxLanes> tiles;
    int survivors = 0;
};

}  // namespace lanegl
