#pragma once

#include <array>
#include <optional>
#include <vector>

#include "kernels/setup/gather.hpp"
#include "pipeline/geometry/assembler.hpp"
#include "pipeline/geometry/vertex_shading.hpp"
#include "shader/geometry_rows.hpp"

namespace lanegl {

// Runs the geometry shader on a piece, with a primitive in each lane, and hands out what it emits as chunks, in order.
// Their `vertexIds` stand for emitted vertices, and hold until the next chunk is asked for.
class GeometryShading {
public:
    GeometryShading(Watchdog& watchdog, Isa isa);

    // Runs the vertex shader, once for each of the piece's vertices.
    void begin(const VertexProgram& next, const Piece& piece, bool firstVertexProvokes);
    // Nothing once all is done, or if a shader has timed out.
    std::optional<Chunk> nextChunk();

    // Up to a batch of emitted vertices, as VertexShading::outputs would have them. A vector after the ids is readable.
    const Row* gather(const uint32_t* vertexIds, int count);
    uint32_t outputOf(uint32_t vertexId, int row) const {
        return outputs[vertexId / batchLanes + row].lanes[vertexId % batchLanes];
    }

private:
    bool shadeVertices(const VertexSequence& sequence);
    bool shadeBatch();
    int emittedBy(int lane) const { return int(outputs[GeometryRows::emittedCount].lanes[lane]); }
    int numberVertices(int firstLane, int endLane);
    template <int each>
    int listPrimitives(int firstLane, int endLane);

    // Four rows of a vertex shader's outputs, for one vertex.
    using Record = std::array<uint32_t, 4>;

    const FetchKernels& fetch;
    const FetchKernel fetchRecords;
    const GatherKernels& gatherKernels;
    VertexShading vertexShading;
    ShaderRunner runner;

    const VertexProgram* program = nullptr;
    std::optional<GeometryRows> rows;
    const Topology* strip = nullptr;
    int inputCorners = 0;
    Chunk waiting{};                  // the input primitives that no batch has had
    int nextLane = 0, laneCount = 0;  // of the latest batch

    std::vector<Record> records;  // of all the piece's vertices for the first four rows, then for the next four
    std::vector<Row> inputs, outputs, gathered;
    // For each n, the number in the chunk of the next lane's nth vertex.
    std::array<uint16_t, maxGeometryOutputVertices + 1> nextNumbers{};
    std::array<uint32_t, chunkPrimitives + maxLanes> emittedIds{};
    std::array<uint16_t, maxChunkVertices + cornerPadding> corners{};
};

}  // namespace lanegl
