#pragma once

#include <array>
#include <memory>
#include <vector>

#include "pipeline/geometry/assembler.hpp"
#include "pipeline/geometry/bins.hpp"
#include "pipeline/geometry/geometry_shading.hpp"
#include "pipeline/geometry/layer_sorter.hpp"
#include "pipeline/geometry/primitive_editor.hpp"
#include "pipeline/geometry/staging_buffer.hpp"
#include "pipeline/geometry/vertex_shading.hpp"

namespace lanegl {

// What one thread at a time adds to a round.
struct GeometryOutput {
    explicit GeometryOutput(const SetupKernels& kernels) : bins(kernels) {}

    Bins bins;
    HeapStretch stretch;
    bool isInRound = false;
};

// One thread's part of the geometry stage: it shades, clips, culls and bins a piece of a draw at a time.
class GeometryWorker {
public:
    GeometryWorker(const Heap& heap, Watchdog& watchdog, Isa isa);

    void begin(Heap::Lease& lease, GeometryOutput& output);
    // `task` counts from the round's first. False if the heap has no room, and then the task must be done again.
    bool addPiece(const DrawRecord& draw, uint32_t drawNumber, uint64_t number, uint32_t task);
    // Before another thread reads the heap.
    void end() { staging.flush(); }

private:
    bool addEmitted(const DrawRecord& draw, const Piece& piece, BinEntry all);
    // `outputsOf(first, count)` gives the rows of a batch of the chunk's vertices, or null if a shader has timed out.
    bool addChunk(const SetupState& setup, const Chunk& chunk, BinEntry all, const auto& outputsOf);
    bool placeVertices(const SetupState& setup, int count, Projection& projection, const auto& outputsOf);
    bool clipAndBin(const SetupState& setup, Chunk rest, BinEntry all);
    bool bin(const SetupState& setup, Chunk chunk, int shaded, BinEntry all);
    bool list(const SetupState& setup, const Chunk& chunk, BinEntry all);
    ChunkVertices vertices() {
        return {staging.data(), points.data(), clipPositions.data(), distances.data(), outside.data()};
    }

    const SetupKernels& setupKernels;
    StagingBuffer staging;
    Bins* bins = nullptr;
    Assembler assembler;
    VertexShading shading;
    PrimitiveEditor editor;
    Watchdog& watchdog;
    const Isa isa;
    std::unique_ptr<GeometryShading> geometryShading;  // once a draw has a geometry shader
    LayerSorter layerSorter;

    std::array<ScreenPoint, maxEditedVertices + cornerPadding> points;
    std::array<Row, 4 * maxChunkVertices / batchLanes> clipPositions;
    std::vector<Row> distances;  // these two are empty until a draw has user planes
    std::vector<uint32_t> outside;

    std::array<uint32_t, maxEditedPrimitives + maxLanes> survivors;
    std::array<TileRange, maxEditedPrimitives + maxLanes> tiles;
};

}  // namespace lanegl
