#include "legacy/vertex_batch.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace lanegl::legacy {
namespace {

// Beyond it, the memory goes back to the budget between batches.
constexpr uint32_t verticesKept = 1 << 16;

}  // namespace

void VertexBatch::addAttribute(int attribute, const Vec4& value) {
    if (hasBit(varying, attribute)) return;
    columns[attribute].assign(count, value);
    varying |= 1u << attribute;
}

int VertexBatch::componentsOf(int attribute) const {
    int components = 2;
    for (const Vec4& value : values(attribute))
        components = std::max(components, value[3] != 1 ? 4 : value[2] != 0 ? 3 : 2);
    return components;
}

void VertexBatch::begin(GLenum mode) {
    openMode = mode;
    firstOpenVertex = count;
}

void VertexBatch::addVertex(const Vec4& position, const AttributeValues& others) {
    if (count == maxVertices) throw OverBudget();
    for (uint32_t rest = varying; rest != 0; rest &= rest - 1) {
        const int attribute = std::countr_zero(rest);
        CountedVector<Vec4>& column = columns[attribute];
        if (column.size() == count) column.resize(size_t(2) * count + 16);
        column[count] = attribute == positionAttribute ? position : others[attribute];
    }
    ++count;
}

void VertexBatch::end() {
    primitives.append(*std::exchange(openMode, std::nullopt), firstOpenVertex, count - firstOpenVertex);
}

void VertexBatch::clear() {
    if (count > verticesKept) {
        columns = {};
        primitives = {};
    }
    primitives.clear();
    varying = 1 << positionAttribute;
    count = firstOpenVertex = 0;
}

}  // namespace lanegl::legacy
