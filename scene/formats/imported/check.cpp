#include "formats/imported/check.hpp"

#include "model/accessors.hpp"
#include "model/limits.hpp"

namespace lanegl::scene::imported {
namespace {

void expect(bool holds) {
    if (!holds) throw Error("the file is damaged: its parts do not fit together");
}

void checkPacked(const Model& model, const Accessor& accessor, GLenum type = GL_FLOAT) {
    expect(accessor.buffer < model.buffers.size() && accessor.type == type && accessor.size >= 1 && accessor.size <= 4);
    expect(accessor.stride == elementBytes(accessor));
    checkAccessor(model.buffers, accessor);
}

void checkPrimitive(const Import& import, const MeshPrimitive& primitive) {
    expect(primitive.mode == GL_POINTS || primitive.mode == GL_LINES || primitive.mode == GL_TRIANGLES);
    expect(primitive.material && *primitive.material < import.finishes.size());
    if (primitive.indices) checkPacked(import.model, *primitive.indices, GL_UNSIGNED_INT);
    for (const auto& [name, accessor] : primitive.attributes) {
        checkPacked(import.model, accessor);
        expect(name != "COLOR_0" || accessor.size == 3);
    }
    for (const AttributeMap& target : primitive.morphTargets)
        for (const auto& attribute : target) checkPacked(import.model, attribute.second);
}

void checkAnimation(const Model& model, const Animation& animation, Budget& weights) {
    using enum Channel::Property;
    const size_t nodes = model.nodes.size();
    for (const auto& pose : animation.restPoses) expect(pose.first < nodes);
    for (const Channel& channel : animation.channels) {
        checkPacked(model, channel.input);
        checkPacked(model, channel.output);
        expect(channel.node < nodes && channel.rows() > 0 && channel.columns() > 0);
        expect(channel.property >= Translation && channel.property <= Weights);
        if (channel.property == Weights)
            weights.spend(channel.columns());
        else
            expect(animation.restPoses.contains(channel.node));
    }
}

}  // namespace

void checkImport(const Import& import) {
    const Model& model = import.model;
    nodeLimit.check(model.nodes.size());
    materialLimit.check(import.finishes.size());
    const auto areNodes = [&](const std::vector<size_t>& list) {
        return std::ranges::all_of(list, [&](size_t node) { return node < model.nodes.size(); });
    };
    expect(!model.nodes.empty());
    for (const ModelNode& node : model.nodes)
        expect(areNodes(node.children) && node.mesh < model.meshes.size() && node.skin < model.skins.size());
    for (const Skin& skin : model.skins)
        expect(areNodes(skin.joints) && skin.inverseBindMatrices.size() == skin.joints.size());
    for (const Mesh& mesh : model.meshes)
        for (const MeshPrimitive& primitive : mesh.primitives) checkPrimitive(import, primitive);
    Budget weights = weightLimit;
    for (const Take& take : import.takes) checkAnimation(model, take.animation, weights);
}

}  // namespace lanegl::scene::imported
