// Generated meshes and images, the same on every run.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "frames/picture.hpp"

namespace lanegl::frames {

using glm::vec2, glm::vec3, glm::vec4;

struct Vertex {
    vec3 position, normal;
    vec2 uv;
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices;
};

// A rippled torus of radius 1 about the z axis: `segments` rows of `sides` quads, in counter-clockwise triangles.
Mesh ring(int segments, int sides, float thickness = 0.35f);

// The indices of the same ring as one strip for each row, with restarts between.
std::vector<uint32_t> ringStrips(int segments, int sides);

// A square of side 2 that faces +z.
Mesh card();

// Centres within a box about the origin, with sizes in w.
std::vector<vec4> scatter(int count, vec3 reach, float meanSize);

// Coloured squares with a fine grain. Alpha holds a disc in each, with a soft edge.
Picture quilt(Size size);

}  // namespace lanegl::frames
