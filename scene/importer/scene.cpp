#include "importer/scene.hpp"

#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "importer/animations.hpp"
#include "importer/finishes.hpp"
#include "importer/meshes.hpp"
#include "model/limits.hpp"

namespace lanegl::scene::importer {
namespace {

// Adds them from the root outwards.
NodeTable addNodes(const aiScene& scene, Model& model) {
    NodeTable table{.sources = {scene.mRootNode}};
    for (size_t index = 0; index < table.sources.size(); ++index) {
        const aiNode& source = *table.sources[index];
        ModelNode node{.name = source.mName.C_Str(), .transform = matrixOf(source.mTransformation)};
        for (const aiNode* child : childrenOf(source)) {
            node.children.push_back(table.sources.size());
            table.sources.push_back(child);
        }
        nodeLimit.check(table.sources.size());
        table.named.try_emplace(textOf(source.mName), index);
        model.nodes.push_back(std::move(node));
    }
    return table;
}

// A camera has a node of its own, since it may look along any axis of the one that carries it.
void addCamera(const aiCamera& camera, size_t carrier, Model& model) {
    const double aspect = camera.mAspect > 0 && std::isfinite(camera.mAspect) ? camera.mAspect : 0;
    ModelLens lens{.name = camera.mName.C_Str(),
                   .halfHeight = std::tan(camera.mHorizontalFOV / 2.0) / (aspect > 0 ? aspect : 1),
                   .nearest = camera.mClipPlaneNear,
                   .farthest = camera.mClipPlaneFar};
    if (aspect > 0) lens.aspect = aspect;
    const glm::vec3 eye = vectorOf(camera.mPosition);
    const glm::mat4 view = glm::lookAt(eye, eye + vectorOf(camera.mLookAt), vectorOf(camera.mUp));
    model.nodes[carrier].children.push_back(model.nodes.size());
    model.nodes.push_back({.transform = glm::inverse(view), .intrinsics = lens});
}

}  // namespace

Import convertScene(const aiScene& scene) {
    Import import{.hasLinearColors = isFromBlender(scene)};
    const NodeTable nodes = addNodes(scene, import.model);
    addFinishes(scene, import);
    addMeshes(scene, nodes, import.model);
    for (const aiAnimation* animation : animationsOf(scene))
        import.takes.push_back(takeOf(*animation, nodes, import.model));
    for (const aiCamera* camera : std::span(scene.mCameras, scene.mNumCameras))
        if (const std::optional<size_t> node = nodes.find(camera->mName)) addCamera(*camera, *node, import.model);
    return import;
}

void setUpAxis(Model& model, int axis, bool isNegative) {
    if (axis < 0 || axis > 2) return;
    model.isZUp = axis == 2;
    glm::dvec3 up(0);
    up[axis] = isNegative ? -1 : 1;
    model.nodes[0].transform = glm::mat4_cast(glm::dquat(up, glm::dvec3(0, !model.isZUp, model.isZUp)));
}

}  // namespace lanegl::scene::importer
