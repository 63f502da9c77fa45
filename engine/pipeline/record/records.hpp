// Commands as a pass keeps them: immutable, and complete in themselves.
#pragma once

#include <array>
#include <span>

#include "pipeline/record/draw_state.hpp"
#include "pipeline/record/gathered_vertices.hpp"
#include "pipeline/record/index_cache.hpp"
#include "pipeline/record/last_stage.hpp"

namespace lanegl {

struct StreamBytes {
    const std::byte* first;  // element 0
    size_t size;
    const GatheredVertices* gathered = nullptr;  // if its elements go by slot
};

// All that shading a draw's vertices takes.
struct VertexProgram {
    const ProgramInterface* interface;
    const MachineCode* code;
    ShaderBindings bindings;
    std::span<const AttributeFeed> attributes;
    const StreamBytes* streams;
    bool dependsOnInstance;
    int32_t baseVertex;

    // Call it once, in FloatMode, before any shader runs.
    void deriveUniforms() const {
        if (code->derivedWords > 0) code->deriveUniforms(bindings);
    }

    VertexArray arrayOf(const AttributeFeed& feed) const {
        const StreamBytes stream = streams[feed.stream];
        const size_t skipped = std::min<size_t>(feed.offset, stream.size);
        return {stream.first + skipped, stream.size - skipped, feed.stride};
    }
};

// The primitives of one instance of a draw.
struct PrimitiveSource {
    const Topology* topology;
    uint32_t count;
    Run vertices;  // for drawArrays

    const IndexedPrimitives* indexed = nullptr;
    const std::byte* indices = nullptr;
    int bytesPerIndex = 0;
    bool keepsChunks = false;           // not for a draw that may happen only once
    uint8_t chunkBits = fullChunkBits;  // fewer with adjacency, or a geometry shader that multiplies primitives

    uint32_t chunkSize() const { return 1u << chunkBits; }
    size_t chunkCount() const { return (size_t(count) + chunkSize() - 1) >> chunkBits; }
};

struct DrawRecord {
    VertexProgram program;
    const DrawState* state;
    PrimitiveSource primitives;
    uint32_t instances;
    bool derivesUniforms;  // its only geometry task does, which spares the recording thread
    SampleCounter* counter;
    const DrawRecord* next;  // in the same geometry task

    // A geometry task takes up to chunkPrimitives of this.
    uint64_t weight() const { return uint64_t(primitives.count) * instances << (fullChunkBits - primitives.chunkBits); }
    uint32_t instancesPerPiece() const { return std::max(primitives.chunkSize() / primitives.count, 1u); }
    // A piece is one chunk of one instance, or a few instances of a draw that is a single chunk.
    uint64_t pieceCount() const {
        return primitives.chunkCount() * divideRoundingUp<uint64_t>(instances, int(instancesPerPiece()));
    }
};

struct ClearRecord {
    uint32_t beforeDraw;
    int image;
    Rect area;
    TexelWords texel, changedBits;
};

struct ResolveRecord {
    int from, to;
    Rect area;
};

}  // namespace lanegl
