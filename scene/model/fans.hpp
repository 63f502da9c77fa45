// The triangles that meet at a point, and which of them are one smooth surface there.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <vector>

namespace lanegl::scene {

// The cosine between faces that lie back to back. They are not quite opposite if a bent quad is cut in two ways.
inline constexpr float foldedCosine = -0.98f;

// It can be filled again and again without allocating.
class Fan {
public:
    struct Corner {
        uint32_t number;          // the caller's
        uint32_t previous, next;  // the points of the triangle's other two corners
        glm::vec3 normal;         // of the triangle
    };

    // Puts the corners in order, and joins each to the flattest neighbour across its edge, if the cosine between them
    // is above `leastCosine`. Says whether any neighbour was too sharp.
    bool split(float leastCosine);
    // The corner that stands for all those that this one is joined to.
    uint32_t sectorOf(size_t corner);

    std::vector<Corner> corners;

private:
    std::vector<uint32_t> parents;
};

}  // namespace lanegl::scene
