// The edges of a primitive's triangles. Corners in one place are one, so seams and unshared vertices do not count.
#pragma once

#include "model/array.hpp"
#include "pose/scene.hpp"

namespace lanegl::scene {

class MeshEdges {
public:
    struct Segment {
        glm::vec3 from, to;
    };

    // The faces' angles are measured after `placement`.
    MeshEdges(std::span<const SharedBytes> buffers, const MeshPrimitive& primitive, const glm::dmat3& placement);

    Array<Segment> all() const;
    // Creases of over 30 degrees, borders, and the outline that an eye sees. With w = 0, it is infinitely far.
    Array<Segment> features(const glm::dvec4& eye) const;

private:
    struct Edge {
        uint32_t from, to;
        uint32_t left, right;  // the third corners of its two faces, or `sharp` if it always shows
    };
    static constexpr uint32_t sharp = UINT32_MAX;

    template <class Test>
    Array<Segment> select(Test isShown) const;

    Array<glm::vec3> positions;
    std::vector<std::vector<Edge>> blocks;
};

}  // namespace lanegl::scene
