#include "formats/gltf/nodes.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "formats/gltf/animation.hpp"
#include "formats/gltf/choice.hpp"
#include "formats/gltf/lights.hpp"
#include "formats/gltf/named.hpp"
#include "formats/gltf/vectors.hpp"
#include "model/accessors.hpp"
#include "model/animation.hpp"
#include "model/hierarchy.hpp"

namespace lanegl::scene::gltf {
namespace {

std::vector<size_t> readNodeList(const Json& json, size_t nodes) {
    std::vector<size_t> list;
    for (const Json& item : json.items()) list.push_back(item.index(nodes, "nodes"));
    return list;
}

Skin readSkin(const Json& json, Data& data, size_t nodes) {
    Skin skin{.joints = readNodeList(json["joints"], nodes)};
    if (const Json reference = json["inverseBindMatrices"]) {
        skin.inverseBindMatrices = data.matrices(reference, skin.joints.size());
        if (skin.inverseBindMatrices.size() < skin.joints.size()) reference.fail("must have a matrix for each joint");
    }
    skin.inverseBindMatrices.resize(skin.joints.size(), glm::mat4(1));
    return skin;
}

Trs decompose(const glm::dmat4& matrix) {
    Trs trs{.translation = matrix[3]};
    glm::dmat3 axes(matrix);
    const double handedness = glm::determinant(axes);
    for (int axis = 0; axis < 3; ++axis) {
        trs.scale[axis] = glm::length(axes[axis]) * (axis == 0 && handedness < 0 ? -1 : 1);
        axes[axis] /= trs.scale[axis];
    }
    const glm::dquat turn = glm::quat_cast(axes);
    if (handedness != 0) trs.rotation = {turn.x, turn.y, turn.z, turn.w};
    return trs;
}

Trs readTrs(const Json& json) {
    // glTF forbids a matrix on an animated node, but exporters write one.
    const Trs trs = json["matrix"] ? decompose(readVector(json["matrix"], glm::dmat4(1))) : Trs();
    return {readVector(json["translation"], trs.translation), readVector(json["rotation"], trs.rotation),
            readVector(json["scale"], trs.scale)};
}

glm::dmat4 readTransform(const Json& json) {
    return json["matrix"] ? readVector(json["matrix"], glm::dmat4(1)) : readTrs(json).matrix();
}

Animation readAnimation(const Json& document, std::span<const Json> nodes, Data& data, const LoadOptions& options,
                        std::vector<std::string>& warnings) {
    Animation animation{.channels = readChannels(document, data, options, warnings)};
    for (const Channel& channel : animation.channels)
        if (channel.property <= Channel::Property::Scale && !animation.restPoses.contains(channel.node))
            animation.restPoses[channel.node] = readTrs(nodes[channel.node]);
    return animation;
}

// EXT_mesh_gpu_instancing.
std::vector<glm::dmat4> readInstances(const Json& attributes, Data& data, const Model& model, Budget& budget) {
    std::vector<Trs> instances;
    for (const auto& [name, reference] : attributes.members()) {
        const Accessor accessor = data.vectors(reference);
        if (instances.empty()) {
            budget.spend(accessor.count);
            instances.resize(accessor.count);
        }
        if (accessor.count != instances.size())
            reference.fail(fmt::format("must have {} elements, like the others", instances.size()));
    }
    const auto fill = [&]<class Vector>(const Json& reference, Vector Trs::* member) {
        if (!reference) return;
        const Accessor accessor = data.vectors(reference);
        if (accessor.size != Vector::length()) reference.fail(fmt::format("must have {} components", Vector::length()));
        const std::vector<glm::vec4> values = decodeVectors(model.buffers, accessor);
        for (size_t i = 0; i < values.size(); ++i) instances[i].*member = Vector(values[i]);
    };
    fill(attributes["TRANSLATION"], &Trs::translation);
    fill(attributes["ROTATION"], &Trs::rotation);
    fill(attributes["SCALE"], &Trs::scale);
    std::vector<glm::dmat4> matrices(instances.size());
    std::ranges::transform(instances, matrices.begin(), &Trs::matrix);
    return matrices;
}

ModelLens readIntrinsics(const Json& json) {
    constexpr std::string_view types[] = {"perspective", "orthographic"};
    const std::string_view type = choose(json["type"], types);
    const Json shape = json[type];
    ModelLens intrinsics{.name = std::string(json["name"].text("")), .orthographic = type == "orthographic"};
    intrinsics.halfHeight = intrinsics.orthographic ? shape["ymag"].number() : std::tan(shape["yfov"].number() / 2);
    const double aspect = intrinsics.orthographic ? std::abs(shape["xmag"].number(0) / intrinsics.halfHeight)
                                                  : shape["aspectRatio"].number(0);
    if (aspect > 0 && std::isfinite(aspect)) intrinsics.aspect = aspect;
    intrinsics.nearest = shape["znear"].number();
    intrinsics.farthest = shape["zfar"].number(intrinsics.farthest);
    return intrinsics;
}

std::vector<size_t> readRoots(const Json& document, const std::vector<ModelNode>& nodes) {
    const std::vector<Json> scenes = document["scenes"].items();
    const Json chosen = document["scene"];
    if (!chosen && scenes.empty()) return nodesWithoutParent(nodes);
    return readNodeList(scenes[chosen ? chosen.index(scenes.size(), "scenes") : 0]["nodes"], nodes.size());
}

// Reads what a node draws.
class MeshPlacer {
public:
    MeshPlacer(const Json& document, Data& data, Model& model)
        : meshes(document["meshes"].items()), skins(document["skins"].items()), data(data), model(model) {}

    void place(const Json& json, ModelNode& node) {
        if (const Json attributes = json["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]) {
            const auto members = attributes.members();
            if (!members.empty() && data.isEmpty(members[0].second)) return;
            node.instances = readInstances(attributes, data, model, instances);
        }
        node.mesh = json["mesh"].index(meshes.size(), "meshes");
        if (node.morphWeights.empty())  // or else they are animated
            for (const Json& weight : (json["weights"] ? json : meshes[*node.mesh])["weights"].items())
                node.morphWeights.push_back(weight.single());
        if (node.name.empty()) node.name = nameOf(meshes[*node.mesh]);
        if (const Json skin = json["skin"]) node.skin = useSkin(skin.index(skins.size(), "skins"));
    }

private:
    size_t useSkin(size_t index) {
        const auto [place, isNew] = skinPlaces.try_emplace(index, model.skins.size());
        if (isNew) model.skins.push_back(readSkin(skins[index], data, model.nodes.size()));
        return place->second;
    }

    std::vector<Json> meshes;
    std::vector<Json> skins;
    Data& data;
    Model& model;
    std::map<size_t, size_t> skinPlaces;  // from an index of `skins` to one of the model's
    Budget instances = instanceLimit;
};

}  // namespace

void readNodes(const Json& document, Data& data, const ReadOptions& options, Model& model) {
    const std::vector<Json> nodes = document["nodes"].items();
    const std::vector<Json> cameras = document["cameras"].items();
    const std::vector<Json> lights = document["extensions"]["KHR_lights_punctual"]["lights"].items();
    model.hasHierarchy = true;
    for (const Json& json : nodes) {
        ModelNode node{.name = nameOf(json),
                       .transform = readTransform(json),
                       .children = readNodeList(json["children"], nodes.size()),
                       .isVisible = json["extensions"]["KHR_node_visibility"]["visible"].boolean(true)};
        if (const Json camera = json["camera"])
            node.intrinsics = readIntrinsics(cameras[camera.index(cameras.size(), "cameras")]);
        model.nodes.push_back(std::move(node));
    }
    model.roots = readRoots(document, model.nodes);
    const bool isPosed = options.time || options.animation;
    readClips(document, data, isPosed || options.readsUnseen, model);
    if (isPosed || options.readsUnseen) model.animation = readAnimation(document, nodes, data, options, model.warnings);
    if (isPosed) animate(model, options.time.value_or(0));

    const std::vector<glm::dmat4> world = worldTransforms(model.nodes);
    const std::vector<size_t> reached = descendants(model.nodes, model.roots);
    const std::vector<size_t> wanted = options.readsUnseen ? reached : visibleNodes(model);
    model.hasUnreadNodes = wanted.size() < reached.size();
    MeshPlacer placer(document, data, model);
    for (const size_t index : wanted) {
        const Json& json = nodes[index];
        const bool isWanted = options.readsUnseen || json["skin"] || glm::dmat3(world[index]) != glm::dmat3(0);
        if (json["mesh"] && isWanted) placer.place(json, model.nodes[index]);
        model.hasUnreadNodes |= !isWanted;
        if (const Json light = json["extensions"]["KHR_lights_punctual"]["light"]; light && !lights.empty())
            model.nodes[index].light = readLight(lights[light.index(lights.size(), "lights")]);
    }
}

}  // namespace lanegl::scene::gltf
