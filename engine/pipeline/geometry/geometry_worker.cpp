#include "pipeline/geometry/geometry_worker.hpp"

#include <algorithm>
#include <cstring>

#include "tasks/stats.hpp"

namespace lanegl {
namespace {

// A point is drawn whole while its center is between these, even if that is off to a side.
constexpr uint32_t nearAndFarPlanes = 0b110000;

size_t recordBytes(const SetupState& setup, int vertices) {
    return size_t(roundUp(vertices, maxLanes)) * setup.vertexBytes;
}

}  // namespace

GeometryWorker::GeometryWorker(Heap& heap, Watchdog& watchdog, Isa isa)
    : heap(heap),
      setupKernels(kernels<SetupKernels>(isa)),
      cursor(heap),
      ownBins(setupKernels),
      assembler(setupKernels),
      shading(watchdog) {}

void GeometryWorker::reset(const TargetLayout& layout) {
    cursor.forget();
    ownBins.reset(layout.tilesAcross(), layout.tileCount());
    repeatedDraw = nullptr;
}

void GeometryWorker::addPiece(const DrawRecord& draw, uint32_t drawNumber, uint64_t piece, uint32_t task) {
    const SetupState& setup = draw.state->setup;
    const size_t chunkCount = draw.primitives.chunkCount();
    const auto firstInstance = uint32_t(piece / chunkCount * draw.instancesPerPiece());
    const int instances = int(std::min(draw.instancesPerPiece(), draw.instances - firstInstance));

    Chunk chunk = instances > 1 ? repeated(draw, instances) : assembler.assemble(draw.primitives, piece % chunkCount);
    const int drawn = chunk.primitives;
    stats::count(stats::Counter::PrimitivesDrawn, drawn);
    const VertexSequence sequence = {chunk.firstVertex, chunk.vertexIds, firstInstance, chunk.vertices / instances};
    uint32_t records = cursor.take(recordBytes(setup, chunk.vertices));
    Projection projection;
    if (setup.kind == PrimitiveKind::Point) projection.sharedOutside = nearAndFarPlanes;
    if (!shadeVertices(draw, chunk, sequence, records, projection) || projection.sharedOutside)
        return cursor.giveBack(records);
    if (projection.anyNeedsClipping) clip(setup, chunk, records);

    const int kept = setupKernels.cull(setup, verticesAt(records), chunk.corners, chunk.primitives,
                                       {survivors.data(), tiles.data(), heap.as<Primitive>(cursor.upcoming())});
    if (kept == 0) return cursor.giveBack(records);
    stats::count(stats::Counter::PrimitivesBinned, std::min(kept, drawn));  // clipping can make more
    const uint32_t primitives = cursor.take(roundUp(kept, maxLanes) * sizeof(Primitive));
    setupKernels.listPrimitives(setup, records, drawNumber, chunk.corners, survivors.data(), kept,
                                heap.as<Primitive>(primitives));
    cursor.charge(ownBins.add(heap.at(0), setup.kind, {primitives, uint32_t(kept), drawNumber, task}, tiles.data()));
}

// Every piece of an instanced draw but the last has the same chunk.
Chunk GeometryWorker::repeated(const DrawRecord& draw, int instances) {
    if (repeatedDraw != &draw || repeatedChunk.primitives != instances * int(draw.primitives.count))
        repeatedChunk =
            assembler.repeat(assembler.assemble(draw.primitives, 0), int(draw.state->setup.kind), instances);
    repeatedDraw = &draw;
    return repeatedChunk;
}

bool GeometryWorker::shadeVertices(const DrawRecord& draw, const Chunk& chunk, const VertexSequence& sequence,
                                   uint32_t records, Projection& projection) {
    const stats::During stage(stats::Stage::Vertices);
    shading.begin(draw.program);
    for (int first = 0; first < chunk.vertices; first += batchLanes) {
        const int count = std::min(batchLanes, chunk.vertices - first);
        if (!shading.shade(sequence, first, count)) return false;
        setupKernels.project(draw.state->setup, shading.outputs(), count, verticesAt(records), first, projection);
    }
    return true;
}

// Replaces each primitive that has an unplaced vertex with what is left of it, on new vertices after the chunk's own.
void GeometryWorker::clip(const SetupState& setup, Chunk& chunk, uint32_t& records) {
    const int each = int(setup.kind);
    const size_t stride = setup.vertexBytes;
    clippedCorners.resize(
        std::max<size_t>(clippedCorners.size(), 3 * (maxClippedCorners - 2) * chunk.primitives + cornerPadding));
    uint16_t* out = clippedCorners.data();
    int added = 0;
    for (const uint16_t* corners = chunk.corners; corners < chunk.corners + each * chunk.primitives; corners += each) {
        if (std::none_of(corners, corners + each, [&](uint16_t vertex) { return points[vertex].x == needsClipping; })) {
            for (int i = 0; i < each; ++i) *out++ = corners[i];
        } else if (setup.kind != PrimitiveKind::Point) {
            clippedRecords.resize(std::max(clippedRecords.size(), (added + maxClippedCorners) * stride));
            const int count =
                clipPrimitive(setup, verticesAt(records), corners, clippedRecords.data() + added * stride);
            const int first = chunk.vertices + added;
            for (int last = each - 1; last < count; ++last) {
                *out++ = uint16_t(first);
                if (each == 3) *out++ = uint16_t(first + last - 1);
                *out++ = uint16_t(first + last);
            }
            added += count;
        }
    }
    std::fill_n(out, cornerPadding, 0);
    chunk.corners = clippedCorners.data();
    chunk.primitives = int(out - clippedCorners.data()) / each;
    if (added == 0) return;

    cursor.giveBack(records);
    const uint32_t grown = cursor.take(recordBytes(setup, chunk.vertices + added));
    if (grown != records) std::memmove(heap.at(grown), heap.at(records), chunk.vertices * stride);
    records = grown;
    std::memcpy(heap.at(records) + chunk.vertices * stride, clippedRecords.data(), added * stride);
    for (int i = 0; i < added; ++i)
        std::memcpy(&points[chunk.vertices + i], &clippedRecords[i * stride], sizeof(ScreenPoint));
}

}  // namespace lanegl
