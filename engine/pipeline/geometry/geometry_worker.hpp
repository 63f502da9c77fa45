#pragma once

#include <array>
#include <vector>

#include "kernels/setup/clip.hpp"
#include "pipeline/geometry/assembler.hpp"
#include "pipeline/geometry/bins.hpp"
#include "pipeline/geometry/vertex_shading.hpp"
#include "pipeline/heap.hpp"

namespace lanegl {

// A triangle that is clipped becomes a fan.
inline constexpr int maxClippedPrimitives = chunkPrimitives * (maxClippedCorners - 2);

// One thread's part of the geometry stage: it shades, clips, culls and bins a piece of a draw at a time.
class GeometryWorker {
public:
    GeometryWorker(Heap& heap, Watchdog& watchdog, Isa isa);

    // For when the heap has been cleared.
    void reset(const TargetLayout& layout);
    void addPiece(const DrawRecord& draw, uint32_t drawNumber, uint64_t piece, uint32_t task);

    const Bins& bins() const { return ownBins; }

private:
    Chunk repeated(const DrawRecord& draw, int instances);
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
    const DrawRecord* repeatedDraw = nullptr;
    Chunk repeatedChunk{};

    std::array<ScreenPoint, maxChunkVertices + chunkPrimitives * maxClippedCorners + cornerPadding> points;
    std::array<Row, 4 * maxChunkVertices / batchLanes> clipPositions;
    std::vector<uint16_t> clippedCorners;
    std::vector<std::byte> clippedRecords;

    std::array<uint32_t, maxClippedPrimitives + maxLanes> survivors;
    std::array<TileRange, maxClippedPrimitives + maxLanes> tiles;
};

}  // namespace lanegl
