#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "pipeline/geometry/corner_lister.hpp"
#include "pipeline/geometry/vertex_shading.hpp"

namespace lanegl {

struct Piece {
    Chunk chunk;
    VertexSequence sequence;
};

// Cuts draws into chunks in which each vertex appears about once. A chunk is valid until the next call.
class Assembler {
public:
    explicit Assembler(const SetupKernels& kernels) : kernels(kernels), lister(kernels) {}

    Chunk assemble(const PrimitiveSource& source, size_t number, UnusedVertices unused = UnusedVertices::Allowed);
    Piece assemblePiece(const DrawRecord& draw, uint64_t number);
    // Before another draw can have the address of one that it has seen.
    void forgetDraws() { repeatedDraw = nullptr; }

private:
    Chunk repeat(const Chunk& chunk, int cornersEach, int times);
    Chunk repeated(const DrawRecord& draw, int instances);
    const uint32_t* numberPrimitives(uint32_t first, int count, int instances);
    Chunk chooseVertices(int primitives, int cornerCount, UnusedVertices unused, bool isKept);
    bool usesEveryVertex(int cornerCount, int vertices) const;
    int removeDuplicates(int cornerCount);

    static constexpr int recentBits = 12;

    const SetupKernels& kernels;
    CornerLister lister;
    const uint32_t* cornerIds = nullptr;
    const DrawRecord* repeatedDraw = nullptr;
    Chunk repeatedChunk{};
    std::vector<uint32_t> primitiveIds;
    std::array<uint32_t, maxChunkVertices> vertexIds, repeatedIds;
    std::array<uint16_t, maxChunkVertices + cornerPadding> corners, repeatedCorners;
    // A vertex's id in the high half, and its serial number in the low. Those count on from one chunk to the next.
    std::array<uint64_t, 1 << recentBits> recent{};
    uint32_t firstSerial = maxChunkVertices;
};

}  // namespace lanegl
