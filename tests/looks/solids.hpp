// Boxes, and cameras from which their pictures can be worked out by hand.
#pragma once

#include <algorithm>
#include <glm/vec3.hpp>

#include "model_files/models.hpp"

namespace lanegl::scene::test {

inline constexpr Rgba8 white{255, 255, 255, 255};

// Twelve triangles that share no vertex and face outwards.
inline std::vector<float> boxCorners(glm::vec3 low, glm::vec3 high) {
    std::vector<float> corners;
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2, isHigh = face % 2;
        for (const int corner : {0, 1, 3, 0, 3, 2}) {
            glm::vec3 point = isHigh ? high : low;
            const int u = (axis + 2 - isHigh) % 3, v = (axis + 1 + isHigh) % 3;
            point[u] = corner & 1 ? high[u] : low[u];
            point[v] = corner & 2 ? high[v] : low[v];
            corners.insert(corners.end(), {point.x, point.y, point.z});
        }
    }
    return corners;
}

inline NodeId addBox(Scene& scene, glm::vec3 low, glm::vec3 high, MeshArrays mesh = {}) {
    const std::vector<float> corners = boxCorners(low, high);
    std::vector<uint32_t> faces(corners.size() / 3);
    std::ranges::generate(faces, [next = 0U]() mutable { return next++; });
    mesh.positions = corners;
    mesh.faces = faces;
    return scene.add(mesh);
}

// Down the y axis without perspective, over white. The point (x, z) is at pixel (64 + 16 x, 64 + 16 z).
inline RenderOptions topView() {
    return {.size = Size{128, 128},
            .camera = LookAt{.eye = {0, 4, 0}, .target = {0, 0, 0}, .fov = 90, .orthographic = true},
            .background = white};
}

inline bool haveSamePixels(const Frame& a, const Frame& b) {
    return std::ranges::equal(a.color.values(), b.color.values());
}

}  // namespace lanegl::scene::test
