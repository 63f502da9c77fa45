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

}  // namespace

GeometryWorker::GeometryWorker(const Heap& heap, Watchdog& watchdog, Isa isa)
    : setupKernels(kernels<SetupKernels>(isa)),
      staging(heap, setupKernels),
      assembler(setupKernels),
      shading(watchdog),
      editor(setupKernels, staging),
      watchdog(watchdog),
      isa(isa) {}

void GeometryWorker::begin(Heap::Lease& lease, GeometryOutput& output) {
    staging.begin(lease, output.stretch);
    bins = &output.bins;
    assembler.forgetDraws();
}

bool GeometryWorker::placeVertices(const SetupState& setup, int count, Projection& projection, const auto& outputsOf) {
    const stats::During stage(stats::Stage::Vertices);
    const UserPlanes& planes = setup.userPlanes;
    if (planes.count > 0) {
        distances.resize(maxDistances * maxChunkVertices / batchLanes);
        outside.resize(maxChunkVertices);
    }
    for (int first = 0; first < count; first += batchLanes) {
        const int lanes = std::min(batchLanes, count - first);
        const Row* outputs = outputsOf(first, lanes);
        if (!outputs) return false;
        setupKernels.project(setup, outputs, lanes, vertices(), first, projection);
        if (planes.count > 0)
            projection.anyNeedsClipping |= setupKernels.noteDistances(planes, outputs, lanes, vertices(), first);
        staging.copyLines(batchLanes * (setup.vertexBytes + sizeof(Primitive)) / cacheLine);
    }
    return true;
}

bool GeometryWorker::addChunk(const SetupState& setup, const Chunk& chunk, BinEntry all, const auto& outputsOf) {
    stats::count(stats::Counter::PrimitivesDrawn, chunk.primitives);
    staging.reserve(recordBytes(setup, chunk.vertices));
    Projection projection;
    if (setup.kind == PrimitiveKind::Point) projection.sharedOutside = nearAndFarPlanes;
    if (!placeVertices(setup, chunk.vertices, projection, outputsOf) || projection.sharedOutside) return true;
    all.count = chunk.primitives;  // until it is culled, the entry counts the primitives that were drawn
    return projection.anyNeedsClipping ? clipAndBin(setup, chunk, all) : bin(setup, chunk, chunk.vertices, all);
}

bool GeometryWorker::addPiece(const DrawRecord& draw, uint32_t drawNumber, uint64_t number, uint32_t task) {
    if (draw.derivesUniforms) draw.program.deriveUniforms();
    const Piece piece = assembler.assemblePiece(draw, number);
    const BinEntry all = {.draw = drawNumber, .task = task};
    trace::countBytes(piece.chunk.vertices * draw.program.attributes.size() * 4 * sizeof(float));
    bins->useLayer(0);
    if (draw.program.interface->geometry) return addEmitted(draw, piece, all);
    shading.begin(draw.program);
    return addChunk(draw.state->setup, piece.chunk, all, [&](int first, int count) {
        return shading.shade(piece.sequence, first, count) ? shading.outputs() : nullptr;
    });
}

bool GeometryWorker::addEmitted(const DrawRecord& draw, const Piece& piece, BinEntry all) {
    const SetupState& setup = draw.state->setup;
    const std::optional<int> layerRow = draw.program.interface->geometry->layerRow;
    if (!geometryShading) geometryShading = std::make_unique<GeometryShading>(watchdog, isa);
    const auto add = [&](const Chunk& chunk) {
        return addChunk(setup, chunk, all,
                        [&](int first, int count) { return geometryShading->gather(chunk.vertexIds + first, count); });
    };
    const auto addByLayers = [&](const Chunk& chunk) {
        layerSorter.begin(chunk, *geometryShading, *layerRow, bins->layerCount(), setup);
        while (const std::optional<LayerSorter::Part> part = layerSorter.next()) {
            bins->useLayer(part->layer);
            if (!add(part->chunk)) return false;
        }
        return true;
    };
    geometryShading->begin(draw.program, piece, draw.state->source.raster.firstVertexProvokes);
    while (const std::optional<Chunk> chunk = geometryShading->nextChunk())
        if (!(layerRow && bins->layerCount() > 1 ? addByLayers(*chunk) : add(*chunk))) return false;
    return true;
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
        std::copy_n(shaded.data(), shaded.size(), staging.data());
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
    if (chunk.primitiveIds) chunk = editor.identify(setup, chunk, {survivors.data(), kept});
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

}  // namespace lanegl
