#include "pose/stretches.hpp"

#include <cmath>
#include <glm/matrix.hpp>

#include "model/hierarchy.hpp"

namespace lanegl::scene {
namespace {

// Its determinant is 1, so it does if it is a rotation.
bool keepsAngles(const glm::dmat3& matrix) {
    const glm::dmat3 error = glm::transpose(matrix) * matrix - glm::dmat3(1);
    return glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) < 1e-3;
}

struct Copies {
    void add(const glm::dmat3& placement) {
        const double determinant = glm::determinant(placement);
        if (!std::isnormal(determinant)) return;
        const glm::dmat3 stretch = placement / std::cbrt(determinant);
        if (!first) first = stretch;
        areAlike = areAlike && keepsAngles(stretch * glm::inverse(*first));
    }

    std::optional<glm::dmat3> first;
    bool areAlike = true;
};

}  // namespace

std::vector<std::optional<glm::dmat3>> stretchesOfMeshes(const Model& model) {
    const std::vector<glm::dmat4> world = worldTransforms(model.nodes);
    std::vector<Copies> meshes(model.meshes.size());
    for (const size_t index : visibleNodes(model)) {
        const ModelNode& node = model.nodes[index];
        if (!node.mesh) continue;
        const glm::dmat3 placement = node.skin ? glm::dmat3(1) : glm::dmat3(world[index]);  // joints place a skin
        if (node.instances.empty()) meshes[*node.mesh].add(placement);
        for (const glm::dmat4& instance : node.instances) meshes[*node.mesh].add(placement * glm::dmat3(instance));
    }
    std::vector<std::optional<glm::dmat3>> stretches;
    stretches.reserve(meshes.size());
    for (const auto& [first, areAlike] : meshes)
        stretches.push_back(first && areAlike && !keepsAngles(*first) ? first : std::nullopt);
    return stretches;
}

}  // namespace lanegl::scene
