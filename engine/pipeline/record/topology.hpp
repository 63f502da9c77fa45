// How each drawing mode makes primitives from a run of vertices.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/gl.hpp"
#include "kernels/setup/primitive.hpp"

namespace lanegl {

// The vertices around a primitive. Only a geometry shader sees them, as further corners.
enum class Adjacency : uint8_t { None, Skipped, Kept };

struct Topology {
    GLenum mode;
    PrimitiveKind kind;
    uint32_t step;  // from the first vertex of one primitive to that of the next
    bool firstVertexProvokes = false;
    Adjacency adjacency = Adjacency::None;
    uint8_t shortestRun = uint8_t(kind) * (adjacency == Adjacency::None ? 1 : 2);

    constexpr uint32_t corners() const { return adjacency == Adjacency::Kept ? shortestRun : uint32_t(kind); }
    constexpr bool isList() const { return step == corners(); }
    // Whether a stretch of primitives has all of a stretch of the run as its vertices, and no others.
    constexpr bool isLocal() const {
        return mode != GL_LINE_LOOP && mode != GL_TRIANGLE_FAN && adjacency == Adjacency::None;
    }
    // How far a primitive may reach into the vertices of its neighbours, beyond the shortest run.
    constexpr uint32_t overreach() const { return mode == GL_TRIANGLE_STRIP_ADJACENCY_EXT ? step : 0; }

    constexpr uint32_t primitiveCount(uint32_t vertices) const {
        if (vertices < shortestRun) return 0;
        return mode == GL_LINE_LOOP ? vertices : (vertices - shortestRun) / step + 1;
    }

    // Where in a run of `vertices` a corner is. The provoking vertex is the first corner or the last.
    constexpr uint32_t position(uint32_t primitive, uint32_t corner, uint32_t vertices) const {
        if (firstVertexProvokes && (mode == GL_TRIANGLE_FAN || primitive % 2 == 1)) corner = (corner + 1) % 3;
        if (adjacency != Adjacency::None) return positionWithAdjacency(primitive, corner, vertices);
        if (mode == GL_TRIANGLE_FAN && corner == 0) return 0;
        if (mode == GL_TRIANGLE_STRIP && corner < 2) return primitive + (corner ^ (primitive & 1));
        const uint32_t position = primitive * step + corner;
        return position == vertices ? 0 : position;
    }

    // OpenGL 3.3 core, section 2.6.1 and table 2.4.
    constexpr uint32_t positionWithAdjacency(uint32_t primitive, uint32_t corner, uint32_t vertices) const {
        if (adjacency == Adjacency::Skipped) corner = kind == PrimitiveKind::Line ? corner + 1 : 2 * corner;
        const uint32_t first = primitive * step;
        if (mode != GL_TRIANGLE_STRIP_ADJACENCY_EXT) return first + corner;
        const uint32_t behind = primitive == 0 ? 1 : first - 2, beside = first + 3;
        const uint32_t ahead = primitive + 1 == primitiveCount(vertices) ? first + 5 : first + 6;
        return (primitive % 2 == 0 ? std::array{first, behind, first + 2, ahead, first + 4, beside}
                                   : std::array{first + 2, behind, first, beside, first + 4, ahead})[corner];
    }
};

// By mode. The numbers that no mode has go to those whose corners depend on which vertex provokes. The last four are
// for a geometry shader.
inline constexpr std::array<Topology, 18> topologies = {{
    {GL_POINTS, PrimitiveKind::Point, 1},
    {GL_LINES, PrimitiveKind::Line, 2},
    {GL_LINE_LOOP, PrimitiveKind::Line, 1},
    {GL_LINE_STRIP, PrimitiveKind::Line, 1},
    {GL_TRIANGLES, PrimitiveKind::Triangle, 3},
    {GL_TRIANGLE_STRIP, PrimitiveKind::Triangle, 1},
    {GL_TRIANGLE_FAN, PrimitiveKind::Triangle, 1},
    {GL_TRIANGLE_STRIP, PrimitiveKind::Triangle, 1, true},
    {GL_TRIANGLE_FAN, PrimitiveKind::Triangle, 1, true},
    {GL_TRIANGLE_STRIP_ADJACENCY_EXT, PrimitiveKind::Triangle, 2, true, Adjacency::Skipped},
    {GL_LINES_ADJACENCY_EXT, PrimitiveKind::Line, 4, false, Adjacency::Skipped},
    {GL_LINE_STRIP_ADJACENCY_EXT, PrimitiveKind::Line, 1, false, Adjacency::Skipped},
    {GL_TRIANGLES_ADJACENCY_EXT, PrimitiveKind::Triangle, 6, false, Adjacency::Skipped},
    {GL_TRIANGLE_STRIP_ADJACENCY_EXT, PrimitiveKind::Triangle, 2, false, Adjacency::Skipped},
    {GL_LINES_ADJACENCY_EXT, PrimitiveKind::Line, 4, false, Adjacency::Kept},
    {GL_LINE_STRIP_ADJACENCY_EXT, PrimitiveKind::Line, 1, false, Adjacency::Kept},
    {GL_TRIANGLES_ADJACENCY_EXT, PrimitiveKind::Triangle, 6, false, Adjacency::Kept},
    {GL_TRIANGLE_STRIP_ADJACENCY_EXT, PrimitiveKind::Triangle, 2, false, Adjacency::Kept},
}};
inline constexpr size_t topologiesWithoutAdjacency = 9;

constexpr bool isAdjacencyMode(GLenum mode) {
    return mode >= GL_LINES_ADJACENCY_EXT && mode <= GL_TRIANGLE_STRIP_ADJACENCY_EXT;
}

inline const Topology& topologyOf(GLenum mode, bool firstVertexProvokes, bool hasGeometryShader = false) {
    if (!isAdjacencyMode(mode)) return topologies[firstVertexProvokes && mode >= GL_TRIANGLE_STRIP ? mode + 2 : mode];
    if (hasGeometryShader) return topologies[mode + 4];
    return topologies[firstVertexProvokes && mode == GL_TRIANGLE_STRIP_ADJACENCY_EXT ? mode - 4 : mode];
}

inline size_t numberOf(const Topology& topology) { return &topology - topologies.data(); }

}  // namespace lanegl
