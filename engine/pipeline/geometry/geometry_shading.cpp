#include "pipeline/geometry/geometry_shading.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "pipeline/geometry/room.hpp"
#include "platform/stats.hpp"

namespace lanegl {

GeometryShading::GeometryShading(Watchdog& watchdog, Isa isa)
    : fetch(kernels<FetchKernels>(isa)),
      fetchRecords(fetch.select({.type = GL_UNSIGNED_INT, .size = 4, .integer = true})),
      gatherKernels(kernels<GatherKernels>(isa)),
      vertexShading(watchdog),
      runner(watchdog) {}

void GeometryShading::begin(const VertexProgram& next, const Piece& piece, bool firstVertexProvokes) {
    const ProgramInterface& interface = *next.interface;
    program = &next;
    rows.emplace(interface);
    strip = &topologyOf(interface.geometry->output, firstVertexProvokes);
    inputCorners = int(topologies[interface.geometry->input].shortestRun);
    waiting = piece.chunk;
    nextLane = laneCount = 0;

    roomFor(records, waiting.vertices * rows->ofInputVertex / 4);
    roomFor(inputs, rows->inputVertex(inputCorners));
    roomFor(outputs, rows->outputCount());
    roomFor(gathered, roundUp(interface.vertexOutputRows, 4));
    if (!shadeVertices(piece.sequence)) waiting.primitives = 0;
}

bool GeometryShading::shadeVertices(const VertexSequence& sequence) {
    const stats::During stage(stats::Stage::Vertices);
    vertexShading.begin(*program);
    for (int first = 0; first < waiting.vertices; first += batchLanes) {
        const int count = std::min(batchLanes, waiting.vertices - first);
        if (!vertexShading.shade(sequence, first, count)) return false;
        for (int row = 0; row < rows->ofInputVertex; row += 4) {
            const Row* four = vertexShading.outputs() + row;
            const uint32_t* planes[] = {four[0].lanes, four[1].lanes, four[2].lanes, four[3].lanes};
            fetch.interleave(planes, 4, count, &records[row / 4 * waiting.vertices + first], false);
        }
    }
    return true;
}

bool GeometryShading::shadeBatch() {
    const stats::During stage(stats::Stage::Vertices);
    const int count = std::min(batchLanes, waiting.primitives);
    std::copy_n(waiting.primitiveIds, count, inputs[GeometryRows::primitiveId].lanes);
    for (int corner = 0; corner < inputCorners; ++corner) {
        Row vertices;
        for (int lane = 0; lane < count; ++lane) vertices.lanes[lane] = waiting.corners[lane * inputCorners + corner];
        for (int row = 0; row < rows->ofInputVertex; row += 4) {
            const auto bytes = std::as_bytes(std::span(&records[size_t(row / 4) * waiting.vertices], waiting.vertices));
            fetchRecords.indexed({bytes.data(), bytes.size(), sizeof(Record)}, vertices.lanes, count,
                                 {inputs[rows->inputVertex(corner) + row].lanes});
        }
    }
    waiting.dropFirst(count, inputCorners);
    if (!runner.run(*program->code, program->code->geometry, program->bindings, inputs.data(), outputs.data(), count))
        return false;
    nextLane = 0;
    laneCount = count;
    return true;
}

// Every lane's first vertex comes first, then every second one, and so on, which is how they lie in the rows. Returns
// how many there are.
int GeometryShading::numberVertices(int firstLane, int endLane) {
    const std::span numbers(nextNumbers.data(), rows->spareVertex + 1);
    std::ranges::fill(numbers, 0);
    for (int lane = firstLane; lane < endLane; ++lane) ++numbers[emittedBy(lane)];
    int total = 0;
    for (int lanesWithMore = endLane - firstLane; uint16_t& number : numbers) {
        lanesWithMore -= std::exchange(number, uint16_t(total));
        total += lanesWithMore;
    }
    return total;
}

template <int each>
int GeometryShading::listPrimitives(int firstLane, int endLane) {
    std::array<std::array<int, each>, 2> agesOfCorners;  // in even and odd primitives; the newest vertex's is 0
    for (int parity = 0; parity < 2; ++parity)
        for (int corner = 0; corner < each; ++corner)
            agesOfCorners[parity][corner] = parity + each - 1 - int(strip->position(parity, corner, UINT32_MAX));

    const uint32_t firstId = rows->emittedVertex(0) * batchLanes, idStep = rows->ofEmittedVertex * batchLanes;
    const int positionRow = rows->stripPosition;
    uint16_t* out = corners.data();
    uint64_t recent = 0;  // the numbers of the latest vertices, 16 bits each
    for (int lane = firstLane; lane < endLane; ++lane)
        for (uint32_t nth = 0, id = firstId + lane, count = emittedBy(lane); nth < count; ++nth, id += idStep) {
            const uint16_t number = nextNumbers[nth]++;
            emittedIds[number] = id;
            recent = recent << 16 | number;
            const uint32_t position = outputOf(id, positionRow);
            if (position + 1 < each) continue;
            for (const int age : agesOfCorners[(position + 1 - each) % 2]) *out++ = uint16_t(recent >> 16 * age);
        }
    std::fill_n(out, cornerPadding, 0);
    return int(out - corners.data()) / each;
}

std::optional<Chunk> GeometryShading::nextChunk() {
    while (nextLane < laneCount || (waiting.primitives > 0 && shadeBatch())) {
        const int firstLane = nextLane;
        for (int room = chunkPrimitives; nextLane < laneCount && emittedBy(nextLane) <= room; ++nextLane)
            room -= emittedBy(nextLane);
        const int vertices = numberVertices(firstLane, nextLane);
        const int primitives = strip->kind == PrimitiveKind::Point  ? listPrimitives<1>(firstLane, nextLane)
                               : strip->kind == PrimitiveKind::Line ? listPrimitives<2>(firstLane, nextLane)
                                                                    : listPrimitives<3>(firstLane, nextLane);
        if (primitives > 0) return Chunk{corners.data(), primitives, vertices, 0, emittedIds.data()};
    }
    return std::nullopt;
}

const Row* GeometryShading::gather(const uint32_t* vertexIds, int count) {
    gatherKernels.gatherRows(outputs.data(), vertexIds, count, program->interface->vertexOutputRows, gathered.data());
    return gathered.data();
}

}  // namespace lanegl
