#include "cli/scene/scene.hpp"

#include <algorithm>

#include "cli/model/accessors.hpp"
#include "cli/model/hierarchy.hpp"
#include "cli/model/limits.hpp"
#include "cli/scene/pose.hpp"

namespace lanegl::cli {
namespace {

// Primitives may share one long accessor, so what the indices leave out neither counts nor costs.
std::vector<uint32_t> drawnVertices(std::span<const Bytes> buffers, const Primitive& primitive) {
    std::vector<uint32_t> indices = decodeIndices(buffers, *primitive.indices);
    if (indices.size() <= primitive.vertexCount()) return indices;
    std::vector<uint8_t> isDrawn(primitive.vertexCount());
    for (const uint32_t index : indices) isDrawn[index] = 1;
    indices.clear();
    for (size_t index = 0; index < isDrawn.size(); ++index)
        if (isDrawn[index]) indices.push_back(uint32_t(index));
    return indices;
}

void place(Part& part, const Node& node, const glm::dmat4& placement) {
    if (node.instances.empty()) part.placements.push_back(placement);
    for (const glm::dmat4& instance : node.instances) part.placements.push_back(placement * instance);
}

class SceneBuilder {
public:
    explicit SceneBuilder(const Model& model)
        : model(model),
          world(worldTransforms(model.nodes)),
          scene{.buffers = model.buffers,
                .images = model.images,
                .warnings = model.warnings,
                .files = model.files,
                .isZUp = model.isZUp} {}

    Scene build() && {
        std::vector<size_t> nodes = descendants(model.nodes, model.roots);
        addCameras(nodes);
        addLights(nodes);
        std::erase_if(nodes, [&](size_t node) { return !isVisible(node); });
        checkLimits(nodes);
        for (const size_t node : nodes) {
            const Mesh& mesh = model.meshes[*model.nodes[node].mesh];
            for (const Primitive& primitive : mesh.primitives)
                concerning(mesh.name, [&] { add(mesh, primitive, node); });
        }
        if (scene.parts.empty()) throw Error("the model has nothing to draw");
        return std::move(scene);
    }

private:
    void addCameras(std::vector<size_t> nodes) {
        std::ranges::sort(nodes);
        for (const size_t node : nodes)
            if (const auto& lens = model.nodes[node].lens) scene.cameras.push_back({*lens, world[node]});
    }

    void addLights(const std::vector<size_t>& nodes) {
        for (const size_t node : nodes)
            if (const auto& light = model.nodes[node].light) scene.lights.push_back({*light, world[node]});
        if (scene.lights.size() <= maxLights) return;
        scene.warnings.push_back(fmt::format("only {} of the {} lights shine", maxLights, scene.lights.size()));
        scene.lights.resize(maxLights);
    }

    // A scale of zero is how glTF hides a node.
    bool isVisible(size_t index) const {
        const Node& node = model.nodes[index];
        return node.mesh && (node.skin || glm::dmat3(world[index]) != glm::dmat3(0));
    }

    void checkLimits(const std::vector<size_t>& nodes) const {
        Budget instances = instanceLimit;
        Budget vertices = vertexLimit;
        Budget posed = posingLimit;
        for (const size_t index : nodes) {
            const Node& node = model.nodes[index];
            for (const Primitive& primitive : model.meshes[*node.mesh].primitives) {
                const size_t copies = std::max<size_t>(node.instances.size(), 1);
                instances.spend(copies);
                vertices.spend(copies * primitive.elementCount());
                if (!needsPosing(node, primitive)) continue;
                posed.spend(primitive.vertexCount() + (node.skin ? model.skins[*node.skin].joints.size() : 0));
                vertices.spend(primitive.vertexCount() * (primitive.morphTargets.size() + primitive.attributes.size()));
            }
        }
    }

    void add(const Mesh& mesh, const Primitive& primitive, size_t node) {
        if (needsPosing(model.nodes[node], primitive)) {
            const Posed posed = pose(model, world, node, primitive, scene.buffers);
            scene.parts.push_back({posed.primitive, materialOf(mesh, primitive)});
            place(scene.parts.back(), model.nodes[node], posed.placement);
            return;
        }
        const auto [part, isNew] = rigidParts.try_emplace(&primitive, scene.parts.size());
        if (isNew) scene.parts.push_back({primitive, materialOf(mesh, primitive)});
        place(scene.parts[part->second], model.nodes[node], world[node]);
    }

    Material materialOf(const Mesh& mesh, const Primitive& primitive) {
        Material material = primitive.material ? model.materials[*primitive.material] : Material();
        // As glTF recommends, points and lines without normals are not lit.
        if (!primitive.hasFaces() && !primitive.attributes.contains("NORMAL")) material.unlit = true;
        if (material.unlit) material.textures = {material.textures[BaseColorSlot]};
        for (std::optional<TextureUse>& texture : material.textures) {
            if (!texture || primitive.attributes.contains(texCoordName(texture->texCoord))) continue;
            scene.warnings.push_back(fmt::format("{} has no {}, and is drawn without {}", mesh.name,
                                                 texCoordName(texture->texCoord), model.images[texture->image].name));
            texture.reset();
        }
        return material;
    }

    const Model& model;
    std::vector<glm::dmat4> world;
    std::map<const Primitive*, size_t> rigidParts;
    Scene scene;
};

}  // namespace

Scene buildScene(const Model& model) { return SceneBuilder(model).build(); }

std::vector<glm::vec4> drawnPositions(const Scene& scene, const Part& part) {
    const Accessor& positions = part.primitive.attributes.at("POSITION");
    return part.primitive.indices
               ? decodeVectors(scene.buffers, positions, drawnVertices(scene.buffers, part.primitive))
               : decodeVectors(scene.buffers, positions);
}

}  // namespace lanegl::cli
