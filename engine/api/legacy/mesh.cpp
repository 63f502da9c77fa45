#include "legacy/mesh.hpp"

#include <bit>

#include "legacy/drawing.hpp"
#include "legacy/immediate.hpp"
#include "legacy/planning.hpp"
#include "pipeline/record/chunk.hpp"

namespace lanegl::legacy {
namespace {

template <class T>
std::shared_ptr<BufferObject> makeBuffer(LegacyState& gl, const CountedVector<T>& values) {
    auto buffer = std::make_shared<BufferObject>();
    buffer->storage = makeStorage(gl, values.data(), values.size() * sizeof(T));
    return buffer;
}

}  // namespace

// Numbers the vertices that differ in some attributes, in the order of their first use, which keeps the indices of
// each chunk dense.
class Mesh::Welding {
public:
    Welding(const VertexBatch& batch, uint32_t attributes) : attributes(attributes), primitives(batch.primitives) {
        for (int attribute = 0; attribute < attributeCount; ++attribute)
            if (hasBit(attributes, attribute)) columns.push_back(batch.values(attribute).data());
        CountedVector<uint32_t> numbers(batch.vertexCount(), none);
        CountedVector<uint32_t> table(std::bit_ceil(size_t(2) * batch.vertexCount()), none);
        for (uint32_t& index : primitives.indices) {
            if (numbers[index] == none) numbers[index] = numberOf(index, table);
            index = numbers[index];
        }
    }

    const uint32_t attributes;
    PrimitiveList primitives;
    CountedVector<uint32_t> originals;  // by number, a vertex of the batch

private:
    static constexpr uint32_t none = ~0u;
    // A vertex whose search gets this long goes unwelded, so that no input makes the work quadratic.
    static constexpr int maxProbes = 64;
    using Bits = std::array<uint64_t, 2>;

    uint32_t numberOf(uint32_t vertex, CountedVector<uint32_t>& table) {
        const auto fresh = uint32_t(originals.size());
        const uint64_t hash = hashOf(vertex);
        for (int probe = 0; probe < maxProbes; ++probe) {
            uint32_t& slot = table[(hash + probe) & (table.size() - 1)];
            if (slot == none) slot = fresh;
            if (slot == fresh) break;
            if (areEqual(originals[slot], vertex)) return slot;
        }
        originals.push_back(vertex);
        return fresh;
    }

    uint64_t hashOf(uint32_t vertex) const {
        uint64_t hash = 0;
        for (const Vec4* column : columns)
            for (const uint64_t bits : std::bit_cast<Bits>(column[vertex])) {
                hash = (hash ^ bits ^ bits >> 32) * 0x9e3779b97f4a7c15;
                hash ^= hash >> 32;
            }
        return hash;
    }

    bool areEqual(uint32_t a, uint32_t b) const {
        return std::ranges::all_of(columns, [&](const Vec4* column) {
            return std::bit_cast<Bits>(column[a]) == std::bit_cast<Bits>(column[b]);
        });
    }

    std::vector<const Vec4*> columns;
};

// Each attribute has a buffer to itself, so that a pass reads only those that it uses.
std::unique_ptr<Mesh::Buffers> Mesh::makeBuffers(LegacyState& gl, const VertexBatch& batch, const Welding& welding) {
    auto buffers = std::make_unique<Buffers>();
    VertexArrayObject& arrays = buffers->arrays;
    arrays.enabled = welding.attributes;
    for (int attribute = 0; attribute < attributeCount; ++attribute) {
        if (!hasBit(arrays.enabled, attribute)) continue;
        const int components = batch.componentsOf(attribute);
        CountedVector<float> floats(welding.originals.size() * components);
        for (size_t i = 0; i < welding.originals.size(); ++i)
            std::copy_n(batch.values(attribute)[welding.originals[i]].begin(), components, &floats[i * components]);
        arrays.attributes[attribute] = makeAttributeArray(gl, makeBuffer(gl, floats), {GL_FLOAT, components}, 0, 0);
    }

    CountedVector<uint32_t> indices = welding.primitives.indices;
    buffers->filled = {0, indices.size()};
    if (welding.primitives.hasInnerEdges()) buffers->unfilled = welding.primitives.sortByBoundary(indices);
    const bool isSmall = welding.originals.size() <= UINT16_MAX;
    buffers->indexType = isSmall ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    arrays.indexBuffer =
        isSmall ? makeBuffer(gl, CountedVector<uint16_t>(indices.begin(), indices.end())) : makeBuffer(gl, indices);
    return buffers;
}

// A part is one chunk of the pipeline's, so drawing parts one by one shades no more vertices.
void Mesh::findParts(const VertexBatch& batch) {
    constexpr size_t indicesInPart = size_t(3) * chunkPrimitives;
    const std::span<const uint32_t> indices = batch.primitives.indices;
    const std::span<const Vec4> positions = batch.values(positionAttribute);
    for (size_t first = 0; first < indices.size(); first += indicesInPart) {
        Part part{{first, std::min(indicesInPart, indices.size() - first)}};
        for (const uint32_t index : indices.subspan(first, part.run.count)) part.box.include(positions[index]);
        parts.push_back(part);
    }
}

Mesh::Mesh(LegacyState& gl, const VertexBatch& batch) : mode(batch.primitives.mode) {
    const Welding byAll(batch, batch.attributes()), byPosition(batch, 1 << positionAttribute);
    whole = makeBuffers(gl, batch, byAll);
    if (byPosition.originals.size() * 5 < byAll.originals.size() * 4)
        positionsOnly = makeBuffers(gl, batch, byPosition);
    if (mode == GL_TRIANGLES && batch.componentsOf(positionAttribute) < 4) findParts(batch);
}

void Mesh::draw(LegacyState& gl) {
    settle(gl);
    requireFixedFunction(gl, "a display list of primitives");
    Buffers& buffers = positionsOnly && !needsColor(gl) ? *positionsOnly : *whole;
    const DrawPlan plan = planDraw(gl, buffers.arrays);

    const Frustum frustum(plan.toClip);
    const auto isUnseen = [&](const Part& part) { return frustum.misses(part.box); };
    const bool maySkip = !isUnfilled(gl) && !gl.queries.generatedPrimitives;
    const size_t unseen = maySkip ? std::ranges::count_if(parts, isUnseen) : 0;
    if (unseen > 0 && unseen == parts.size()) return;

    const PlannedDraws draws(gl, plan, buffers.arrays);
    const auto drawRuns = [&](std::span<const IndexRun> runs) { draws.drawRuns(mode, buffers.indexType, 0, runs); };
    if (isUnfilled(gl) && !buffers.unfilled.empty()) return drawRuns(buffers.unfilled);
    if (unseen == 0) return drawRuns({&buffers.filled, 1});
    for (const Part& part : parts)
        if (!isUnseen(part)) drawRuns({&part.run, 1});
}

}  // namespace lanegl::legacy
