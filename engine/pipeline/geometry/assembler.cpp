#include "pipeline/geometry/assembler.hpp"

#include <algorithm>
#include <numeric>

#include "pipeline/geometry/room.hpp"

namespace lanegl {
namespace {

// The corners of any chunk of a drawArrays call in a local mode.
const uint16_t* sequentialCorners(const Topology& topology) {
    // With no destructor, since idle threads may be at work when the process exits.
    static const auto byTopology = [] {
        std::array<std::array<uint16_t, maxChunkVertices + cornerPadding>, topologiesWithoutAdjacency> lists{};
        for (const Topology& each : topologies)
            for (uint32_t i = 0; each.isLocal() && i < (chunkPrimitives + maxLanes) * each.corners(); ++i)
                lists[numberOf(each)][i] = uint16_t(each.position(i / each.corners(), i % each.corners(), UINT32_MAX));
        return lists;
    }();
    return byTopology[numberOf(topology)].data();
}

UnusedVertices unusedVertices(const DrawRecord& draw) {
    return draw.program.code->vertexLoopsDiverge ? UnusedVertices::Excluded : UnusedVertices::Allowed;
}

}  // namespace

Chunk Assembler::assemble(const PrimitiveSource& source, size_t number, UnusedVertices unused) {
    const Topology& topology = *source.topology;
    const auto first = uint32_t(number * source.chunkSize());
    const int primitives = int(std::min(source.chunkSize(), source.count - first));
    if (!source.indexed && topology.isLocal())
        return {sequentialCorners(topology), primitives, int((primitives - 1) * topology.step + topology.corners()),
                source.vertices.start + first * topology.step};

    // Programs share the chunks that are kept, so those must all have one size.
    const bool isFullSize = source.chunkBits == fullChunkBits, keeps = source.keepsChunks && isFullSize;
    if (source.indexed && isFullSize)
        if (const Chunk* kept = source.indexed->keptChunk(number, unused)) return *kept;
    cornerIds = lister.list(source, first, primitives);
    const Chunk chunk = chooseVertices(primitives, primitives * int(topology.corners()), unused, keeps);
    if (keeps) source.indexed->keep(number, unused, chunk);
    return chunk;
}

Piece Assembler::assemblePiece(const DrawRecord& draw, uint64_t number) {
    const size_t chunkCount = draw.primitives.chunkCount(), chunkNumber = number % chunkCount;
    const auto firstInstance = uint32_t(number / chunkCount * draw.instancesPerPiece());
    const int instances = int(std::min(draw.instancesPerPiece(), draw.instances - firstInstance));
    Chunk chunk =
        instances > 1 ? repeated(draw, instances) : assemble(draw.primitives, chunkNumber, unusedVertices(draw));
    if (const ProgramInterface& interface = *draw.program.interface; interface.geometry || interface.primitiveIdRow)
        chunk.primitiveIds = numberPrimitives(uint32_t(chunkNumber * draw.primitives.chunkSize()),
                                              chunk.primitives / instances, instances);
    return {chunk, {chunk.firstVertex, chunk.vertexIds, firstInstance, chunk.vertices / instances}};
}

// Each instance counts anew.
const uint32_t* Assembler::numberPrimitives(uint32_t first, int count, int instances) {
    uint32_t* ids = roomFor(primitiveIds, count * instances);
    for (int instance = 0; instance < instances; ++instance, ids += count) std::iota(ids, ids + count, first);
    return primitiveIds.data();
}

// Every piece of an instanced draw but the last has the same chunk.
Chunk Assembler::repeated(const DrawRecord& draw, int instances) {
    const PrimitiveSource& source = draw.primitives;
    if (repeatedDraw != &draw || repeatedChunk.primitives != instances * int(source.count))
        repeatedChunk = repeat(assemble(source, 0, unusedVertices(draw)), int(source.topology->corners()), instances);
    repeatedDraw = &draw;
    return repeatedChunk;
}

Chunk Assembler::chooseVertices(int primitives, int cornerCount, UnusedVertices unused, bool isKept) {
    std::fill_n(corners.begin() + cornerCount, cornerPadding, 0);
    const IndexExtremes extremes = kernels.scanIndices(cornerIds, sizeof(uint32_t), cornerCount);
    const uint64_t range = uint64_t(extremes.highest) - extremes.lowest + 1;
    const auto rangeIsWithin = [&](int vertices) { return range <= uint64_t(std::min(vertices, cornerCount)); };

    // A mesh needs at least one vertex for every two triangles. Shading as many again, just once, costs less than
    // finding out which they are.
    if (!rangeIsWithin((isKept ? primitives * 5 / 8 : primitives) + maxLanes)) {
        const int distinct = removeDuplicates(cornerCount);
        if (!rangeIsWithin(distinct * 9 / 8)) return {corners.data(), primitives, distinct, 0, vertexIds.data()};
    }
    kernels.rebaseIndices(cornerIds, cornerCount, extremes.lowest, corners.data());
    if (unused == UnusedVertices::Excluded && !usesEveryVertex(cornerCount, int(range)))
        return {corners.data(), primitives, removeDuplicates(cornerCount), 0, vertexIds.data()};
    return {corners.data(), primitives, int(range), extremes.lowest};
}

bool Assembler::usesEveryVertex(int cornerCount, int vertices) const {
    std::array<bool, maxChunkVertices> isUsed;
    std::fill_n(isUsed.begin(), vertices, false);
    for (const uint16_t corner : std::span(corners).first(cornerCount)) isUsed[corner] = true;
    return std::count(isUsed.begin(), isUsed.begin() + vertices, true) == vertices;
}

// A direct-mapped cache, with no branch to mispredict. A collision only shades a vertex twice.
int Assembler::removeDuplicates(int cornerCount) {
    constexpr uint32_t lastSerial = 1 << 18;  // far from a carry into the id
    if (firstSerial > lastSerial) {
        recent = {};
        firstSerial = maxChunkVertices;
    }
    const uint64_t serial = firstSerial;
    const uint32_t* const ids = cornerIds;
    uint64_t distinct = 0;
    for (int i = 0; i < cornerCount; ++i) {
        const uint32_t id = ids[i];
        uint64_t& entry = recent[id * 0x9e3779b1u >> (32 - recentBits)];
        const uint64_t key = uint64_t(id) << 32 | serial;
        // Another id, or an entry from an earlier chunk, gives a larger number than any so far.
        const uint64_t number = std::min(entry - key, distinct);
        entry = key + number;
        corners[i] = uint16_t(number);
        vertexIds[distinct] = id;
        distinct += number == distinct;
    }
    firstSerial += uint32_t(distinct);
    return int(distinct);
}

// Several instances of a small chunk, one after another, so that they share vectors.
Chunk Assembler::repeat(const Chunk& chunk, int cornersEach, int times) {
    const int cornerCount = chunk.primitives * cornersEach;
    for (int copy = 0; copy < times; ++copy) {
        const int firstVertex = copy * chunk.vertices;
        uint32_t* ids = repeatedIds.data() + firstVertex;
        if (chunk.vertexIds)
            std::copy_n(chunk.vertexIds, chunk.vertices, ids);
        else
            std::iota(ids, ids + chunk.vertices, chunk.firstVertex);
        std::transform(chunk.corners, chunk.corners + cornerCount, repeatedCorners.begin() + copy * cornerCount,
                       [=](uint16_t corner) { return uint16_t(corner + firstVertex); });
    }
    std::fill_n(repeatedCorners.begin() + times * cornerCount, cornerPadding, 0);
    return {repeatedCorners.data(), times * chunk.primitives, times * chunk.vertices, 0, repeatedIds.data()};
}

}  // namespace lanegl
