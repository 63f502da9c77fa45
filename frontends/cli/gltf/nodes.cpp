#include "cli/gltf/nodes.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "cli/gltf/vectors.hpp"
#include "cli/model/hierarchy.hpp"

namespace lanegl::cli::gltf {
namespace {

std::vector<size_t> readNodeList(const Json& json, size_t nodes) {
    std::vector<size_t> list;
    for (const Json& item : json.items()) list.push_back(item.index(nodes, "nodes"));
    return list;
}

Skin readSkin(const Json& json, Data& data, size_t nodes) {
    Skin skin{.joints = readNodeList(json["joints"], nodes)};
    if (const Json reference = json["inverseBindMatrices"]) {
        skin.inverseBindMatrices = data.matrices(reference);
        if (skin.inverseBindMatrices.size() < skin.joints.size()) reference.fail("must have a matrix for each joint");
    }
    skin.inverseBindMatrices.resize(skin.joints.size(), glm::mat4(1));
    return skin;
}

glm::dmat4 readTransform(const Json& json) {
    const glm::dmat4 identity(1);
    if (const Json matrix = json["matrix"]) return readVector(matrix, identity);
    const glm::dvec4 xyzw = readVector(json["rotation"], glm::dvec4(0, 0, 0, 1));
    const glm::dquat rotation = glm::normalize(glm::dquat(xyzw.w, xyzw.x, xyzw.y, xyzw.z));
    return glm::translate(identity, readVector(json["translation"], glm::dvec3(0))) * glm::mat4_cast(rotation) *
           glm::scale(identity, readVector(json["scale"], glm::dvec3(1)));
}

Node readNode(const Json& json, const std::vector<Json>& meshes, size_t nodes, size_t skins) {
    Node node{.transform = readTransform(json), .children = readNodeList(json["children"], nodes)};
    if (const Json skin = json["skin"]) node.skin = skin.index(skins, "skins");
    if (const Json mesh = json["mesh"]) {
        node.mesh = mesh.index(meshes.size(), "meshes");
        for (const Json& weight : (json["weights"] ? json : meshes[*node.mesh])["weights"].items())
            node.morphWeights.push_back(weight.single());
    }
    return node;
}

}  // namespace

void readNodes(const Json& document, Data& data, Model& model) {
    const std::vector<Json> nodes = document["nodes"].items();
    const std::vector<Json> meshes = document["meshes"].items();
    for (const Json& json : document["skins"].items()) model.skins.push_back(readSkin(json, data, nodes.size()));
    for (const Json& json : nodes) model.nodes.push_back(readNode(json, meshes, nodes.size(), model.skins.size()));

    const std::vector<Json> scenes = document["scenes"].items();
    const Json chosen = document["scene"];
    if (chosen || !scenes.empty())
        model.roots = readNodeList(scenes[chosen ? chosen.index(scenes.size(), "scenes") : 0]["nodes"], nodes.size());
    else
        model.roots = nodesWithoutParent(model.nodes);
}

}  // namespace lanegl::cli::gltf
