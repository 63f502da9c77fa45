#include "legacy/primitives.hpp"

#include <algorithm>
#include <initializer_list>

namespace lanegl::legacy {
namespace {

// So that nothing can fail with a primitive half made.
template <class T>
void makeRoom(CountedVector<T>& list, size_t total) {
    if (total > list.capacity()) list.reserve(std::max(total, 2 * list.capacity()));
}

}  // namespace

void PrimitiveList::append(GLenum drawnAs, uint32_t first, uint32_t count) {
    makeRoom(indices, indices.size() + size_t(3) * count);
    if (drawnAs >= GL_QUADS) makeRoom(boundaryEdges, indices.size() / 3 + count);
    mode = listModeOf(drawnAs);

    const auto add = [&](std::initializer_list<uint32_t> corners) {
        for (const uint32_t corner : corners) indices.push_back(first + corner);
    };
    const auto addPart = [&](uint32_t a, uint32_t b, uint32_t c, uint8_t edges) {
        boundaryEdges.resize(indices.size() / 3, allEdges);
        boundaryEdges.push_back(edges);
        add({a, b, c});
    };
    const auto addQuad = [&](uint32_t a, uint32_t b, uint32_t c, uint32_t provoking) {
        addPart(a, b, provoking, 0b101);
        addPart(b, c, provoking, 0b011);
    };
    // Calls make(i) with the first vertex of each primitive.
    const auto forEach = [&](uint32_t corners, uint32_t step, const auto& make) {
        for (uint32_t i = 0; count >= corners && i <= count - corners; i += step) make(i);
    };
    switch (drawnAs) {
        case GL_POINTS: return forEach(1, 1, [&](uint32_t i) { add({i}); });
        case GL_LINES: return forEach(2, 2, [&](uint32_t i) { add({i, i + 1}); });
        case GL_LINE_STRIP:
        case GL_LINE_LOOP:
            forEach(2, 1, [&](uint32_t i) { add({i, i + 1}); });
            if (drawnAs == GL_LINE_LOOP && count >= 2) add({count - 1, 0});
            return;
        case GL_TRIANGLES: return forEach(3, 3, [&](uint32_t i) { add({i, i + 1, i + 2}); });
        case GL_TRIANGLE_STRIP: return forEach(3, 1, [&](uint32_t i) { add({i + i % 2, i + 1 - i % 2, i + 2}); });
        case GL_TRIANGLE_FAN: return forEach(3, 1, [&](uint32_t i) { add({0, i + 1, i + 2}); });
        case GL_QUADS: return forEach(4, 4, [&](uint32_t i) { addQuad(i, i + 1, i + 2, i + 3); });
        case GL_QUAD_STRIP: return forEach(4, 2, [&](uint32_t i) { addQuad(i + 2, i, i + 1, i + 3); });
        default:  // a polygon's first vertex provokes
            return forEach(3, 1, [&](uint32_t i) {
                addPart(i + 1, i + 2, 0, 0b001 | (i + 3 == count ? 0b010 : 0) | (i == 0 ? 0b100 : 0));
            });
    }
}

void PrimitiveList::clear() {
    indices.clear();
    boundaryEdges.clear();
}

std::vector<IndexRun> PrimitiveList::sortByBoundary(CountedVector<uint32_t>& sorted) const {
    std::vector<IndexRun> runs;
    for (const uint8_t edges : {0b101, 0b001, 0b011, 0b111}) {
        const size_t first = sorted.size();
        for (size_t i = 0; i < indices.size() / 3; ++i)
            if ((i < boundaryEdges.size() ? boundaryEdges[i] : allEdges) == edges)
                for (size_t corner = 0; corner < 3; ++corner) sorted.push_back(indices[3 * i + corner]);
        if (sorted.size() > first) runs.push_back({first, sorted.size() - first, edges});
    }
    return runs;
}

}  // namespace lanegl::legacy
