#include "api/loaded_model.hpp"

#include <algorithm>

#include "formats/readers.hpp"
#include "model/animation.hpp"
#include "model/hierarchy.hpp"
#include "model/recoloring.hpp"
#include "pose/camera.hpp"
#include "pose/smoothing.hpp"
#include "pose/strays.hpp"
#include "pose/twins.hpp"

namespace lanegl::scene {
namespace {

// With the colour and the normals that the options ask for.
Model readStyled(Source& source) {
    const std::optional<double> angle = source.options.smoothAngle;
    const std::optional<Rgba8> color = source.options.color;
    if (color) source.options.readsImages = false;
    Model model = readModel(source);
    if (color) recolor(model, *color);
    if (angle) smoothModel(model, *angle);
    return model;
}

// The caller's transform must not replace the one that a reader measures its vertices from.
Model withRoot(Model model, const std::string& name) {
    if (model.hasHierarchy) {
        model.nodes.push_back({.children = std::exchange(model.roots, {model.nodes.size()})});
    } else {
        ModelNode& only = model.nodes[0];
        only.instances = {std::exchange(only.transform, glm::dmat4(1))};
    }
    model.nodes.back().name = name;
    return model;
}

std::vector<float> floatsIn(const SharedBytes& bytes) {
    const std::span values(reinterpret_cast<const float*>(bytes.data()), bytes.size() / sizeof(float));
    return {values.begin(), values.end()};
}

}  // namespace

LoadedModel::LoadedModel(Model given, std::string rootName, NodeId firstNode)
    : name(std::move(rootName)), firstNode(firstNode), model(withRoot(std::move(given), name)) {
    if (model.nodes.size() > UINT32_MAX - firstNode) throw Error("the scene has run out of ids for nodes");
}

LoadedModel::LoadedModel(std::unique_ptr<Source> from, std::string rootName, NodeId firstNode)
    : LoadedModel(readStyled(*from), std::move(rootName), firstNode) {
    if (model.hasUnreadNodes || (!model.clips.empty() && model.animation.channels.empty())) source = std::move(from);
}

// What a picture does not need may be missing or damaged, so it is read only when a change may show it. The files'
// bytes have been kept.
void LoadedModel::readUnseen() {
    if (!source) return;
    source->options.readsUnseen = true;
    Model whole = withRoot(readStyled(*source), name);
    for (size_t i = 0; i < whole.nodes.size(); ++i) {
        whole.nodes[i].transform = model.nodes[i].transform;
        whole.nodes[i].isVisible = model.nodes[i].isVisible;
    }
    for (auto& [node, target] : reshaped) {
        const Reshaped old = std::exchange(target, detachMesh(whole, node - firstNode));
        reshape(whole, target, floatsIn(model.buffers[old.positions]),
                old.hasOwnNormals ? floatsIn(model.buffers[old.normals]) : std::vector<float>());
    }
    model = std::move(whole);
    source.reset();
    surveys.clear();
    pose.reset();
}

void LoadedModel::listNodes(std::vector<Node>& nodes) const {
    std::vector<size_t> reached = descendants(model.nodes, model.roots);
    std::vector<NodeId> parents(model.nodes.size());
    for (const size_t index : reached)
        for (const size_t child : model.nodes[index].children) parents[child] = firstNode + NodeId(index);
    std::ranges::sort(reached);
    for (const size_t index : reached)
        nodes.push_back(
            {firstNode + NodeId(index), parents[index], model.nodes[index].name, bool(model.nodes[index].mesh)});
}

void LoadedModel::setTransform(NodeId node, const glm::dmat4& transform) {
    if (model.hasUnreadNodes && node != root()) readUnseen();
    model.nodes[node - firstNode].transform = transform;
    pose.reset();
}

void LoadedModel::setVisible(NodeId node, bool isVisible) {
    if (model.hasUnreadNodes && node != root() && isVisible) readUnseen();
    model.nodes[node - firstNode].isVisible = isVisible;
    pose.reset();
}

size_t LoadedModel::meshOf(NodeId node) {
    if (model.hasUnreadNodes && !model.nodes[node - firstNode].mesh) readUnseen();
    const std::optional<size_t> mesh = model.nodes[node - firstNode].mesh;
    require(mesh.has_value(), "node {} has no mesh of its own", node);
    return *mesh;
}

std::vector<float> LoadedModel::vertices(NodeId node) {
    const size_t mesh = meshOf(node);
    std::vector<float> values = positionsOf(model, model.meshes[mesh]);
    if (model.hasHierarchy || model.nodes[0].instances.empty()) return values;
    const glm::dvec3 origin = model.nodes[0].instances[0][3];
    for (size_t i = 0; i < values.size(); ++i) values[i] = float(values[i] + origin[int(i % 3)]);
    return values;
}

void LoadedModel::setVertices(NodeId node, std::span<const float> positions, std::span<const float> normals) {
    const size_t mesh = meshOf(node);
    const size_t count = vertexCountOf(model.meshes[mesh]);
    require(positions.size() == 3 * count && (normals.empty() || normals.size() == 3 * count),
            "node {} has {} vertices, and its positions and normals need 3 values for each", node, count);
    if (!reshaped.contains(node)) reshaped[node] = detachMesh(model, node - firstNode);
    Reshaped& target = reshaped[node];
    reshape(model, target, {positions.begin(), positions.end()}, normals);
    if (!model.hasHierarchy) model.nodes[0].instances.clear();
    for (const MeshPrimitive& primitive : model.meshes[target.mesh].primitives) surveys.erase(&primitive);
    pose.reset();
}

bool LoadedModel::hasMeshesAndAnimations() const {
    const auto hasMesh = [](const ModelNode& node) { return node.mesh.has_value(); };
    return !model.clips.empty() && (model.hasUnreadNodes || std::ranges::any_of(model.nodes, hasMesh));
}

void LoadedModel::loadAnimation() {
    if (!model.clips.empty()) readUnseen();
}

void LoadedModel::setTime(double seconds) {
    if (model.animation.channels.empty()) return;
    animate(model, seconds);
    pose.reset();
}

const std::shared_ptr<const PosedScene>& LoadedModel::posed() {
    if (pose) return pose;
    PosedScene scene = poseModel(model, firstNode, surveys);
    separateBlendedTwins(scene);
    findStrayPoints(scene);
    box = boundsOf(scene);
    return pose = std::make_shared<const PosedScene>(std::move(scene));
}

}  // namespace lanegl::scene
