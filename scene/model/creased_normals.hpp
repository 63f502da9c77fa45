#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <span>

#include "model/array.hpp"

namespace lanegl::scene {

// A vertex is copied for each normal that its triangles need of it, and one that no triangle uses is left out. The
// copies are in the order of their sources.
struct CreasedVertices {
    Array<uint32_t> sources;
    Array<glm::vec3> normals;  // zero for a triangle without area
    Array<uint32_t> groups;    // those that share a normal at one point have the same: the index of one of them
};

// Shades as one surface the triangles that share an edge and meet there at less than `angle`, in radians. `points` is
// from weldPositions(). The triangles are changed to name the new vertices.
CreasedVertices creaseVertices(std::span<const glm::vec3> positions, std::span<const uint32_t> points,
                               std::span<uint32_t> triangles, double angle);

}  // namespace lanegl::scene
