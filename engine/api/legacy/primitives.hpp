// Turns the ten modes of glBegin into lists of points, lines or triangles, which can be joined.
#pragma once

#include <cstdint>
#include <vector>

#include "kernels/desktop_gl.hpp"
#include "legacy/counted.hpp"

namespace lanegl::legacy {

inline constexpr uint8_t allEdges = 7;

// A stretch of indices that is one draw.
struct IndexRun {
    size_t first, count;
    uint8_t boundaryEdges = allEdges;
};

// GL_POINTS, GL_LINES or GL_TRIANGLES.
constexpr GLenum listModeOf(GLenum mode) {
    return mode == GL_POINTS ? GL_POINTS : mode <= GL_LINE_STRIP ? GL_LINES : GL_TRIANGLES;
}

// The provoking vertex of each is its last.
struct PrimitiveList {
    // The vertices are numbered from `first`. The mode must have the list mode of those before it.
    void append(GLenum drawnAs, uint32_t first, uint32_t count);
    void clear();

    bool hasInnerEdges() const { return !boundaryEdges.empty(); }
    // For a polygon mode, since a draw's triangles all have the same boundary edges: appends the indices, sorted.
    std::vector<IndexRun> sortByBoundary(CountedVector<uint32_t>& sorted) const;

    GLenum mode = GL_POINTS;
    CountedVector<uint32_t> indices;
    // As in RasterState, for each triangle up to the last that is only a part of its polygon.
    CountedVector<uint8_t> boundaryEdges;
};

}  // namespace lanegl::legacy
