// 3MF and OFF colour faces one by one, which assimp 5.2 leaves out.
#pragma once

#include <glm/vec2.hpp>

#include "model/model.hpp"

namespace lanegl::scene::importer {

struct TrianglePaint {
    enum class Kind { Plain, Colors, Coordinates };

    size_t finish = 0;
    Kind kind = Kind::Plain;
    std::array<glm::vec3, 3> corners{};  // their sRGB colours, or their texture coordinates
};

// Replaces the mesh's triangles, for each of which there is a paint, by a primitive for each finish and kind.
void paintTriangles(Model& model, Mesh& mesh, std::span<const TrianglePaint> paints);

}  // namespace lanegl::scene::importer
