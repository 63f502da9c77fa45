#include "pose/scene.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "model/accessors.hpp"
#include "model/hierarchy.hpp"
#include "model/limits.hpp"
#include "model/splats.hpp"
#include "pose/elements.hpp"
#include "pose/pose.hpp"
#include "pose/splat_framing.hpp"

namespace lanegl::scene {
namespace {

// Whether the test holds for some vertex that is drawn, or perhaps only for one that is not.
template <class Test>
bool anyVertex(std::span<const SharedBytes> buffers, const MeshPrimitive& primitive, const std::string& attribute,
               Test test) {
    if (!primitive.attributes.contains(attribute)) return false;
    const Accessor& values = primitive.attributes.at(attribute);
    // Primitives may share one long accessor. Otherwise it is quicker to look at all than to find what is drawn.
    const bool isChosen = primitive.elementCount() < values.count;
    std::atomic<bool> found = false;
    forEachSliceInParallel(isChosen ? *primitive.indices : values, [&](const Accessor& some) {
        const std::vector<glm::vec4> vectors =
            isChosen ? decodeVectors(buffers, values, decodeIndices(buffers, some)) : decodeVectors(buffers, some);
        if (std::ranges::any_of(vectors, test)) found = true;
    });
    return found;
}

Survey surveyOf(std::span<const SharedBytes> buffers, const MeshPrimitive& primitive) {
    const auto isBroken = [](glm::vec3 normal) { return !std::isnormal(glm::dot(normal, normal)); };
    const auto clusters = std::make_shared<const VertexClusters>(buffers, primitive);
    if (primitive.splats && clusters->areFinite() && !clusters->all().empty())
        return {outlineOfSplats(buffers, primitive)};
    return {clusters, anyVertex(buffers, primitive, "NORMAL", isBroken)};
}

// For each image, the first that has the very same bytes, so that those are decoded once.
std::vector<size_t> originalsOf(const std::vector<ModelImage>& images) {
    std::map<BytesKey, size_t> first;
    std::vector<size_t> originals(images.size());
    for (size_t i = 0; i < images.size(); ++i) originals[i] = first.try_emplace(keyOf(images[i].file), i).first->second;
    return originals;
}

constexpr std::string_view nonFiniteWarning = "points, lines and triangles whose positions are not finite are left out";

void limitLights(PosedScene& scene) {
    if (scene.lights.size() <= maxLights) return;
    warn(scene.warnings, fmt::format("only {} of the {} lights shine", maxLights, scene.lights.size()));
    scene.lights.resize(maxLights);
}

class SceneBuilder {
public:
    SceneBuilder(const Model& model, NodeId firstNode, Surveys& surveys)
        : model(model),
          firstNode(firstNode),
          surveys(surveys),
          world(worldTransforms(model.nodes)),
          originalImages(originalsOf(model.images)),
          scene{.buffers = model.buffers,
                .images = model.images,
                .warnings = model.warnings,
                .missing = model.missing,
                .files = model.files,
                .isZUp = model.isZUp} {}

    PosedScene build() && {
        addCameras(descendants(model.nodes, model.roots));
        std::vector<size_t> nodes = visibleNodes(model);
        addLights(nodes);
        std::erase_if(nodes, [&](size_t node) { return !hasSize(node); });
        checkLimits(nodes);
        for (const size_t node : nodes) {
            const Mesh& mesh = model.meshes[*model.nodes[node].mesh];
            for (const MeshPrimitive& primitive : mesh.primitives)
                concerning(mesh.name, [&] { add(mesh, primitive, node); });
        }
        for (Part& part : scene.parts) mend(part);
        std::erase_if(scene.parts, [](const Part& part) { return part.primitive.elementCount() == 0; });
        return std::move(scene);
    }

private:
    void addCameras(std::vector<size_t> nodes) {
        std::ranges::sort(nodes);
        for (const size_t node : nodes)
            if (const auto& intrinsics = model.nodes[node].intrinsics)
                scene.cameras.push_back({*intrinsics, world[node]});
    }

    void addLights(const std::vector<size_t>& nodes) {
        for (const size_t node : nodes)
            if (const auto& light = model.nodes[node].light) scene.lights.push_back({*light, world[node]});
        limitLights(scene);
    }

    // A scale of zero is how glTF hides a node.
    bool hasSize(size_t index) const {
        const ModelNode& node = model.nodes[index];
        return node.mesh && (node.skin || glm::dmat3(world[index]) != glm::dmat3(0));
    }

    void checkLimits(const std::vector<size_t>& nodes) const {
        Budget instances = instanceLimit;
        Budget vertices = vertexLimit;
        PosingBudget posing;
        for (const size_t index : nodes) {
            const ModelNode& node = model.nodes[index];
            for (const MeshPrimitive& primitive : model.meshes[*node.mesh].primitives) {
                const size_t copies = std::max<size_t>(node.instances.size(), 1);
                instances.spend(copies);
                vertices.spend(copies * primitive.elementCount());
                posing.spend(model, node, primitive);
            }
        }
    }

    void add(const Mesh& mesh, const MeshPrimitive& primitive, size_t node) {
        if (primitive.elementCount() == 0) return;
        if (needsPosing(model.nodes[node], primitive)) {
            const Posed posed = pose(model, world, node, primitive, scene.buffers);
            scene.parts.push_back({.primitive = posed.primitive,
                                   .material = materialOf(mesh, primitive),
                                   .survey = surveyOf(scene.buffers, posed.primitive)});
            return place(scene.parts.back(), node, posed.placement);
        }
        const auto [part, isNew] = rigidParts.try_emplace(&primitive, scene.parts.size());
        if (isNew) {
            Survey& survey = surveys[&primitive];
            if (!survey.clusters) survey = surveyOf(scene.buffers, primitive);
            scene.parts.push_back({.primitive = primitive, .material = materialOf(mesh, primitive), .survey = survey});
        }
        place(scene.parts[part->second], node, world[node]);
    }

    void place(Part& part, size_t node, const glm::dmat4& placement) const {
        const std::vector<glm::dmat4>& instances = model.nodes[node].instances;
        if (instances.empty()) part.placements.push_back(placement);
        for (const glm::dmat4& instance : instances) part.placements.push_back(placement * instance);
        part.nodes.resize(part.placements.size(), firstNode + NodeId(node));
    }

    // Scanners and exporters leave NaN where they have no value.
    void mend(Part& part) {
        if (part.survey.clusters->areFinite()) return;
        if (dropNonFinite(scene, part.primitive)) warn(scene.warnings, nonFiniteWarning);
        part.survey = surveyOf(scene.buffers, part.primitive);
    }

    Material materialOf(const Mesh& mesh, const MeshPrimitive& primitive) {
        Material material = primitive.material ? model.materials[*primitive.material] : Material();
        if (material.unlit) material.emissive = glm::vec3(0);
        // As glTF recommends, points and lines without normals are not lit: they show base colour plus emission.
        if (!primitive.hasFaces() && !primitive.attributes.contains("NORMAL")) material.unlit = true;
        for (int slot = 0; material.unlit && slot < TextureSlotCount; ++slot)
            if (slot != BaseColorSlot && (slot != EmissiveSlot || material.emissive == glm::vec3(0)))
                material.textures[slot].reset();
        for (std::optional<TextureUse>& texture : material.textures) {
            if (!texture) continue;
            texture->image = originalImages[texture->image];
            if (primitive.attributes.contains(texCoordName(texture->texCoord))) continue;
            warn(scene.warnings, fmt::format("{} has no {}, and is drawn without {}", mesh.name,
                                             texCoordName(texture->texCoord), model.images[texture->image].name));
            texture.reset();
        }
        return material;
    }

    const Model& model;
    NodeId firstNode;
    Surveys& surveys;
    std::vector<glm::dmat4> world;
    std::vector<size_t> originalImages;
    std::map<const MeshPrimitive*, size_t> rigidParts;
    PosedScene scene;
};

}  // namespace

PosedScene poseModel(const Model& model, NodeId firstNode, Surveys& surveys) {
    return SceneBuilder(model, firstNode, surveys).build();
}

void requireParts(const PosedScene& scene) {
    if (!scene.parts.empty()) return;
    if (std::ranges::count(scene.warnings, nonFiniteWarning) > 0)
        throw Error("there is nothing to draw but what has a position that is not a finite number");
    throw Error("the model has nothing to draw");
}

UpAxis customaryUp(const PosedScene& scene) {
    if (!scene.parts.empty() && scene.parts[0].primitive.splats) return scene.parts[0].primitive.splats->up;
    return scene.isZUp ? UpAxis::Z : UpAxis::Y;
}

PosedScene buildScene(const Model& model) {
    Surveys surveys;
    PosedScene scene = poseModel(model, 1, surveys);
    requireParts(scene);
    return scene;
}

void append(PosedScene& scene, const PosedScene& more) {
    for (Part part : more.parts) {
        for (auto& attribute : part.primitive.attributes) attribute.second.buffer += scene.buffers.size();
        if (part.primitive.indices) part.primitive.indices->buffer += scene.buffers.size();
        for (std::optional<TextureUse>& texture : part.material.textures)
            if (texture) texture->image += scene.images.size();
        scene.parts.push_back(std::move(part));
    }
    const auto extend = [](auto& list, const auto& others) { list.insert(list.end(), others.begin(), others.end()); };
    extend(scene.buffers, more.buffers);
    extend(scene.images, more.images);
    extend(scene.cameras, more.cameras);
    extend(scene.lights, more.lights);
    limitLights(scene);
}

void visitDrawnPositions(const Part& part, const PositionVisitor& visit) {
    const VertexClusters& clusters = *part.survey.clusters;
    for (const VertexClusters::Cluster& cluster : clusters.all()) visit(clusters.positionsOf(cluster.number));
}

bool hasTranslucentVertices(const PosedScene& scene, const Part& part) {
    return anyVertex(scene.buffers, part.primitive, "COLOR_0", [](glm::vec4 color) { return color.a < 1; });
}

}  // namespace lanegl::scene
