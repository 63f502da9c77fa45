#include "cli/scene/scene.hpp"

#include <algorithm>
#include <cmath>

#include "cli/model/accessors.hpp"
#include "cli/model/hierarchy.hpp"
#include "cli/model/limits.hpp"
#include "cli/scene/pose.hpp"

namespace lanegl::cli {
namespace {

// Primitives may share one long accessor, so what the indices leave out neither counts nor costs.
std::vector<glm::vec4> drawnPositions(std::span<const Bytes> buffers, const Primitive& primitive) {
    const Accessor& positions = primitive.attributes.at("POSITION");
    if (!primitive.indices) return decodeVectors(buffers, positions);
    std::vector<uint32_t> indices = decodeIndices(buffers, *primitive.indices);
    if (indices.size() > positions.count) {
        std::vector<uint8_t> isDrawn(positions.count);
        for (const uint32_t index : indices) isDrawn[index] = 1;
        indices.clear();
        for (uint32_t index = 0; index < positions.count; ++index)
            if (isDrawn[index]) indices.push_back(index);
    }
    return decodeVectors(buffers, positions, indices);
}

bool isFinite(const glm::vec4& point) {
    return std::isfinite(point.x) && std::isfinite(point.y) && std::isfinite(point.z);
}

class SceneBuilder {
public:
    explicit SceneBuilder(const Model& model)
        : model(model),
          world(worldTransforms(model.nodes)),
          scene{.buffers = model.buffers, .images = model.images, .warnings = model.warnings} {}

    Scene build() && {
        std::vector<size_t> nodes = descendants(model.nodes, model.roots);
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
                instances.spend(1);
                vertices.spend(primitive.elementCount());
                if (needsPosing(node, primitive)) posed.spend(primitive.vertexCount());
            }
        }
    }

    void add(const Mesh& mesh, const Primitive& primitive, size_t node) {
        if (needsPosing(model.nodes[node], primitive)) {
            const Posed posed = pose(model, world, node, primitive, scene.buffers);
            addPart(mesh, posed.primitive);
            scene.parts.back().placements.push_back(posed.placement);
            return;
        }
        const auto [part, isNew] = rigidParts.try_emplace(&primitive, scene.parts.size());
        if (isNew) addPart(mesh, primitive);
        scene.parts[part->second].placements.push_back(world[node]);
    }

    void addPart(const Mesh& mesh, const Primitive& primitive) {
        Part part{.primitive = primitive,
                  .material = materialOf(mesh, primitive),
                  .positions = drawnPositions(scene.buffers, primitive)};
        if (!std::ranges::all_of(part.positions, isFinite)) throw Error("a position is not a finite number");
        scene.parts.push_back(std::move(part));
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

}  // namespace lanegl::cli
