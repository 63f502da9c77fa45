#include "pipeline/geometry/vertex_shading.hpp"

#include <algorithm>
#include <numeric>

#include "kernels/prefetch.hpp"
#include "pipeline/geometry/room.hpp"
#include "platform/stats.hpp"

namespace lanegl {
namespace {

// Floats divide exactly enough for the vertices of a chunk, and in vectors.
void listInstances(const VertexSequence& sequence, int first, Row& out) {
    const float perVertex = 1.0f / float(sequence.verticesPerInstance);
    const uint32_t firstInstance = sequence.firstInstance;
    for (int lane = 0; lane < batchLanes; ++lane)
        out.lanes[lane] = firstInstance + int((float(first + lane) + 0.5f) * perVertex);
}

}  // namespace

void VertexShading::begin(const VertexProgram& next) {
    program = &next;
    const ProgramInterface& interface = *next.interface;
    const int rows = interface.geometry
                         ? interface.geometry->inputRows
                         : std::max(interface.vertexOutputRows, vertexVaryingRow + interface.varyings.total() + 1);
    roomFor(outputRows, roundUp(rows, 4));
    for (const AttributeFeed& attribute : next.attributes)
        for (int component = attribute.fetched; component < attribute.components; ++component)
            std::ranges::fill(inputs[attribute.firstRow + component].lanes, attribute.fill[component]);
}

void VertexShading::fetchByInstance(const AttributeFeed& attribute, int count) {
    const uint32_t* elements = inputs[instanceIdRow].lanes;
    Row divided;
    if (attribute.divisor > 1) {
        for (int lane = 0; lane < count; ++lane) divided.lanes[lane] = elements[lane] / attribute.divisor;
        elements = divided.lanes;
    }
    attribute.fetch.indexed(program->arrayOf(attribute), elements, count, {inputs[attribute.firstRow].lanes});
}

void VertexShading::fetchGathered(const AttributeFeed& attribute, uint32_t firstVertex, const uint32_t* ids,
                                  int count) {
    const GatheredVertices& gathered = *program->streams[attribute.stream].gathered;
    Row slots;
    for (int lane = 0; lane < count; ++lane) slots.lanes[lane] = gathered.slotOf(ids ? ids[lane] : firstVertex + lane);
    attribute.fetch.indexed(program->arrayOf(attribute), slots.lanes, count, {inputs[attribute.firstRow].lanes});
}

// The processor cannot guess where listed vertices are. Interleaved attributes are asked for once.
void VertexShading::prefetchVertices(const uint32_t* ids, int count) const {
    prefetchToRead(ids + 2 * batchLanes, batchLanes * sizeof *ids);
    uint32_t asked = 0;
    for (const AttributeFeed& attribute : program->attributes) {
        if (attribute.fetched == 0 || attribute.divisor > 0 || (asked >> attribute.stream & 1) != 0) continue;
        asked |= 1u << attribute.stream;
        const VertexArray array = program->arrayOf(attribute);
        for (int i = 0; i < count; ++i) prefetch(array.first + (ids[i] + program->baseVertex) * array.stride);
    }
}

bool VertexShading::shade(const VertexSequence& sequence, int first, int count) {
    stats::count(stats::Counter::VerticesShaded, count);
    const auto base = uint32_t(program->baseVertex);
    const uint32_t firstVertex = sequence.firstVertex + first + base;
    const uint32_t* ids = sequence.vertexIds ? sequence.vertexIds + first : nullptr;
    if (ids) prefetchVertices(ids + count, std::min(batchLanes, sequence.verticesPerInstance - first - count));
    Row rebased;
    if (ids && base != 0) {
        std::transform(ids, ids + count, rebased.lanes, [base](uint32_t id) { return id + base; });
        ids = rebased.lanes;
    }
    if (program->interface->readsVertexId) {
        uint32_t* row = inputs[vertexIdRow].lanes;
        ids ? void(std::copy_n(ids, count, row)) : std::iota(row, row + count, firstVertex);
    }
    if (program->dependsOnInstance) listInstances(sequence, first, inputs[instanceIdRow]);

    for (const AttributeFeed& attribute : program->attributes) {
        const Planes out = {inputs[attribute.firstRow].lanes};
        if (attribute.fetched == 0) continue;
        if (attribute.divisor > 0)
            fetchByInstance(attribute, count);
        else if (program->streams[attribute.stream].gathered)
            fetchGathered(attribute, firstVertex, ids, count);
        else if (ids)
            attribute.fetch.indexed(program->arrayOf(attribute), ids, count, out);
        else
            attribute.fetch.range(program->arrayOf(attribute), firstVertex, count, out);
    }
    return runner.run(*program->code, program->code->vertex, program->bindings, inputs.data(), outputRows.data(),
                      count);
}

}  // namespace lanegl
