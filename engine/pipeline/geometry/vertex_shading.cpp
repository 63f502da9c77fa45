#include "pipeline/geometry/vertex_shading.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace lanegl {
namespace {

void listInstances(const VertexSequence& sequence, int first, int count, Row& out) {
    uint32_t instance = sequence.firstInstance + first / sequence.verticesPerInstance;
    int end = sequence.verticesPerInstance - first % sequence.verticesPerInstance;
    // Each instance fills whole groups, and the next writes over what is too much.
    constexpr int group = 4;
    uint32_t lanes[batchLanes + group];
    for (int start = 0; start < count; start = end, end += sequence.verticesPerInstance, ++instance)
        for (int lane = start; lane < std::min(end, count); lane += group) std::fill_n(lanes + lane, group, instance);
    std::copy_n(lanes, count, out.lanes);
}

}  // namespace

void VertexShading::begin(const VertexProgram& next) {
    program = &next;
    const ProgramInterface& interface = *next.interface;
    const size_t rows =
        roundUp(std::max(interface.vertexOutputRows, vertexVaryingRow + interface.varyings.total() + 1), 4);
    if (outputRows.size() < rows) outputRows.resize(rows);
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
    attribute.fetch.indexed(attribute.array, elements, count, {inputs[attribute.firstRow].lanes});
}

// The processor cannot guess where listed vertices are. Interleaved attributes are asked for once.
void VertexShading::prefetch(const uint32_t* ids, int count) const {
    const std::byte* previous = nullptr;
    for (const AttributeFeed& attribute : program->attributes) {
        const VertexArray array = attribute.array;
        if (attribute.fetched == 0 || attribute.divisor > 0 ||
            (previous && size_t(std::abs(array.first - previous)) < array.stride))
            continue;
        previous = array.first;
        for (int i = 0; i < count; ++i) __builtin_prefetch(array.first + ids[i] * array.stride);
    }
}

bool VertexShading::shade(const VertexSequence& sequence, int first, int count) {
    const uint32_t firstVertex = sequence.firstVertex + first;
    const uint32_t* ids = sequence.vertexIds ? sequence.vertexIds + first : nullptr;
    if (program->interface->readsVertexId) {
        uint32_t* row = inputs[vertexIdRow].lanes;
        ids ? void(std::copy_n(ids, count, row)) : std::iota(row, row + count, firstVertex);
    }
    if (program->dependsOnInstance) listInstances(sequence, first, count, inputs[instanceIdRow]);

    if (ids) prefetch(ids + count, std::min(batchLanes, sequence.verticesPerInstance - first - count));
    for (const AttributeFeed& attribute : program->attributes) {
        const Planes out = {inputs[attribute.firstRow].lanes};
        if (attribute.fetched == 0) continue;
        if (attribute.divisor > 0)
            fetchByInstance(attribute, count);
        else if (ids)
            attribute.fetch.indexed(attribute.array, ids, count, out);
        else
            attribute.fetch.range(attribute.array, firstVertex, count, out);
    }
    return runner.run(*program->code, program->code->vertex, program->bindings, inputs.data(), outputRows.data(),
                      count);
}

}  // namespace lanegl
