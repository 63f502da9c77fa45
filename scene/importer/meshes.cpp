#include "importer/meshes.hpp"

#include <set>

#include "importer/buffers.hpp"
#include "importer/finishes.hpp"
#include "model/triangulate.hpp"

namespace lanegl::scene::importer {
namespace {

// The vectors are used where they are, since the scene is never freed.
Accessor borrow(Model& model, const aiVector3D* vectors, size_t count) {
    static_assert(sizeof(aiVector3D) == sizeof(glm::vec3));
    model.buffers.emplace_back(nullptr, std::as_bytes(std::span(vectors, count)));
    return {.buffer = model.buffers.size() - 1, .size = 3, .stride = sizeof(aiVector3D), .count = count};
}

// Editors leave a set of white or of black on meshes that were never painted.
bool hasPaint(const aiMesh& mesh) {
    if (!mesh.HasVertexColors(0)) return false;
    const auto areAll = [&](float grey) {
        return std::all_of(mesh.mColors[0], mesh.mColors[0] + mesh.mNumVertices, [&](const aiColor4D& color) {
            return color.r == grey && color.g == grey && color.b == grey;
        });
    };
    return !areAll(0) && !areAll(1);
}

AttributeMap attributesOf(const aiMesh& mesh, unsigned coordinateSet, Model& model) {
    const size_t count = mesh.mNumVertices;
    AttributeMap attributes{{"POSITION", borrow(model, mesh.mVertices, count)}};
    if (mesh.mNormals) attributes["NORMAL"] = borrow(model, mesh.mNormals, count);
    if (const aiVector3D* uvs = mesh.mTextureCoords[mesh.HasTextureCoords(coordinateSet) ? coordinateSet : 0])
        attributes["TEXCOORD_0"] =
            storeEach(model, count, [&](size_t i) { return textureCoordinates(uvs[i].x, uvs[i].y); });
    if (hasPaint(mesh))
        attributes["COLOR_0"] =
            storeEach(model, count, [&](size_t i) { return glm::make_vec3(&mesh.mColors[0][i].r); });
    return attributes;
}

// The mesh's joints start at `firstJoint`. After its bones comes its own node, which carries the vertices they do not.
void addInfluences(const aiMesh& mesh, size_t firstJoint, AttributeMap& attributes, Model& model) {
    constexpr int most = 8;
    struct Influences {
        float joints[most]{};
        float weights[most]{};
    };
    std::vector<Influences> vertices(mesh.mNumVertices);
    auto joint = float(firstJoint);
    ptrdiff_t lastSlot = 0;
    for (const aiBone* bone : bonesOf(mesh)) {
        for (const aiVertexWeight& influence : std::span(bone->mWeights, bone->mNumWeights)) {
            if (influence.mVertexId >= vertices.size()) throw Error("a bone moves a vertex that is not there");
            auto& [joints, weights] = vertices[influence.mVertexId];
            const ptrdiff_t weakest = std::ranges::min_element(weights) - weights;
            if (!(influence.mWeight > weights[weakest])) continue;
            joints[weakest] = joint;
            weights[weakest] = influence.mWeight;
            lastSlot = std::max(lastSlot, weakest);
        }
        ++joint;
    }
    for (Influences& vertex : vertices)
        if (vertex.weights[0] == 0) vertex = {{joint}, {1}};
    for (int set = 0; 4 * set <= lastSlot; ++set) {
        attributes[fmt::format("JOINTS_{}", set)] =
            storeEach(model, vertices.size(), [&](size_t i) { return glm::make_vec4(&vertices[i].joints[4 * set]); });
        attributes[fmt::format("WEIGHTS_{}", set)] =
            storeEach(model, vertices.size(), [&](size_t i) { return glm::make_vec4(&vertices[i].weights[4 * set]); });
    }
}

// assimp's targets are whole shapes.
AttributeMap morphTargetOf(const aiMesh& mesh, const aiAnimMesh& shape, Model& model) {
    AttributeMap target;
    const auto add = [&](const char* name, const aiVector3D* from, const aiVector3D* to) {
        if (!from || !to || shape.mNumVertices != mesh.mNumVertices) return;
        target[name] = storeEach(model, mesh.mNumVertices, [&](size_t i) { return vectorOf(to[i] - from[i]); });
    };
    add("POSITION", mesh.mVertices, shape.mVertices);
    add("NORMAL", mesh.mNormals, shape.mNormals);
    return target;
}

class MeshBuilder {
public:
    MeshBuilder(const aiScene& scene, const NodeTable& nodes, Model& model) : scene(scene), nodes(nodes), model(model) {
        for (const aiAnimation* animation : animationsOf(scene))
            for (const aiMeshMorphAnim* channel : morphChannelsOf(*animation))
                if (const std::optional<size_t> node = nodes.find(channel->mName))
                    for (const aiMesh* part : partsOf(*nodes.sources[*node])) morphed.insert(part);
    }

    void place(size_t index) {
        const Parts parts = partsOf(*nodes.sources[index]);
        if (parts.empty()) return;
        const auto [found, isNew] = meshes.try_emplace(parts, model.meshes.size());
        if (isNew) model.meshes.push_back(meshOf(parts));
        ModelNode& node = model.nodes[index];
        node.mesh = found->second;
        node.morphWeights.resize(parts[0]->mNumAnimMeshes);  // assimp 5.2 loses the weights at rest
        if (std::ranges::none_of(parts, &aiMesh::HasBones)) return;
        node.skin = model.skins.size();
        model.skins.push_back(skinOf(parts, index));
    }

private:
    using Parts = std::vector<const aiMesh*>;  // assimp has a mesh for each material

    Parts partsOf(const aiNode& node) const {
        Parts parts;
        for (const unsigned index : meshesOf(node))
            if (index < scene.mNumMeshes && scene.mMeshes[index]->HasPositions()) parts.push_back(scene.mMeshes[index]);
        return parts;
    }

    Skin skinOf(const Parts& parts, size_t owner) const {
        Skin skin;
        const auto add = [&](std::optional<size_t> node, const aiMatrix4x4& offset) {
            skin.joints.push_back(node.value_or(owner));
            skin.inverseBindMatrices.push_back(node ? matrixOf(offset) : glm::mat4(1));
        };
        for (const aiMesh* part : parts) {
            for (const aiBone* bone : bonesOf(*part)) add(nodes.find(bone->mName), bone->mOffsetMatrix);
            add(std::nullopt, {});
        }
        return skin;
    }

    Mesh meshOf(const Parts& parts) {
        Mesh mesh{.name = parts[0]->mName.length > 0 ? printable(textOf(parts[0]->mName)) : "a mesh"};
        size_t firstJoint = 0;
        for (const aiMesh* part : parts) {
            const size_t finish = std::min(part->mMaterialIndex, scene.mNumMaterials);
            const unsigned set = finish < scene.mNumMaterials ? coordinateSetOf(*scene.mMaterials[finish]) : 0;
            MeshPrimitive points{.mode = GL_POINTS, .attributes = attributesOf(*part, set, model), .material = finish};
            if (part->HasBones()) addInfluences(*part, firstJoint, points.attributes, model);
            firstJoint += part->mNumBones + 1;
            // A face rig has scores of shapes, each as large as the mesh, and only an animation can show them.
            for (unsigned i = 0; morphed.contains(part) && i < part->mNumAnimMeshes; ++i)
                points.morphTargets.push_back(morphTargetOf(*part, *part->mAnimMeshes[i], model));
            if (part->HasFaces())
                addFaces(*part, points, mesh);
            else
                mesh.primitives.push_back(std::move(points));
        }
        return mesh;
    }

    void addFaces(const aiMesh& part, MeshPrimitive primitive, Mesh& mesh) {
        const std::span positions = elementsOf<glm::vec3>(model, primitive.attributes.at("POSITION"));
        std::map<GLenum, std::vector<uint32_t>> indices;
        std::vector<uint32_t>& triangles = indices[GL_TRIANGLES];
        for (const aiFace& source : std::span(part.mFaces, part.mNumFaces)) {
            const std::span<const uint32_t> face(source.mIndices, source.mNumIndices);
            for (const uint32_t index : face)
                if (index >= positions.size())
                    throw Error("index {} is out of range: there are {} vertices", index, positions.size());
            if (face.size() >= 3)
                for (const uint32_t place : triangulator.cut(positions, face)) triangles.push_back(face[place]);
            else
                std::ranges::copy(face, std::back_inserter(indices[face.size() == 2 ? GL_LINES : GL_POINTS]));
        }
        for (auto& [mode, list] : indices) {
            if (list.empty()) continue;
            primitive.mode = mode;
            primitive.indices = store(model, std::move(list));
            mesh.primitives.push_back(primitive);
        }
    }

    const aiScene& scene;
    const NodeTable& nodes;
    Model& model;
    std::set<const aiMesh*> morphed;  // by an animation
    std::map<Parts, size_t> meshes;
    Triangulator triangulator;
};

}  // namespace

void addMeshes(const aiScene& scene, const NodeTable& nodes, Model& model) {
    MeshBuilder builder(scene, nodes, model);
    for (size_t index = 0; index < nodes.sources.size(); ++index) builder.place(index);
}

}  // namespace lanegl::scene::importer
