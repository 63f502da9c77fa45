#include "pipeline/geometry/geometry_worker.hpp"

#include <algorithm>

#include "kernels/prefetch.hpp"
#include "platform/stats.hpp"
#include "platform/trace.hpp"

namespace lanegl {
namespace {

// A point is drawn whole while its center is between these, even if that is off to a side.
constexpr uint32_t nearAndFarPlanes = 0b110000;

size_t recordBytes(const SetupState& setup, int vertices) {
    return size_t(roundUp(vertices, maxLanes)) * setup.vertexBytes;
}

UnusedVertices unusedVertices(const DrawRecord& draw) {
    return draw.program.code->vertexLoopsDiverge ? UnusedVertices::Excluded : UnusedVertices::Allowed;
}

}  // namespace

GeometryWorker::GeometryWorker(const Heap& heap, Watchdog& watchdog, Isa isa)
    : setupKernels(kernels<SetupKernels>(isa)),
      staging(heap, setupKernels),
      assembler(setupKernels),
      shading(watchdog),
      editor(setupKernels, staging) {}

void GeometryWorker::begin(Heap::Lease& lease, GeometryOutput& output) {
    staging.begin(lease, output.stretch);
    bins = &output.bins;
    repeatedDraw = nullptr;
}

bool GeometryWorker::addPiece(const DrawRecord& draw, uint32_t drawNumber, uint64_t piece, uint32_t task) {
    const SetupState& setup = draw.state->setup;
    if (draw.derivesUniforms) draw.program.deriveUniforms();
    const size_t chunkCount = draw.primitives.chunkCount();
    const auto firstInstance = uint32_t(piece / chunkCount * draw.instancesPerPiece());
    const int instances = int(std::min(draw.instancesPerPiece(), draw.instances - firstInstance));

    const Chunk chunk = instances > 1 ? repeated(draw, instances)
                                      : assembler.assemble(draw.primitives, piece % chunkCount, unusedVertices(draw));
    stats::count(stats::Counter::PrimitivesDrawn, chunk.primitives);
    const VertexSequence sequence = {chunk.firstVertex, chunk.vertexIds, firstInstance, chunk.vertices / instances};
    staging.reserve(recordBytes(setup, chunk.vertices));
    Projection projection;
    if (setup.kind == PrimitiveKind::Point) projection.sharedOutside = nearAndFarPlanes;
    if (!shadeVertices(draw, chunk, sequence, projection) || projection.sharedOutside) return true;
    // Until it is culled, the entry counts the primitives that were drawn.
    const BinEntry all = {.count = uint32_t(chunk.primitives), .draw = drawNumber, .task = task};
    return projection.anyNeedsClipping ? clipAndBin(setup, chunk, all) : bin(setup, chunk, chunk.vertices, all);
}

bool GeometryWorker::clipAndBin(const SetupState& setup, Chunk rest, BinEntry all) {
    while (true) {
        const int before = rest.primitives;
        const Chunk part = editor.clip(setup, vertices(), rest);
        all.count = before - rest.primitives;
        if (rest.primitives == 0) return bin(setup, part, rest.vertices, all);

        // The next part starts in another buffer, and needs the shaded vertices too.
        const std::vector<std::byte> shaded(staging.data(), staging.data() + recordBytes(setup, rest.vertices));
        if (!bin(setup, part, rest.vertices, all)) return false;
        staging.reserve(shaded.size());
        std::ranges::copy(shaded, staging.data());
    }
}

// The first `shaded` of the chunk's vertices are the shader's, and the rest the clipper's.
bool GeometryWorker::bin(const SetupState& setup, Chunk chunk, int shaded, BinEntry all) {
    if (setup.isUnfilled) chunk = editor.unfill(setup, vertices(), chunk, shaded);
    const auto kept = uint32_t(
        setupKernels.cull(setup, vertices(), chunk.corners, chunk.primitives, {survivors.data(), tiles.data()}));
    if (kept == 0) return true;
    stats::count(stats::Counter::PrimitivesBinned, std::min(kept, all.count));  // editing can make more
    all.count = kept;
    return list(setup, chunk, all);
}

// Puts the survivors after their vertices, and in the bins.
bool GeometryWorker::list(const SetupState& setup, const Chunk& chunk, BinEntry all) {
    const auto vertexBytes = uint32_t(chunk.vertices * setup.vertexBytes);
    staging.reserve(vertexBytes + roundUp(all.count, maxLanes) * sizeof(Primitive));
    const std::optional<uint32_t> place = staging.allocate(vertexBytes + all.count * sizeof(Primitive), all.task == 0);
    if (!place) return false;
    const uint32_t records = *place;
    setupKernels.listPrimitives(setup, records, all.draw, chunk.corners, survivors.data(), int(all.count),
                                reinterpret_cast<Primitive*>(staging.data() + vertexBytes));
    all.firstPrimitive = records + vertexBytes;
    staging.submit(bins->add({staging.data(), records}, setup, all, tiles.data()));
    return true;
}

// Every piece of an instanced draw but the last has the same chunk.
Chunk GeometryWorker::repeated(const DrawRecord& draw, int instances) {
    if (repeatedDraw != &draw || repeatedChunk.primitives != instances * int(draw.primitives.count))
        repeatedChunk = assembler.repeat(assembler.assemble(draw.primitives, 0, unusedVertices(draw)),
                                         int(draw.state->setup.assembledKind()), instances);
    repeatedDraw = &draw;
    return repeatedChunk;
}

bool GeometryWorker::shadeVertices(const DrawRecord& draw, const Chunk& chunk, const VertexSequence& sequence,
                                   Projection& projection) {
    const stats::During stage(stats::Stage::Vertices);
    const UserPlanes& planes = draw.state->setup.userPlanes;
    if (planes.count > 0) {
        distances.resize(maxDistances * maxChunkVertices / batchLanes);
        outside.resize(maxChunkVertices);
    }
    shading.begin(draw.program);
    trace::countBytes(chunk.vertices * draw.program.attributes.size() * 4 * sizeof(float));
    for (int first = 0; first < chunk.vertices; first += batchLanes) {
        const int count = std::min(batchLanes, chunk.vertices - first);
        if (!shading.shade(sequence, first, count)) return false;
        setupKernels.project(draw.state->setup, shading.outputs(), count, vertices(), first, projection);
        if (planes.count > 0)
            projection.anyNeedsClipping |=
                setupKernels.noteDistances(planes, shading.outputs(), count, vertices(), first);
        staging.copyLines(batchLanes * (draw.state->setup.vertexBytes + sizeof(Primitive)) / cacheLine);
    }
    return true;
}

}  // namespace lanegl
